<?xml version="1.0"?>
<!-- SPDX-License-Identifier: Apache-2.0 -->
<configuration>
  <!-- Upstream's tests make up host names, which no token may try to resolve. -->
  <property>
    <name>hadoop.security.token.service.use_ip</name>
    <value>false</value>
  </property>
</configuration>
