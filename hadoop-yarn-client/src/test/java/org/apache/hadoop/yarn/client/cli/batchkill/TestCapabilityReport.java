package org.apache.hadoop.yarn.client.cli.batchkill;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** What a newer server can send. The tests on real ResourceManagers cover today's and older. */
class TestCapabilityReport {
  @Test
  void anUnknownNameIsShownAsText() throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new CapabilityReport(Collections.singleton("new\u001b[2J")).print(new PrintStream(out));
    String text = out.toString("UTF-8");
    assertTrue(text.contains("[2J  (newer than this client)"), text);
    assertFalse(text.contains("\u001b"), text);
  }
}
