<?xml version="1.0"?>
<!-- SPDX-License-Identifier: Apache-2.0 -->
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Hadoop's conventions: two spaces, 100 columns, Sun's names, a comment on every type. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="SuppressWarningsFilter"/>
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="FileLength"><property name="max" value="400"/></module>
  <module name="LineLength">
    <property name="max" value="100"/>
    <property name="ignorePattern" value="^(import|package) "/>
  </module>
  <module name="RegexpSingleline">
    <property name="format" value="\s$"/>
    <property name="message" value="The line ends with a blank."/>
  </module>
  <module name="RegexpMultiline">
    <property name="format" value="\A/\*\n \* Licensed under the Apache License"/>
    <property name="minimum" value="1"/>
    <property name="maximum" value="1"/>
    <property name="message" value="The licence header is missing."/>
  </module>

  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>
    <module name="Indentation">
      <property name="basicOffset" value="2"/>
      <property name="caseIndent" value="0"/>
    </module>
    <module name="MissingJavadocType"><property name="scope" value="package"/></module>
    <module name="JavadocStyle"/>

    <module name="ConstantName"/>
    <module name="LocalFinalVariableName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="PackageName"/>
    <module name="ParameterName"/>
    <module name="StaticVariableName"/>
    <module name="TypeName"/>

    <module name="AvoidStarImport"/>
    <module name="IllegalImport"/>
    <module name="ImportControl">
      <property name="file" value="${import.control}"/>
      <property name="path" value=".*/src/main/java/.*"/>
    </module>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>

    <module name="MethodLength"/>
    <module name="ParameterNumber"/>

    <module name="EmptyForIteratorPad"/>
    <module name="MethodParamPad"/>
    <module name="NoWhitespaceBefore"/>
    <module name="ParenPad"/>
    <module name="TypecastParenPad"/>
    <module name="WhitespaceAfter"/>
    <module name="WhitespaceAround"/>

    <module name="ModifierOrder"/>
    <module name="RedundantModifier"/>
    <module name="AvoidNestedBlocks"/>
    <module name="EmptyBlock"/>
    <module name="LeftCurly"/>
    <module name="NeedBraces"/>
    <module name="RightCurly"/>

    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="InnerAssignment"/>
    <module name="MissingSwitchDefault"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>

    <module name="FinalClass"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="InterfaceIsType"/>
    <module name="VisibilityModifier"/>
    <module name="ArrayTypeStyle"/>
    <module name="UpperEll"/>
    <module name="HiddenField">
      <property name="ignoreConstructorParameter" value="true"/>
      <property name="ignoreSetter" value="true"/>
    </module>
  </module>
</module>
