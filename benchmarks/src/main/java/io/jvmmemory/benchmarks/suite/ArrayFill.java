package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.benchmarks.harness.ArraySide;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;

/** Gives all elements of an array one value. The unit is one fill. */
public class ArrayFill extends Comparison {
  @Benchmark
  public long baseline(ArraySide.Plain side) {
    if (side.destination instanceof byte[] bytes) {
      Arrays.fill(bytes, (byte) ArraySide.VALUE);
    } else {
      Arrays.fill((long[]) side.destination, ArraySide.VALUE);
    }
    return Expect.equal("the last element", ArraySide.VALUE, side.last());
  }

  @Benchmark
  public long model(ArraySide.Model side) {
    side.set(side.destination, 0);
    side.raw.fillElements(side.destination, 0, side.length);
    return Expect.equal("the last element", ArraySide.VALUE, side.last());
  }
}
