<?xml version="1.0"?>
<!-- SPDX-License-Identifier: Apache-2.0 -->
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- Which of our packages may use which. The rules of the innermost package are asked first.
     "local-only" keeps a rule from the packages below. -->
<import-control pkg="org.apache.hadoop.yarn" strategyOnMismatch="allowed">
  <disallow pkg=".*\.batchkill" regex="true"/>

  <!-- The wire form of a filter follows from its row in the table. -->
  <subpackage name="api\.\w+\.impl\.pb" regex="true">
    <allow class=".*\.yarn\.batchkill\.(Refusals|select\.Criterion)" regex="true"/>
  </subpackage>

  <subpackage name="batchkill">
    <allow class=".*\.yarn\.batchkill\.[A-Z].*" regex="true"/>
    <subpackage name="options">
      <allow pkg=".*\.yarn\.batchkill\.(select|options)" regex="true"/>
    </subpackage>
    <subpackage name="gather">
      <allow pkg=".*\.yarn\.batchkill\.(select|options)" regex="true"/>
    </subpackage>
    <subpackage name="run">
      <allow pkg=".*\.yarn\.batchkill\.(select|options|gather)" regex="true"/>
    </subpackage>
    <subpackage name="rules">
      <allow pkg=".*\.yarn\.batchkill\.(select|options|gather|run)" regex="true"/>
    </subpackage>
    <subpackage name="report">
      <allow pkg=".*\.yarn\.batchkill\.(select|options|gather|run|rules)" regex="true"/>
    </subpackage>
    <subpackage name="sandbox">
      <allow pkg=".*\.yarn\.(batchkill\.(select|options)|client\.batchkill)" regex="true"/>
      <allow pkg=".*\.batchkill\.rules\.store" regex="true" local-only="true"/>
      <allow pkg=".*\.sandbox\.cluster" regex="true"/>
      <allow pkg=".*\.sandbox\.benchmark" regex="true" local-only="true"/>
    </subpackage>
  </subpackage>

  <subpackage name="client">
    <allow pkg="org.apache.hadoop.yarn.batchkill"/>
    <subpackage name="batchkill">
      <allow pkg=".*\.client\.batchkill\.rpc" regex="true"/>
      <allow pkg=".*\.client\.batchkill\.stock" regex="true" local-only="true"/>
    </subpackage>
    <subpackage name="cli.batchkill">
      <allow pkg=".*\.cli\.batchkill\.print" regex="true"/>
      <allow pkg=".*\.cli\.batchkill\.lists" regex="true" local-only="true"/>
      <allow class="org.apache.hadoop.yarn.client.batchkill.BatchKill" local-only="true"/>
    </subpackage>
  </subpackage>

  <subpackage name="server.resourcemanager.scheduler">
    <file name="HeldAttempts">
      <allow class=".*\.batchkill\.rules\.StandingRules" regex="true"/>
    </file>
  </subpackage>

  <subpackage name="server.resourcemanager.batchkill">
    <allow pkg="org.apache.hadoop.yarn.batchkill"/>
    <allow class=".*\.resourcemanager\.batchkill\.[A-Z].*" regex="true"/>
    <!-- A selection asks the holds which applications they match, and the metrics count rules. -->
    <allow class=".*\.batchkill\.rules\.StandingRules" regex="true" local-only="true"/>
    <allow class=".*\.batchkill\.change\.ChangeService" regex="true"/>
    <subpackage name="change">
      <allow class=".*\.batchkill\.rules\.StandingRules" regex="true"/>
    </subpackage>
    <subpackage name="rules">
      <allow pkg=".*\.batchkill\.(rules\.store|admission)" regex="true"/>
      <allow pkg=".*\.resourcemanager\.batchkill\.rules" regex="true" local-only="true"/>
      <subpackage name="store">
        <allow class="org.apache.hadoop.yarn.batchkill.options.RuleKind"/>
        <disallow pkg=".*\.batchkill" regex="true"/>
      </subpackage>
    </subpackage>
    <subpackage name="web">
      <allow class=".*\.resourcemanager\.batchkill\.rules\.[A-Z].*" regex="true"/>
    </subpackage>
  </subpackage>
</import-control>
