package io.jvmmemory.benchmarks.work;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/** A graph in the model's heap. */
public final class ModelGraph implements Graph {
  private static final int ROOTS = 0;
  private static final int NODES = 1;
  private static final int ARRAYS = 2;

  private final Blueprint blueprint;
  private final NodeClass node;
  private final JvmClass bytes;
  private final RawAccess raw;
  private final Frame locals;

  /** Starts a thread in {@code jvm}, and builds nothing yet. */
  public ModelGraph(Jvm jvm, NodeClass node, Blueprint blueprint) {
    this.blueprint = blueprint;
    this.node = node;
    JvmClass owner =
        jvm.methodArea()
            .define(ClassDefinition.named("ModelGraph").staticMethod("run", "()V", 3, 0));
    bytes = jvm.methodArea().load("[B");
    JvmThread thread = jvm.newThread("graph");
    raw = thread.raw();
    locals = thread.stack().push(owner.method("run", "()V"));
  }

  @Override
  public void build() {
    JvmClass arrayClass = node.type().arrayClass();
    locals.setReference(NODES, raw.allocateArray(arrayClass, blueprint.nodes()));
    locals.setReference(ARRAYS, raw.allocateArray(bytes.arrayClass(), blueprint.arrays()));
    for (int id = 0; id < blueprint.nodes(); id++) {
      long live = raw.allocate(node.type());
      raw.setInt(live, node.id(), id);
      raw.setReference(locals.getReference(NODES), id, live);
      for (int count = blueprint.deadAfter(id); count > 0; count--) {
        long dead = raw.allocate(node.type());
        raw.setReference(dead, node.left(), raw.getReference(find(id), node.left()));
        raw.setReference(find(id), node.left(), dead);
      }
      int index = blueprint.arrayAfter(id);
      if (index != Blueprint.NONE) {
        long array = raw.allocateArray(bytes, blueprint.arrayLength(index));
        raw.setReference(locals.getReference(ARRAYS), index, array);
      }
    }
    for (int id = 0; id < blueprint.nodes(); id++) {
      long live = find(id);
      raw.setReference(live, node.left(), find(blueprint.left(id)));
      raw.setReference(live, node.right(), find(blueprint.right(id)));
    }
    long roots = raw.allocateArray(arrayClass, blueprint.rootCount());
    raw.copyElements(locals.getReference(NODES), 0, roots, 0, blueprint.rootCount());
    locals.setReference(ROOTS, roots);
    locals.setReference(NODES, RawAccess.NULL);
  }

  @Override
  public void drop() {
    locals.setReference(ROOTS, RawAccess.NULL);
    locals.setReference(ARRAYS, RawAccess.NULL);
  }

  @Override
  public long checksum() {
    long roots = locals.getReference(ROOTS);
    Deque<Long> pending = new ArrayDeque<>();
    for (int i = 0; i < raw.length(roots); i++) {
      pending.add(raw.getReference(roots, i));
    }
    long sum = 0;
    long arrays = locals.getReference(ARRAYS);
    for (int i = 0; i < raw.length(arrays); i++) {
      sum += raw.length(raw.getReference(arrays, i));
    }
    BitSet seen = new BitSet();
    while (!pending.isEmpty()) {
      long object = pending.pop();
      int id = raw.getInt(object, node.id());
      if (!seen.get(id)) {
        seen.set(id);
        sum +=
            Blueprint.hash(
                id, follow(object, node.left(), pending), follow(object, node.right(), pending));
      }
    }
    return sum;
  }

  private long find(int id) {
    return id == Blueprint.NONE ? RawAccess.NULL : raw.getReference(locals.getReference(NODES), id);
  }

  private int follow(long object, JvmField edge, Deque<Long> pending) {
    long target = raw.getReference(object, edge);
    if (target == RawAccess.NULL) {
      return Blueprint.NONE;
    }
    pending.push(target);
    return raw.getInt(target, node.id());
  }
}
