package io.jvmmemory.behaviour;

import static io.jvmmemory.thread.ReferenceKind.PHANTOM;
import static io.jvmmemory.thread.ReferenceKind.SOFT;
import static io.jvmmemory.thread.ReferenceKind.WEAK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Soft, weak and phantom references, and finalization. */
class ReferencesTest extends ReferenceFixture {
  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void weakAndPhantomFollowTheirReferentAndAreQueuedOnce(Setup setup) {
    start(setup);
    Handle referent = newNode(7);
    Handle weak = references.newReference(WEAK, referent, queue);
    Handle phantom = references.newReference(PHANTOM, referent, queue);
    Handle unqueued = references.newReference(WEAK, referent, null);
    Handle clearedByHand = references.newReference(WEAK, referent, queue);
    references.newReference(WEAK, referent, queue).release();
    references.clear(clearedByHand);
    age();
    assertThat(valueBehind(weak)).isEqualTo(7);
    assertThat(references.get(phantom)).isNull();
    assertThat(references.isCleared(phantom)).isFalse();
    assertQueued();

    referent.release();
    heap.collect();
    age();

    assertThat(List.of(weak, phantom, unqueued)).allMatch(references::isCleared);
    assertQueued(weak, phantom);
    age();
    assertQueued();
  }

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void oldQueueKeepsTheYoungReferencesOnIt(Setup setup) {
    start(setup);
    age();
    Handle weak = weaken(WEAK, newNode(7));
    int hash = weak.identityHash();
    heap.collectYoung();
    if (setup.layout().equals("appel") || setup.countsWeakSlots()) {
      // A nursery promotes the reference at once, and counts take it as strong: neither clears it.
      assertThat(references.isCleared(weak)).isFalse();
      heap.collect();
    }
    weak.release();
    age();
    assertThat(references.poll(queue).identityHash()).isEqualTo(hash);
  }

  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void subclassesAreWeakOnlyInTheirReferent(Setup setup) {
    start(setup);
    for (String kind : List.of("Soft", "Weak", "Phantom")) {
      ClassDefinition definition =
          ClassDefinition.named(kind + "Entry").extending("java.lang.ref." + kind + "Reference");
      // More slots than one mask describes.
      IntStream.range(0, 70).forEach(i -> definition.field("f" + i, "LNode;"));
      JvmClass type =
          jvm.methodArea().newLoader("app", jvm.methodArea().bootLoader()).define(definition);
      Handle entry = scope.allocate(type);
      try (HandleScope inner = main.openScope()) {
        for (int i = 0; i < 70; i++) {
          Handle strong = inner.allocate(node);
          strong.setInt(value, i);
          entry.set(type.field("f" + i), strong);
        }
        entry.set(type.field("queue"), queue);
        entry.set(type.field("referent"), inner.allocate(node));
      }
      millis += 1_000_000;
      age();
      heap.collect();

      assertQueued(entry);
      IntStream.range(0, 70)
          .forEach(i -> assertThat(entry.get(type.field("f" + i)).getInt(value)).isEqualTo(i));
    }
  }

  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void softReferentLastsWhileItIsUsed(Setup setup) {
    start(setup);
    Handle used = weaken(SOFT, newNode(1));
    Handle idle = weaken(SOFT, newNode(2));
    Handle weakToUsed = weaken(WEAK, references.get(used));
    for (int second = 0; second < 6; second++) {
      millis += 1000;
      heap.collect();
      assertThat(valueBehind(used)).isOne();
      assertThat(references.isCleared(idle))
          .as("after %s seconds", second)
          .isEqualTo(second > freeMb());
    }
    assertThat(valueBehind(weakToUsed)).isOne();
    assertQueued(idle);
  }

