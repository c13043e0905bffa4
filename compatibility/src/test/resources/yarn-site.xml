<?xml version="1.0"?>
<!-- SPDX-License-Identifier: Apache-2.0 -->
<configuration>
  <property>
    <name>yarn.resourcemanager.hostname</name>
    <value>127.0.0.1</value>
  </property>
</configuration>
