package io.jvmmemory.benchmarks.scaling;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.ReferenceKind;
import io.jvmmemory.thread.References;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Jobs with what is weaker than a root. */
final class ReferenceJobs {
  private static final int YOUNG_COLLECTIONS = 100;

  private ReferenceJobs() {}

  /** Interns new texts, finds each again, and collects them. */
  static Job.Run interning(Bench bench) {
    return () -> {
      try (HandleScope scope = bench.thread.openScope()) {
        for (int i = 0; i < 2 * bench.size; i++) {
          scope.intern("text" + i % bench.size);
        }
        Expect.equal("strings", bench.size, bench.jvm.stringTable().entries());
      }
      bench.jvm.heap().collect();
      Expect.equal("strings left", 0, bench.jvm.stringTable().entries());
    };
  }

  /** Makes weak references, collects when every other referent is dead, and empties the queue. */
  static Job.Run weakReferences(Bench bench) {
    return () -> {
      try (HandleScope scope = bench.thread.openScope()) {
        References references = scope.references();
        Handle queue = references.newQueue();
        for (int i = 0; i < bench.size; i++) {
          Handle referent = scope.allocate(bench.node.type());
          references.newReference(ReferenceKind.WEAK, referent, queue);
          if (i % 2 == 1) {
            referent.release();
          }
        }
        bench.jvm.heap().collect();
        int cleared = 0;
        while (references.poll(queue) != null) {
          cleared++;
        }
        Expect.equal("references cleared", bench.size / 2, cleared);
      }
    };
  }

  /** Collects ephemerons in random order, of which each has the key of the next as its value. */
  static Job.Run ephemeronChain(Bench bench) {
    return chain(bench, (scope, nextKey) -> nextKey);
  }

  /** The same, but each value keeps the next key in a static of its class. */
  static Job.Run ephemeronChainThroughClasses(Bench bench) {
    return chain(bench, (scope, nextKey) -> ClassJobs.newKeeper(bench, scope, nextKey));
  }

  private static Job.Run chain(Bench bench, BiFunction<HandleScope, Handle, Handle> valueFor) {
    HandleScope outer = bench.thread.openScope();
    Handle table = outer.allocateArray(bench.objectArray, bench.size + 1);
    List<Integer> order = new ArrayList<>(IntStream.range(0, bench.size).boxed().toList());
    Collections.shuffle(order, new Random(1));
    try (HandleScope scope = bench.thread.openScope()) {
      Handle keys = bench.newNodes(scope, bench.size + 1);
      for (int i = 0; i < bench.size; i++) {
        Handle key = requireNonNull(keys.get(order.get(i)));
        Handle value = valueFor.apply(scope, requireNonNull(keys.get(order.get(i) + 1)));
        table.set(i, scope.references().newEphemeron(key, value, null));
      }
      table.set(bench.size, keys.get(0));
    }
    Handle last = requireNonNull(table.get(order.indexOf(bench.size - 1)));
    return () -> {
      bench.jvm.heap().collect();
      Expect.equal("last links cleared", 0, outer.references().isCleared(last) ? 1 : 0);
    };
  }

  /**
   * Collects an empty young generation, always equally often. Each unit is an old finalizable
   * object with a weak reference, two global handles and a direct buffer, and an old interned
   * string.
   */
  static Job.Run youngCollectionsAmongOldRoots(Bench bench) {
    JvmClass finalizable =
        bench
            .jvm
            .methodArea()
            .define(ClassDefinition.named("Resource").method("finalize", "()V", 1, 0));
    Handle table = bench.thread.openScope().allocateArray(bench.objectArray, 2 * bench.size);
    for (int i = 0; i < bench.size; i++) {
      try (HandleScope scope = bench.thread.openScope()) {
        Handle object = scope.allocate(finalizable);
        object.newGlobal();
        object.newWeakGlobal();
        bench.jvm.directMemory().allocate(1, object);
        table.set(2 * i, scope.references().newReference(ReferenceKind.WEAK, object, null));
        table.set(2 * i + 1, scope.intern("text" + i));
      }
    }
    bench.jvm.heap().collect();
    return () -> {
      for (int i = 0; i < YOUNG_COLLECTIONS; i++) {
        Expect.equal("young survivors", 0, bench.jvm.heap().collectYoung().survivors());
      }
    };
  }
}
