package io.jvmmemory.conformance;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.Generation.Form;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.testkit.HeapSetup;
import io.jvmmemory.testkit.HeapSetups;
import io.jvmmemory.testkit.Program;
import io.jvmmemory.testkit.Programs;
import io.jvmmemory.testkit.operations.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** No collector, on any layout that it serves, loses, changes or leaks an object. */
@PropertyDefaults(tries = 300, afterFailure = AfterFailureMode.RANDOM_SEED)
@StatisticsReport(onFailureOnly = true)
class RandomProgramsTest {
  private static final String SWEPT_OLD = "-XX:OldCollector=mark-sweep";

  @Property(seed = "1")
  void markSweepInTinyHeaps(@ForAll("markSweep") Program program) {
    runUnderPressure(program);
  }

  @Property(seed = "2")
  void copyingInTinyHeaps(@ForAll("copying") Program program) {
    runUnderPressure(program);
  }

  @Property(seed = "3")
  void markCompactInTinyHeaps(@ForAll("markCompact") Program program) {
    runUnderPressure(program);
  }

  @Property(seed = "4", tries = 600)
  void generationalInTinyHeaps(@ForAll("generational") Program program) {
    runUnderPressure(program);
  }

  @Property(seed = "5", tries = 600)
  void generationalOverMarkSweepInTinyHeaps(@ForAll("generationalOverMarkSweep") Program program) {
    runUnderPressure(program);
  }

  @Property(seed = "6", tries = 165)
  void everyCollectorOnItsStandardLayouts(@ForAll("standardLayouts") Program program) {
    program.run();
  }

  @Property(seed = "7", tries = 100)
  void generationalOnALayoutOfOurOwn(@ForAll("ownLayout") Program program) {
    program.run();
  }

  @Provide
  Arbitrary<Program> markSweep() {
    return tiny("mark-sweep", "");
  }

  @Provide
  Arbitrary<Program> copying() {
    return tiny("copying", "");
  }

  @Provide
  Arbitrary<Program> markCompact() {
    return tiny("mark-compact", "");
  }

  @Provide
  Arbitrary<Program> generational() {
    return tiny("generational", "");
  }

  @Provide
  Arbitrary<Program> generationalOverMarkSweep() {
    return tiny("generational", SWEPT_OLD);
  }

  @Provide
  Arbitrary<Program> standardLayouts() {
    List<Function<Dice, HeapSetup>> setups = new ArrayList<>();
    setups.add(HeapSetups.standard(installed("mark-sweep"), HeapLayout.singleSpace(), ""));
    setups.add(HeapSetups.standard(installed("mark-compact"), HeapLayout.singleSpace(), ""));
    setups.add(HeapSetups.standard(installed("copying"), HeapLayout.semispaces(), ""));
    for (HeapLayout layout :
        List.of(
            HeapLayout.hotSpot(),
            HeapLayout.appel(),
            HeapLayout.generations(3),
            HeapLayout.generations(4))) {
      setups.add(HeapSetups.standard(installed("generational"), layout, ""));
      setups.add(HeapSetups.standard(installed("generational"), layout, SWEPT_OLD));
    }
    // In turn, so that none is left to chance.
    AtomicInteger turn = new AtomicInteger();
    return Programs.on(dice -> setups.get(turn.getAndIncrement() % setups.size()).apply(dice));
  }

  /** Survivor spaces larger than eden, and an old space that must grow. */
  @Provide
  Arbitrary<Program> ownLayout() {
    HeapLayout layout =
        options -> {
          long unit = options.get(JvmOptions.MAX_HEAP_SIZE) / 2048;
          return HeapGeometry.of(
              new Generation(
                  "young",
                  Form.EDEN_AND_SURVIVORS,
                  List.of(
                      SpaceSize.fixed("crib", unit),
                      SpaceSize.fixed("left", 2 * unit),
                      SpaceSize.fixed("right", 2 * unit))),
              Generation.of(new SpaceSize("attic", unit, 16 * unit)));
        };
    return Programs.on(HeapSetups.standard(installed("generational"), layout, ""));
  }

  static CollectorFactory installed(String name) {
    return Jvm.collectors().stream()
        .filter(collector -> collector.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Arbitrary<Program> tiny(String collector, String flags) {
    return Programs.on(HeapSetups.tiny(installed(collector), flags));
  }

  /** Also fails if the programs have become too gentle to prove anything. */
  private static void runUnderPressure(Program program) {
    Program.Outcome outcome = program.run();
    Statistics.label("collected ten times")
        .collect(outcome.statistics().collections() >= 10)
        .coverage(share -> share.check(true).percentage(percent -> percent > 40));
    Statistics.label("ran out of memory")
        .collect(outcome.exhaustions() > 0)
        .coverage(share -> share.check(true).percentage(percent -> percent > 15 && percent < 85));
  }
}
