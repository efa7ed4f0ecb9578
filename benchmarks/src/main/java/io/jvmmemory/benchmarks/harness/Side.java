package io.jvmmemory.benchmarks.harness;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The state of one side of a comparison. Both sides have a heap of the same size. */
@State(Scope.Thread)
public abstract class Side {
  /** The name of the parameter {@link #heapMb}. */
  public static final String HEAP_MB = "heapMb";

  /** The command sets this, together with the flags of the forks. */
  @Param("384")
  public int heapMb;

  /** Returns the size of the heap. */
  protected final HeapSize heapSize() {
    return new HeapSize(heapMb);
  }
}
