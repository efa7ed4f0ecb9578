package com.example.gc;

import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.testkit.CollectorConformance;
import io.jvmmemory.testkit.ConformanceSuite;
import io.jvmmemory.testkit.operations.OperationKind;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.testkit.snapshot.Violation;

class NurseryTest implements CollectorConformance {
  @Override
  public CollectorFactory collector() {
    return new Nursery();
  }

  @Override
  public ConformanceSuite suite() {
    return ConformanceSuite.of(collector())
        .withFlags("-XX:NurseryPercent=5")
        .withInvariant(new NurseryEndsEmpty())
        .withOperation(new OperationKind(10, dice -> new CollectTwice()));
  }

  static final class NurseryEndsEmpty implements Invariant {
    @Override
    public String name() {
      return "NURSERY_ENDS_EMPTY";
    }

    @Override
    public void enforce(Transition collection) {
      for (ObjectSnapshot object : collection.after().objects()) {
        if (object.space().equals("nursery")) {
          throw new Violation(name(), object + " was left behind", object);
        }
      }
    }
  }
}
