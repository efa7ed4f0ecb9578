package io.jvmmemory.collector;

import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.options.Options;
import java.util.function.IntConsumer;

/** What the runtime gives a collector for life. */
public interface CollectorContext {
  /**
   * Returns the heap's words, as many as the geometry reserves. The collector places its spaces.
   */
  Memory memory();

  /** Returns the generations and spaces that the layout chose. */
  HeapGeometry geometry();

  /** Returns the options. */
  Options options();

  /** Returns the number of model threads that have not ended. */
  int threadCount();

  /** Returns a zeroed side table, which counts towards the heap's side-table bytes. */
  int[] newIntTable(int length);

  /** Returns a zeroed side table, which counts towards the heap's side-table bytes. */
  long[] newLongTable(int length);

  /** Returns a longer or shorter copy of a side table, which counts in its place. */
  int[] resize(int[] table, int length);

  /**
   * Has every reference store to a slot below {@code limit} pass {@code barrier}, replacing any
   * earlier one. Other stores cost one comparison, which is why generations are best placed oldest
   * first. Call this while the collector is created or in a pause.
   */
  void watchStoresBelow(int limit, WriteBarrier barrier);

  /**
   * Has {@code barrier} see each object that a thread obtains through something weak: a referent,
   * an ephemeron's value, a weak global handle or the string table. A snapshot of the strong graph
   * may lack such an object. It is called as a {@link WriteBarrier} that is not thread-safe would
   * be.
   */
  void watchWeakLoads(IntConsumer barrier);
}
