package io.jvmmemory.bugs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.jvmmemory.testkit.inspection.Inspector;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule is the one that catches some patch. */
class RulesCanFailTest {
  static Stream<Arguments> patches() {
    return Stream.of(
        arguments(
            Inspector.HEADROOM,
            "copying",
            Patch.of("gc.parts.ContiguousSpace")
                .replace("minWords > limit - top", "minWords >= limit - top")),
        arguments(
            Inspector.HEADROOM,
            "generational",
            Patch.of("gc.generational.GenerationalCollector")
                .remove("sizing.growOld(request.words());")),
        arguments(
            Inspector.NO_LOST_SPACE,
            "mark-compact",
            Patch.of("gc.parts.Compactor")
                .replace("keepDeadSpace(marks, 0)", "keepDeadSpace(marks, 16)")),
        arguments(
            Inspector.NO_LOST_SPACE,
            "mark-sweep",
            Patch.of("gc.parts.FreeListSpace")
                .replace("free(end, holeEnd);", "addGap(end, holeEnd);")),
        arguments(
            Inspector.HEAP_LIMIT,
            "copying",
            Patch.of("gc.parts.ContiguousSpace")
                .replace(
                    "bytes(capacityWords()), size.maxBytes()",
                    "2 * bytes(capacityWords()), 2 * size.maxBytes()")),
        arguments(
            Inspector.AGES,
            "generational",
            Patch.of("gc.parts.Copier").replace("age + 1", "age + 2")),
        arguments(
            Inspector.AGES,
            "generational",
            Patch.of("gc.parts.Copier")
                .replace("age < tenuringThreshold", "age <= tenuringThreshold")),
        arguments(
            Inspector.EDGES_ARE_REMEMBERED,
            "generational",
            Patch.of("gc.parts.CardTable")
                .remove("setAtomically(slot >>> CARD_SHIFT, 1 << slot);")),
        arguments(
            Inspector.NO_STALE_ENTRIES,
            "generational",
            Patch.of("gc.generational.Generations").remove("cards.clear();")),
        arguments(
            Inspector.MARKING_ENDS,
            "garbage-first",
            Patch.of("gc.garbagefirst.GarbageFirstCollector")
                .remove("cycle.reportOutcome(CollectionOutcome.IN_PROGRESS);")),
        arguments(
            "SURVIVOR_COUNT",
            "mark-compact",
            Patch.of("gc.parts.Marker")
                .replace(
                    "cycle.countSurvivors(liveObjects,", "cycle.countSurvivors(liveObjects + 1,")),
        arguments(
            "COMPLETENESS",
            "mark-sweep",
            Patch.of("gc.marksweep.MarkSweep").remove("space.sweep(marks);")),
        arguments(
            "ADDRESSES_STAY",
            "mark-compact",
            Patch.of("gc.markcompact.MarkCompact").remove("Capability.MOVING,")),
        arguments(
            "STRENGTHS_IN_ORDER",
            "mark-sweep",
            Patch.of("impl.tracing.RuntimeTrace")
                .replace("role == Role.PHANTOM_REFERENCE ? phantom : softAndWeak", "softAndWeak")),
        arguments(
            "STRENGTHS_IN_ORDER",
            "mark-sweep",
            Patch.of("impl.tracing.RuntimeTrace")
                .replace("role == Role.PHANTOM_REFERENCE ? phantom : softAndWeak", "phantom")),
        arguments(
            "CLEARED_IS_QUEUED",
            "copying",
            Patch.of("impl.tracing.ReferenceObjects")
                .replace(
                    "pending.add(reference);",
                    "if (classes.classOf(reference).role() != Role.EPHEMERON) pending.add(reference);")),
        arguments(
            "USED_SOFT_IS_KEPT",
            "copying",
            Patch.of("impl.tracing.SoftReferencePolicy")
                .replace("<= maxIdleMillis", "< maxIdleMillis")),
        arguments(
            "SOFT_CLEARED_BEFORE_EXHAUSTION",
            "copying",
            Patch.of("impl.tracing.RuntimeTrace")
                .replace("!clearsSoftReferences", "true")
                .replace("liveness.softPolicy().keeps(references.timestamp(object))", "true")),
        arguments(
            "STRONG_IS_KEPT",
            "mark-compact",
            Patch.of("impl.tracing.ReachedLoaders")
                .remove("liveness.classesOfFrames.accept(type -> reach(type.loader()));")),
        arguments(
            "DEAD_IS_CLEARED",
            "mark-compact",
            Patch.of("impl.direct.RuntimeDirectMemory")
                .remove("owners.onCleared(this::ownerDied);")),
        arguments(
            "ORDER_IS_KEPT",
            "copying",
            Patch.of("gc.copying.Copying")
                .insertAfter("Capability.MOVING,", "Capability.ORDER_PRESERVING,")));
  }

  @ParameterizedTest
  @MethodSource("patches")
  void catches(String rule, String collector, Patch patch) {
    Trial trial = new Trial(collector, patch);

    // Shrinking may end at another symptom of the same patch, so a few seeds get their turn.
    assertThat(
            LongStream.rangeClosed(1, 5)
                .anyMatch(seed -> trial.run(seed).orElseThrow().rule().equals(rule)))
        .as("%s is caught by %s", patch, rule)
        .isTrue();
  }
}
