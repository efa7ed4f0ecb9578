package io.jvmmemory.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.benchmarks.work.Node;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Reads an int, writes a long, and reads and writes a reference, in each of some objects that fit
 * the cache. No access waits for a pointer chase, which would hide the model's checks. The unit is
 * one access.
 */
@OperationsPerInvocation(4 * FieldAccess.OBJECTS)
public class FieldAccess extends Comparison {
  static final int OBJECTS = 512;

  @Benchmark
  public long baseline(Plain plain) {
    long sum = 0;
    for (Node object : plain.objects) {
      sum += object.id;
      object.payload = sum;
      object.right = object.left;
    }
    return sum;
  }

  @Benchmark
  public long raw(Model model) {
    RawAccess raw = model.thread.raw();
    NodeClass node = model.node;
    long sum = 0;
    for (long object : model.references) {
      sum += raw.getInt(object, node.id());
      raw.setLong(object, node.payload(), sum);
      raw.setReference(object, node.right(), raw.getReference(object, node.left()));
    }
    return sum;
  }

  @Benchmark
  public long handles(Model model) {
    NodeClass node = model.node;
    long sum = 0;
    try (HandleScope scope = model.thread.openScope()) {
      for (Handle object : model.handles) {
        sum += object.getInt(node.id());
        object.setLong(node.payload(), sum);
        object.set(node.right(), object.get(node.left()));
      }
    }
    return sum;
  }

  private static void expectWritten(int id, long payload, int rightId) {
    Expect.equal("payload", id * (id + 1L) / 2, payload);
    Expect.equal("id of the right node", id / 2, rightId);
  }

  /** Nodes whose {@code left} is the node of half their id. */
  @State(Scope.Thread)
  public static class Plain {
    final Node[] objects = new Node[OBJECTS];

    @Setup
    public void start() {
      for (int id = 0; id < OBJECTS; id++) {
        objects[id] = new Node();
        objects[id].id = id;
        objects[id].left = objects[id / 2];
      }
    }

    @TearDown
    public void verify() {
      for (Node object : objects) {
        expectWritten(object.id, object.payload, requireNonNull(object.right).id);
      }
    }
  }

  /** The same nodes in the model. Nothing collects, so the raw references stay valid. */
  public static class Model extends Side {
    final Handle[] handles = new Handle[OBJECTS];
    final long[] references = new long[OBJECTS];
    private Jvm jvm;
    NodeClass node;
    JvmThread thread;

    @Setup
    public void start() {
      jvm = CollectorChoice.GENERATIONAL.create(heapSize());
      node = NodeClass.define(jvm);
      thread = jvm.newThread("main");
      HandleScope scope = thread.openScope();
      for (int id = 0; id < OBJECTS; id++) {
        handles[id] = scope.allocate(node.type());
        handles[id].setInt(node.id(), id);
        handles[id].set(node.left(), handles[id / 2]);
      }
      Arrays.setAll(references, id -> handles[id].raw());
    }

    @TearDown
    public void verify() {
      for (Handle object : handles) {
        Handle right = requireNonNull(object.get(node.right()));
        expectWritten(
            object.getInt(node.id()), object.getLong(node.payload()), right.getInt(node.id()));
      }
      jvm.close();
    }
  }
}
