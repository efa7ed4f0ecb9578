package com.example.gc;

import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.testkit.CollectorConformance;

class SnapshotTest implements CollectorConformance {
  @Override
  public CollectorFactory collector() {
    return new Snapshot();
  }
}
