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

is_tarball() {
  [[ -f $root/HADOOP_VERSION ]]
}

# Prints the Hadoop versions that the checkout can build, the oldest first.
supported_versions() {
  local files=("$root"/versions/*)
  echo "${files[@]##*/}"
}

# Sets release to our version, and version to Hadoop's.
# shellcheck disable=SC2034
find_versions() {
  if is_tarball; then
    release=$(<"$root/VERSION")
    version=$(<"$root/HADOOP_VERSION")
  else
    release=$(pom_property version)
    version=${HADOOP_VERSION:-$(pom_property hadoop.version)}
    [[ -f $root/versions/$version ]] ||
      fail "Hadoop $version is not supported. The supported versions are: $(supported_versions)"
  fi
}

# Sets the versions. In a checkout, builds the jars if they are missing or out of date.
find_build() {
  find_versions
  if is_tarball; then
    return
  fi
  # The last module of the build writes this file, once its own classes are compiled.
  local stamp=$root/sandbox/target/$version/classpath.txt
  if [[ ! -f $stamp || -n $(find "$root/patches" "$root"/*/src/main -type f -newer "$stamp") ]]; then
    echo "Building for Hadoop $version. The first time, Maven has much to fetch." >&2
    (cd "$root" && mvn -B -q -DskipTests "-Dhadoop.version=$version" package >&2) || fail "The build failed."
  fi
}
