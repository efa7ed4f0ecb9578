package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.WriteBarrier;
import io.jvmmemory.internal.MemoryOwner;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.Options;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Memory and side tables with no runtime around them, for trying one part at a time. */
final class BareHeap implements CollectorContext {
  final MemoryOwner owner;
  long sideTableBytes;
  int watchedLimit;

  BareHeap(int words) {
    owner = new MemoryOwner((long) words * Memory.WORD_BYTES);
  }

  static SpaceSize size(int initialWords, int maxWords) {
    return new SpaceSize(
        "space", (long) initialWords * Memory.WORD_BYTES, (long) maxWords * Memory.WORD_BYTES);
  }

  BumpSpace bumpSpace(int start, int words) {
    return new BumpSpace(memory(), size(words, words), start);
  }

  @Override
  public Memory memory() {
    return owner.memory();
  }

  @Override
  public int[] newIntTable(int length) {
    return resize(new int[0], length);
  }

  @Override
  public long[] newLongTable(int length) {
    sideTableBytes += (long) length * Long.BYTES;
    return new long[length];
  }

  @Override
  public synchronized int[] resize(int[] table, int length) {
    sideTableBytes += (long) (length - table.length) * Integer.BYTES;
    return Arrays.copyOf(table, length);
  }

  @Override
  public void watchStoresBelow(int limit, WriteBarrier barrier) {
    watchedLimit = limit;
  }

  @Override
  public void watchWeakLoads(IntConsumer barrier) {
    throw noRuntime();
  }

  @Override
  public HeapGeometry geometry() {
    throw noRuntime();
  }

  @Override
  public Options options() {
    throw noRuntime();
  }

  @Override
  public int threadCount() {
    throw noRuntime();
  }

  private static UnsupportedOperationException noRuntime() {
    return new UnsupportedOperationException("A bare heap has no runtime");
  }
}
