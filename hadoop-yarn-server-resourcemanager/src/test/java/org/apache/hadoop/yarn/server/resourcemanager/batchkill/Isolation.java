package org.apache.hadoop.yarn.server.resourcemanager.batchkill;

import java.nio.file.Path;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The settings that keep a test's ResourceManager to itself. */
final class Isolation {
  private Isolation() {
  }

  /** Keeps a ResourceManager on loopback, and out of the folder that all share by default. */
  static void keepApart(YarnConfiguration conf, Path folder) {
    conf.set(YarnConfiguration.RM_BIND_HOST, "127.0.0.1");
    conf.set(YarnConfiguration.RM_HOSTNAME, "127.0.0.1");
    conf.set(YarnConfiguration.FS_NODE_ATTRIBUTE_STORE_ROOT_DIR, folder.toUri().toString());
  }
}