  private long freeMb() {
    return (jvm.configuration().geometry().reservedBytes() - usedBytes()) >> 20;
  }

  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void softReferencesAreClearedBeforeMemoryRunsOut(Setup setup) {
    start(setup);
    List<Handle> cache =
        Stream.generate(() -> weaken(SOFT, newArray("[B", 100_000))).limit(100).toList();
    assertThat(references.isCleared(cache.get(0))).isTrue();
    assertThat(references.isCleared(cache.get(99))).isFalse();
  }

  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void nestedSoftReferenceKeepsAReferentThatIsAlsoRooted(Setup setup) {
    start(setup);
    Handle rooted = newNode(7);
    Handle outer = weaken(SOFT, references.newReference(SOFT, rooted, queue));
    age();
    Handle inner = references.get(outer);
    assertThat(rooted.isSameObject(references.get(inner))).isTrue();

    assertThatThrownBy(() -> newArray("[B", 1 << 30)).isInstanceOf(JvmOutOfMemoryException.class);
    assertThat(valueBehind(inner)).isEqualTo(7);
    assertQueued();
  }

  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void finalizableObjectWaitsWithAllItReachesAndIsFinalizedOnce(Setup setup) {
    start(setup);
    define(ClassDefinition.named("Resource").extending("Node").method("finalize", "()V", 1, 0));
    Handle resource = scope.allocate(define(ClassDefinition.named("File").extending("Resource")));
    Handle child = newNode(7);
    resource.set(next, child);
    Handle weak = references.newReference(WEAK, child, queue);
    Handle phantom = weaken(PHANTOM, child);
    age();
    assertThat(references.pollFinalizable()).isNull();

    resource.release();
    if (setup.countsWeakSlots()) {
      // Counts alone would queue the resource first, which keeps the child strongly.
      heap.collect();
    }
    age();
    age();
    assertQueued(weak);
    assertThat(pathTo(7)).contains(List.of(".next"));
    Handle resurrected = references.pollFinalizable();
    age();
    try (HandleScope inner = main.openScope()) {
      assertThat(resurrected.get(next).getInt(value)).isEqualTo(7);
    }
    assertQueued();

    resurrected.release();
    heap.collect();
    assertThat(references.pollFinalizable()).isNull();
    assertQueued(phantom);
  }

  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void everyObjectOfADeadFinalizableRingWaitsAndSoDoesACopy(Setup setup) {
    start(setup);
    JvmClass type =
        define(ClassDefinition.named("Resource").extending("Node").method("finalize", "()V", 1, 0));
    try (HandleScope inner = main.openScope()) {
      Handle first = inner.allocate(type);
      Handle second = inner.allocateCopy(first);
      second.setInt(value, 1);
      first.set(next, second);
      second.set(next, first);
    }
    age();
    assertThat(
            Stream.generate(references::pollFinalizable)
                .takeWhile(Objects::nonNull)
                .map(object -> object.get(next).getInt(value)))
        .containsExactlyInAnyOrder(0, 1);
  }

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void pathsLeadThroughSoftReferencesButNotWeakOnes(Setup setup) {
    start(setup);
    weaken(SOFT, newNode(1));
    weaken(WEAK, newNode(2));
    weaken(PHANTOM, newNode(3));
    assertThat(pathTo(1)).contains(List.of(".referent"));
    assertThat(pathTo(2)).isEmpty();
    assertThat(pathTo(3)).isEmpty();
  }

  @Test
  void objectsOfOtherClassesAreRefused() {
    start(new Setup("generational", "default", ""));
    Handle other = newNode(1);
    Handle weak = references.newReference(WEAK, other, null);
    assertThatThrownBy(() -> references.get(other)).isInstanceOf(TypeMismatchException.class);
    assertThatThrownBy(() -> references.poll(other)).isInstanceOf(TypeMismatchException.class);
    assertThatThrownBy(() -> references.valueOf(weak)).isInstanceOf(TypeMismatchException.class);
    assertThatThrownBy(() -> references.newReference(WEAK, other, other))
        .isInstanceOf(TypeMismatchException.class);
  }
}
