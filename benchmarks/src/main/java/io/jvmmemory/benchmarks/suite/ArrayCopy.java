package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.benchmarks.harness.ArraySide;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Copies the elements of one array into another. The unit is one copy. */
public class ArrayCopy extends Comparison {
  @Benchmark
  public long baseline(Plain side) {
    System.arraycopy(side.source, side.skew, side.destination, 0, side.length);
    return Expect.equal("the last element", ArraySide.VALUE, side.last());
  }

  @Benchmark
  public long model(Model side) {
    side.raw.copyElements(side.source, side.skew, side.destination, 0, side.length);
    return Expect.equal("the last element", ArraySide.VALUE, side.last());
  }

  public static class Plain extends ArraySide.Plain {
    /** The index of the first element that is read. */
    @Param({"0", "1"})
    public int skew;
  }

  public static class Model extends ArraySide.Model {
    @Param({"0", "1"})
    public int skew;
  }
}
