package com.example.gc;

import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.testkit.CollectorConformance;
import io.jvmmemory.testkit.ConformanceSuite;
import io.jvmmemory.testkit.operations.OperationKind;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.Transition;
import java.util.Optional;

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
    public Optional<String> findBreach(Transition collection) {
      return collection.after().objects().stream()
          .filter(object -> object.space().equals("nursery"))
          .findFirst()
          .map(object -> object + " was left behind");
    }
  }
}
