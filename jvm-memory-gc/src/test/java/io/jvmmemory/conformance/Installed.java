package io.jvmmemory.conformance;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;

/** Finds the built-in collectors by name. */
final class Installed {
  private Installed() {}

  static CollectorFactory installed(String name) {
    return Jvm.builder().collector(name).configuration().collector();
  }
}
