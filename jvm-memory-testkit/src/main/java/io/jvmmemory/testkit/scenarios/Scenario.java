package io.jvmmemory.testkit.scenarios;

import io.jvmmemory.Jvm;
import io.jvmmemory.testkit.watchdog.Watch;
import java.util.List;

/** A fixed use of a runtime. It allocates less than its heap holds, so it suits any collector. */
public interface Scenario {
  /** Returns the scenarios, the quickest first. */
  static List<Scenario> all() {
    return List.of(
        new ManyCollections(), new BoundedSideTables(), new HostThreads(), new LongList());
  }

  /** Returns what is checked. */
  String name();

  /** Returns the least heap for it. */
  int heapMegabytes();

  /** Builds the runtime and uses it, throwing a {@link Violation} if a rule is broken. */
  void play(Jvm.Builder builder, Watch watch);
}
