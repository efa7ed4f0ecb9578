package com.example.gc;

import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.testkit.CollectorConformance;

class SemispaceTest implements CollectorConformance {
  @Override
  public CollectorFactory collector() {
    return new Semispace();
  }
}
