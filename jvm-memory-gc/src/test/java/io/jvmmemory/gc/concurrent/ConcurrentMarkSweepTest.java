package io.jvmmemory.gc.concurrent;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.gc.Script;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.ReferenceKind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConcurrentMarkSweepTest {
  private static final String FLAGS =
      "-XX:+UseConcMarkSweepGC -Xms8m -Xmx8m -Xmn1m -XX:MaxTenuringThreshold=0 ";
  private static final String SMALL_STEPS = FLAGS + "-XX:CMSStepSize=1k -XX:+VerifyAfterGC";

  private static List<CollectionEvent> finishCycle(Script script) {
    List<CollectionEvent> steps = new ArrayList<>();
    do {
      steps.add(script.heap().collectStep());
    } while (steps.get(steps.size() - 1).outcome() == CollectionOutcome.IN_PROGRESS);
    return steps;
  }

  /**
   * Returns the head of a list of 24-byte nodes that ends in {@code last}, whose handle it
   * releases.
   */
  private static Handle listTo(Script script, Handle last, int length) {
    Handle head = last;
    for (int i = 0; i < length; i++) {
      Handle next = head;
      head = script.references(2);
      head.set(0, next);
      next.release();
    }
    return head;
  }

  /** Cuts the last object off such a list, and returns the only handle to it. */
  private static Handle detachLast(Handle head, int length) {
    Handle node = head.get(0);
    for (int i = 2; i < length; i++) {
      Handle previous = node;
      node = node.get(0);
      previous.release();
    }
    Handle last = node.get(0);
    node.set(0, null);
    return last;
  }

  @Test
  void aCycleFreesOldGarbageInBoundedStepsAndMovesNothing() {
    try (Script script = new Script(SMALL_STEPS)) {
      Handle dead = script.object(10 * KB);
      Handle list = listTo(script, script.references(2), 1023);
      script.heap().collectYoung();
      long address = list.address();
      dead.release();
      List<String> phases = script.listenToPhases();

      List<CollectionEvent> steps = finishCycle(script);

      assertThat(phases.stream().distinct())
          .containsExactly("initial mark", "concurrent mark", "remark", "concurrent sweep");
      assertThat(phases).filteredOn("concurrent mark"::equals).hasSize(24);
      assertThat(phases).filteredOn("concurrent sweep"::equals).hasSizeBetween(6, 9);
      assertThat(steps).allMatch(step -> step.kind() == CollectionKind.INCREMENT);
      assertThat(steps.stream().mapToLong(CollectionEvent::freedBytes).sum()).isEqualTo(10 * KB);
      assertThat(steps.stream().mapToLong(CollectionEvent::survivors).sum()).isEqualTo(1024);
      assertThat(script.usage("old").wastedBytes()).isZero();
      assertThat(list.address()).isEqualTo(address);
    }
  }

  @Test
  void aWideArrayIsMarkedOverSeveralSteps() {
    try (Script script = new Script(FLAGS + "-XX:CMSStepSize=4k")) {
      script.references(10 * KB - 4);
      script.heap().collectYoung();
      List<String> phases = script.listenToPhases();

      finishCycle(script);

      assertThat(phases).filteredOn("concurrent mark"::equals).hasSize(10);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"scanned object", "root", "young object", "promoted object"})
  void anObjectThatIsHiddenFromTheMarkerSurvives(String hidingPlace) {
    try (Script script = new Script(SMALL_STEPS)) {
      Handle list = listTo(script, script.bytes(77), 500);
      script.heap().collectYoung();
      for (int i = 0; i < 3; i++) {
        script.heap().collectStep();
      }
      Handle hidden = detachLast(list, 500);
      GlobalHandle watch = hidden.newWeakGlobal();
      if (!hidingPlace.equals("root")) {
        Handle holder = hidingPlace.equals("scanned object") ? list : script.references(2);
        holder.set(1, hidden);
        hidden.release();
        if (hidingPlace.equals("promoted object")) {
          list.set(1, holder);
          holder.release();
          script.heap().collectYoung();
        }
      }

      assertThat(finishCycle(script)).allMatch(step -> step.freedBytes() == 0);
      assertThat(watch.isCleared()).isFalse();
    }
  }

  @Test
  void aRemarkThatFindsMuchToDoIsTriedAgain() {
    try (Script script = new Script(SMALL_STEPS)) {
      Handle list = listTo(script, script.references(2), 1500);
      script.heap().collectYoung();
      script.heap().collectStep();
      detachLast(list, 3);
      List<String> phases = script.listenToPhases();

      finishCycle(script);

      assertThat(phases).filteredOn("remark"::equals).hasSize(2);
    }
  }

  @Test
  void theRemarkClearsReferencesAndForgetsTheSlotsOfTheDead() {
    try (Script script = new Script(SMALL_STEPS)) {
      Handle dead = script.references(2);
      Handle weak = script.referenceObjects().newReference(ReferenceKind.WEAK, dead, null);
      script.heap().collectYoung();
      Handle young = script.bytes(8);
      dead.set(1, young);
      young.release();
      dead.release();

      finishCycle(script);

      assertThat(script.referenceObjects().isCleared(weak)).isTrue();
      assertThat(script.heap().collectYoung().survivors()).isZero();
    }
  }

  @Test
  void aPromotionSweepsForItselfWhenNoOtherRoomIsLeft() {
    try (Script script = new Script(SMALL_STEPS)) {
      Handle dead = script.object(6 * MB);
      script.object(MB - KB);
      dead.release();
      while (script.heap().collectStep().freedBytes() == 0) {
        assertThat(script.usage("old").freeBytes()).isEqualTo(KB);
      }
      Handle promoted = script.object(100 * KB);

      assertThat(script.heap().collectYoung().kind()).isEqualTo(CollectionKind.YOUNG);
      assertThat(script.spaceOf(promoted)).isEqualTo("old");
    }
  }

  @Test
  void aConcurrentModeFailureCompacts() {
    try (Script script = new Script(SMALL_STEPS)) {
      List<Handle> arrays = script.keep(6, MB);
      arrays.get(0).release();
      arrays.get(2).release();
      arrays.get(4).release();
      script.heap().collectStep();
      List<String> phases = script.listenToPhases();

      script.bytes(3 * MB);

      assertThat(phases).containsSubsequence("abandon cycle", "mark", "compact");
      assertThat(script.usage("old").fragmentation()).isZero();
      phases.clear();
      script.heap().collectStep();
      assertThat(phases).containsExactly("initial mark");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 70})
  void cyclesStartAtTheOccupancyAndKeepUpWhenEverythingIsPromoted(int percent) {
    try (Script script =
        new Script(
            "-XX:+UseConcMarkSweepGC -Xmx16m -Xmn512k -XX:CMSInitiatingOccupancyFraction="
                + percent)) {
      List<CollectionEvent> steps = new ArrayList<>();
      script
          .heap()
          .addListener(
              event -> {
                if (event.kind() == CollectionKind.INCREMENT) {
                  steps.add(event);
                }
              });
      Handle ring = script.references(5000);
      for (int i = 0; i < 60_000; i++) {
        Handle array = script.object(KB);
        ring.set(i % ring.length(), array);
        array.release();
      }

      SpaceUsage old = steps.get(0).before().get(3);
      assertThat(100.0 * old.usedBytes() / old.maxBytes())
          .isBetween((double) percent, percent + 4.0);
      assertThat(steps).allMatch(step -> step.cause() == CollectionCause.PACING);
      assertThat(steps)
          .filteredOn(step -> step.outcome() == CollectionOutcome.COMPLETED)
          .hasSizeGreaterThan(3);
      assertThat(script.heap().statistics().fullCollections()).isZero();
    }
  }

  @Test
  void liveDataAboveTheThresholdDoesNotKeepCyclesRunning() {
    try (Script script = new Script(FLAGS)) {
      script.object(6 * MB);
      script.gc();
      List<String> phases = script.listenToPhases();

      script.discard(5000, KB);

      assertThat(phases).containsOnly("evacuate");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-Xmx6m, 2",
    "-Xmx300m, 4",
    "-Xms300m -Xmx300m, 4",
    "-Xmx300m -Xmn20m, 20",
    "-Xmx300m -XX:NewRatio=2, 100",
    "-Xmx300m -XX:CMSYoungGenPerWorker=8m, 8"
  })
  void theYoungGenerationIsBoundedUnlessItsSizeIsGiven(String flags, long megabytes) {
    Configuration configuration =
        Jvm.builder().flags("-XX:+UseConcMarkSweepGC " + flags).configuration();

    assertThat(configuration.geometry().generations().get(0).reservedBytes())
        .isEqualTo(megabytes * MB);
    assertThat(configuration.notices()).isEmpty();
  }

  @Test
  void otherLayoutsAreRefused() {
    assertThatThrownBy(Jvm.builder().flags(FLAGS).layout(HeapLayout.appel())::configuration)
        .hasMessageStartingWith("Collector 'concurrent-mark-sweep' needs a young generation");
  }
}
