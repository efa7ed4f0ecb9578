package io.jvmmemory.behaviour;

import io.jvmmemory.Jvm;
import io.jvmmemory.layout.HeapLayout;
import java.util.stream.Stream;

/** A collector with a layout and flags. */
record Setup(String collector, String layout, String flags) {
  static final String ALL = "io.jvmmemory.behaviour.Setup#all";
  static final String ALSO_STRESSED = "io.jvmmemory.behaviour.Setup#alsoStressed";

  /** Returns every collector, and the generational one in each of its forms. */
  static Stream<Setup> all() {
    return Stream.of(
        new Setup("mark-sweep", "default", ""),
        new Setup("copying", "default", ""),
        new Setup("mark-compact", "default", ""),
        new Setup("reference-counting", "default", ""),
        new Setup("concurrent-mark-sweep", "default", "-XX:MaxTenuringThreshold=1"),
        new Setup("generational", "default", ""),
        new Setup(
            "generational", "default", "-XX:MaxTenuringThreshold=1 -XX:OldCollector=mark-sweep"),
        new Setup("garbage-first", "default", "-XX:MaxTenuringThreshold=1"),
        new Setup("generational", "appel", ""),
        new Setup("generational", "three generations", "-XX:MaxTenuringThreshold=1"));
  }

  static Stream<Setup> alsoStressed() {
    return Stream.concat(
        all(),
        all()
            .map(
                setup ->
                    new Setup(
                        setup.collector, setup.layout, setup.flags + " -XX:StressGCInterval=1")));
  }

  /** Returns whether only a full collection clears references. */
  boolean countsWeakSlots() {
    return collector.equals("reference-counting");
  }

  /** Returns a builder, whose heap has 4 MB unless further flags say otherwise. */
  Jvm.Builder builder() {
    Jvm.Builder builder = Jvm.builder().collector(collector).flags("-Xmx4m " + flags);
    return switch (layout) {
      case "appel" -> builder.layout(HeapLayout.appel());
      case "three generations" -> builder.layout(HeapLayout.generations(3));
      default -> builder;
    };
  }
}
