<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: Apache-2.0 -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>yarn.batchkill</groupId>
    <artifactId>yarn-batch-kill</artifactId>
    <version>1.3.0</version>
  </parent>
  <artifactId>hadoop-yarn-common</artifactId>
  <description>The PBImpl records and the matcher of batch kill, over the stock jar.</description>

  <properties>
    <maven.compiler.release>${hadoop.java}</maven.compiler.release>
    <jar.dir>${project.basedir}/target</jar.dir>
  </properties>

  <dependencies>
    <dependency>
      <groupId>yarn.batchkill</groupId>
      <artifactId>hadoop-yarn-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-yarn-common</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-common</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>patch-upstream</id>
            <phase>generate-sources</phase>
            <goals><goal>java</goal></goals>
            <configuration>
              <arguments>
                <argument>${root.dir}</argument>
                <argument>${hadoop.version}</argument>
                <argument>prepare</argument>
                <argument>${project.artifactId}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>patched-sources</id>
            <goals><goal>add-source</goal></goals>
            <configuration>
              <sources><source>${project.build.directory}/patched</source></sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
