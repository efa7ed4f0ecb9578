package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.Host;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.benchmarks.work.Node;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A young collection whose only survivors are held by a thousand slots, spread over an old
 * generation with 1 GB of reference arrays. The unit is one collection.
 */
public class DirtyCards extends Comparison {
  private static final String HEAP = "-Xms1140m";
  private static final String YOUNG = "-Xmn10m";
  private static final int ARRAY_LENGTH = 1020;
  private static final int ARRAYS = 1 << 18;
  private static final int SURVIVORS = 1024;

  @Benchmark
  @Fork(
      value = 1,
      jvmArgsAppend = {HEAP, "-Xmx1140m", YOUNG, "-XX:-UseTLAB"})
  public byte[] baseline(Plain plain) {
    return plain.host.overflowEden();
  }

  @Benchmark
  @Fork(value = 1, jvmArgsAppend = "-Xmx2g")
  public CollectionEvent model(Model model) {
    CollectionEvent event = model.jvm.heap().collectYoung();
    Expect.equal("survivors", SURVIVORS, event.survivors());
    return event;
  }

  /** The arrays under HotSpot. */
  public static class Plain extends Side {
    final Host host = new Host();
    private Node[][] arrays;

    @Setup
    public void start() {
      arrays = new Node[ARRAYS][ARRAY_LENGTH];
      System.gc();
    }

    @Setup(Level.Invocation)
    public void dirty() {
      for (int i = 0; i < ARRAYS; i += ARRAYS / SURVIVORS) {
        arrays[i][0] = new Node();
      }
      host.fillEden();
    }
  }

  /** The arrays in the model. */
  public static class Model extends Side {
    Jvm jvm;
    private RawAccess raw;
    private JvmClass node;
    private Handle arrays;

    @Setup
    public void start() {
      jvm = Jvm.create(HEAP + " -Xmx1140m " + YOUNG);
      node = NodeClass.define(jvm).type();
      JvmThread thread = jvm.newThread("main");
      HandleScope scope = thread.openScope();
      raw = thread.raw();
      arrays = scope.allocateArray(node.arrayClass().arrayClass(), ARRAYS);
      for (int i = 0; i < ARRAYS; i++) {
        long array = raw.allocateArray(node.arrayClass(), ARRAY_LENGTH);
        raw.setReference(arrays.raw(), i, array);
      }
      jvm.heap().collect();
    }

    @Setup(Level.Invocation)
    public void dirty() {
      for (int i = 0; i < ARRAYS; i += ARRAYS / SURVIVORS) {
        long young = raw.allocate(node);
        raw.setReference(raw.getReference(arrays.raw(), i), 0, young);
      }
      YoungCollection.fillEden(jvm);
    }

    @TearDown
    public void close() {
      jvm.close();
    }
  }
}
