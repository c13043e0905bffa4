# shellcheck shell=bash
# SPDX-License-Identifier: Apache-2.0
# What the scripts in this folder share. They work in a checkout and in the tarball.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  printf '%s\n' "$@" >&2
  exit 255
}

# Prints a property of the checkout's pom.xml.
pom_property() {
  sed -n "s|^ *<$1>\(.*\)</$1>\$|\1|p" "$root/pom.xml" | head -n 1
}

# Prints the checkout's patched jars for $version, as a classpath.
patched_jars() {
  printf '%s:' "$root"/hadoop-yarn-*/target/*-"$version"-batchkill.jar
}

# Sets version. In a checkout, builds that version's jars if they are missing or out of date.
find_build() {
  if [[ -f $root/HADOOP_VERSION ]]; then
    version=$(<"$root/HADOOP_VERSION")
    return
  fi
  version=${HADOOP_VERSION:-$(pom_property hadoop.version)}
  # The last module of the build writes this file, once its own classes are compiled.
  local stamp=$root/sandbox/target/$version/classpath.txt
  if [[ ! -f $stamp || -n $(find "$root/patches" "$root"/*/src/main -type f -newer "$stamp") ]]; then
    echo "Building for Hadoop $version. The first time, Maven has much to fetch." >&2
    (cd "$root" && mvn -B -q -DskipTests "-Dhadoop.version=$version" package >&2) || fail "The build failed."
  fi
}
