package org.apache.hadoop.yarn.batchkill.sandbox;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Files;
import java.util.List;

/** The Hadoop versions that the tests use. CI takes some, and {@code -DfullMatrix} takes all. */
final class Matrix {
  /** Those that we build jars for, the oldest first. */
  static final List<String> SUPPORTED = listed("batchkill.versions");
  /** Those that only the client serves. */
  static final List<String> OLD = listed("batchkill.old.versions");
  static final boolean IS_FULL = Boolean.getBoolean("fullMatrix");

  private Matrix() {
  }

  private static List<String> listed(String property) {
    return List.of(System.getProperty(property).split(" "));
  }

  static void assumeTheLastReleaseHasThisVersion() {
    assumeFalse(Files.exists(
        Jars.root().resolve("target/released/unsupported-" + Jars.builtVersion())));
  }
}
