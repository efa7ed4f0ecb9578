package io.jvmmemory.impl.heap;

import io.jvmmemory.Configuration;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.WriteBarrier;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.options.Options;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** What a collector sees of its runtime. */
final class RuntimeContext implements CollectorContext {
  private final Configuration configuration;
  private final Memory memory;
  private final Mutators mutators;
  private final Barriers barriers;
  private final SideTables sideTables;

  RuntimeContext(
      Configuration configuration,
      Memory memory,
      Mutators mutators,
      Barriers barriers,
      SideTables sideTables) {
    this.configuration = configuration;
    this.memory = memory;
    this.mutators = mutators;
    this.barriers = barriers;
    this.sideTables = sideTables;
  }

  @Override
  public Memory memory() {
    return memory;
  }

  @Override
  public HeapGeometry geometry() {
    return configuration.geometry();
  }

  @Override
  public Options options() {
    return configuration.options();
  }

  @Override
  public int threadCount() {
    return mutators.programThreadCount();
  }

  @Override
  public int[] newIntTable(int length) {
    return sideTables.charge(new int[length], (long) length * Integer.BYTES);
  }

  @Override
  public long[] newLongTable(int length) {
    return sideTables.charge(new long[length], (long) length * Long.BYTES);
  }

  @Override
  public int[] resize(int[] table, int length) {
    return sideTables.charge(
        Arrays.copyOf(table, length), (long) (length - table.length) * Integer.BYTES);
  }

  @Override
  public void watchStoresBelow(int limit, WriteBarrier barrier) {
    barriers.install(limit, barrier);
  }

  @Override
  public void watchWeakLoads(IntConsumer barrier) {
    barriers.installForWeakLoads(barrier);
  }
}
