package io.jvmmemory.gc.fidelity;

import static io.jvmmemory.gc.Script.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs random workloads on HotSpot and on the model, and writes {@code target/fidelity.txt}. */
@Tag("acceptance")
class DifferentialTest {
  private static final long FIRST_SEED = Long.getLong("fidelity.seed", 10_000);
  private static final int WORKLOADS = 200;
  private static final int REQUIRED_PERCENT = 95;

  /** Ten, and the two that every workload starts and ends with. */
  private static final int MIN_COLLECTIONS = 12;

  @Test
  void modelRunsTheSameCollections() throws IOException {
    assumeTrue(
        Runtime.version().feature() == 17,
        "The model follows the Serial collector of JDK 17, and this is " + Runtime.version());
    List<String> report = new ArrayList<>();
    Map<String, Integer> kinds = new TreeMap<>();
    int agreed = 0;
    int agreedWithoutReserve = 0;
    long seed = FIRST_SEED;
    for (int kept = 0; kept < WORKLOADS; seed++) {
      Workload workload = longEnough(seed);
      Outcome real = HotSpot.run(workload, 0);
      if (!real.collections().equals(HotSpot.run(workload, MB).collections())) {
        continue;
      }
      kept++;
      count(real, kinds);
      Outcome model = Model.run(workload);
      if (model.equals(real)) {
        agreed++;
      } else {
        report.add("Seed " + seed + ": " + real.differenceFrom(model));
      }
      agreedWithoutReserve += Model.run(workload.with("-XX:StartUpReserve=0")).equals(real) ? 1 : 0;
    }
    report.add(
        "Seeds " + FIRST_SEED + " to " + (seed - 1) + ": " + WORKLOADS + " kept, with " + kinds);
    report.add(agreed + " agree, and " + agreedWithoutReserve + " with -XX:StartUpReserve=0");
    Files.write(Path.of("target", "fidelity.txt"), report);

    assertThat(kinds)
        .containsKeys(
            "young", "young-skipped", "young-failed", "full", "explicit", "out-of-memory");
    assertThat(agreed)
        .as("%s", String.join("\n", report))
        .isGreaterThanOrEqualTo(WORKLOADS * REQUIRED_PERCENT / 100);
  }

  /**
   * Objects that go straight to the old generation fill no eden, so some workloads need more steps.
   */
  private static Workload longEnough(long seed) {
    for (int edenFills = MIN_COLLECTIONS - 1; ; edenFills *= 2) {
      Workload workload = WorkloadGenerator.generate(seed, edenFills);
      if (HotSpot.run(workload, 0).collections().size() >= MIN_COLLECTIONS) {
        return workload;
      }
    }
  }

  private static void count(Outcome outcome, Map<String, Integer> kinds) {
    outcome
        .collections()
        .forEach(collection -> kinds.merge(collection.replaceAll(":.*", ""), 1, Integer::sum));
    if (outcome.errors() > 0) {
      kinds.merge("out-of-memory", outcome.errors(), Integer::sum);
    }
  }
}
