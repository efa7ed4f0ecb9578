package io.jvmmemory.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.testkit.ConformanceFailure;
import io.jvmmemory.testkit.ConformanceSuite;
import io.jvmmemory.testkit.HeapSetup;
import io.jvmmemory.testkit.MutatorProgram;
import io.jvmmemory.testkit.operations.Access;
import io.jvmmemory.testkit.operations.AllocationOperations.NewArray;
import io.jvmmemory.testkit.operations.Mutator;
import io.jvmmemory.testkit.operations.Operation;
import io.jvmmemory.testkit.operations.OperationKind;
import io.jvmmemory.testkit.operations.SlotOperations.Store;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.thread.Handle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Invariants and operations that a user writes with the exported API. */
class OwnRulesTest {
  private static final ConformanceSuite SUITE = ConformanceSuite.of("generational");

  private record Rule(String name, Consumer<Transition> check) implements Invariant {
    @Override
    public void enforce(Transition collection) {
      check.accept(collection);
    }
  }

  /** Sets a variable to an array that holds itself. */
  public record NewLoop(int target) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.apply(new NewArray(target, ValueType.REFERENCE, 1, Access.HANDLE));
      mutator.apply(new Store(target, 0, target, Access.HANDLE));
    }
  }

  /** Stores into an array between two collections, with objects that the model never sees. */
  record StoreUnseen(int length) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      JvmClass objects = mutator.methodArea().load("[Ljava.lang.Object;");
      mutator.withScope(
          scope -> {
            Handle array = scope.allocateArray(objects, length);
            mutator.heap().collect();
            array.set(0, array);
            mutator.heap().collectYoung();
          });
    }
  }

  private static HeapStatistics run(ConformanceSuite suite, Operation... operations) {
    HeapSetup setup = new HeapSetup(suite.collector(), HeapLayout.hotSpot(), "-Xmx2m");
    return suite.run(new MutatorProgram(setup, List.of(operations)));
  }

  @Test
  void oneProgramIsHeldToTheAddedInvariants() {
    assertThat(run(SUITE, new NewLoop(0)).fullCollections()).isOne();
    assertThatThrownBy(() -> run(SUITE.withInvariant(new NoObjectArrays()), new NewLoop(0)))
        .isInstanceOf(ConformanceFailure.class)
        .hasMessageStartingWith("NO_OBJECT_ARRAYS: ")
        .hasMessageContaining("Path from a root:\n  handle of thread");
  }

  @Test
  void whatAnInvariantThrowsIsNotBlamedOnTheCollector() {
    Rule asserting = new Rule("NONE", gc -> assertThat(gc.event().survivors()).isZero());
    ConformanceFailure failed =
        assertThrows(
            ConformanceFailure.class, () -> run(SUITE.withInvariant(asserting), new NewLoop(0)));
    assertThat(failed.rule()).isEqualTo("NONE");
    assertThat(failed).hasMessageContaining("but was: 1");

    Rule faulty = new Rule("FAULTY", gc -> assertThat(gc.after().object(99)).isNotNull());
    assertThatThrownBy(() -> run(SUITE.withInvariant(faulty)))
        .hasMessageStartingWith("FAULTY: the invariant itself threw")
        .hasRootCauseInstanceOf(ArrayIndexOutOfBoundsException.class);
  }

  @Test
  void aSnapshotLeadsFromObjectToObject() {
    List<ObjectSnapshot> seen = new ArrayList<>();
    run(
        SUITE.withInvariant(new Rule("LOOK", gc -> seen.addAll(gc.after().objects()))),
        new NewLoop(0),
        new NewArray(1, ValueType.REFERENCE, 3, Access.HANDLE),
        new Store(1, 2, 0, Access.HANDLE),
        new NewArray(0, ValueType.INT, 2, Access.HANDLE));
    ObjectSnapshot loop = seen.get(0);
    assertThat(seen.stream().map(ObjectSnapshot::references))
        .containsExactly(List.of(loop), List.of(loop), List.of());
    assertThat(loop.path()).hasSize(2).last().isEqualTo("[2] -> " + loop);
  }

  @Test
  void anOperationMayUseObjectsOfItsOwnAndRunOutOfMemory() {
    assertThat(run(SUITE, new NewLoop(0), new StoreUnseen(4)).collections()).isEqualTo(3);

    List<Boolean> room = new ArrayList<>();
    run(
        SUITE,
        mutator -> {
          JvmClass longs = mutator.methodArea().load("[J");
          room.add(mutator.withScope(scope -> scope.allocateArray(longs, 1 << 20)));
          room.add(mutator.withScope(scope -> scope.allocateArray(longs, 1)));
        });
    assertThat(room).containsExactly(false, true);
  }

  @Test
  void aWeightThatWouldNeverBeDrawnIsRefused() {
    assertThatThrownBy(() -> new OperationKind(0, dice -> new NewLoop(dice.variable())))
        .hasMessage("A weight is from 1 to 10000, not 0");
  }
}
