package org.apache.hadoop.yarn.batchkill;

import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.classification.InterfaceAudience.Private;
import org.apache.hadoop.classification.InterfaceStability.Unstable;
import org.apache.hadoop.yarn.exceptions.KillRefusedException;

/** Asks what the active ResourceManager can do, through outages. */
@Private
@Unstable
public final class CapabilitiesCall {
  /** A ResourceManager that can be asked. Its exceptions are those of a {@link KillBackend}. */
  public interface Backend {
    Set<String> capabilities() throws KillRefusedException, IOException, InterruptedException;
  }

  private final Backend backend;
  private final RetryingCaller caller;

  /** Starts the request's timeout, which is all that is read of it. */
  public CapabilitiesCall(BatchRequest request, Backend backend, RunClock clock,
      long longestOutageMs) {
    this.backend = backend;
    this.caller = new RetryingCaller(clock, request.getTimeout(), longestOutageMs);
  }

  /** Returns names of {@code KillCapabilities}. A stock ResourceManager has none. */
  public Set<String> ask() throws KillRefusedException {
    return caller.callOrRefuse(backend::capabilities);
  }

  /** Says how things stand. Any thread may ask. */
  public String describeProgress() {
    return caller.describeWait();
  }
}
