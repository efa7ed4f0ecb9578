package io.jvmmemory.lab.compare;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.jvmmemory.Jvm;
import io.jvmmemory.lab.results.Cell;
import io.jvmmemory.lab.results.Counts;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.results.ResultsException;
import io.jvmmemory.lab.results.Shard;
import io.jvmmemory.lab.results.Status;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.lab.workload.Workloads;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExperimentTest {
  private static Experiment sweep() {
    return Experiment.on(Workloads.fragmenting(1_500, 8_000, 1)).heaps("1.5x", "3x").warmUps(0);
  }

  @Test
  void mergedShardsRepeatTheCountsOfTheWhole() {
    Results whole = sweep().run();
    List<Results> shards =
        Stream.of(3, 1, 2).map(i -> sweep().shard(new Shard(i, 3)).run()).toList();
    assertThat(Results.merge(shards))
        .usingRecursiveComparison()
        .ignoringFields("cells.times")
        .isEqualTo(whole);
    assertThatThrownBy(() -> Results.merge(List.of(shards.get(1), shards.get(1), shards.get(0))))
        .hasMessage("missing shards: 2/3; doubled shards: 1/3");
    Results other = sweep().heaps("4m").shard(new Shard(2, 3)).run();
    assertThatThrownBy(() -> Results.merge(List.of(shards.get(1), other)))
        .hasMessageContaining("different sweeps: the heaps");
  }

  @Test
  void aCellIsInterruptedUntilItsLastRun() {
    Experiment experiment = sweep().heaps("4m").collectors("copying", "immix").warmUps(1);
    assertThat(experiment.resultsSoFar()).isEmpty();
    List<String> seen = new ArrayList<>();

    experiment
        .progress(
            (done, total, next) ->
                seen.add(
                    experiment.resultsSoFar().orElseThrow().cells().stream()
                        .map(cell -> cell.status().text())
                        .toList()
                        .toString()))
        .run();

    assertThat(seen)
        .endsWith("[interrupted, interrupted]", "[ok, interrupted]", "[ok, ok]")
        .hasSize(5);
  }

  @Test
  void aDescribedWorkloadNeedsTheHeapThatItsLifetimesImply() {
    Workload half =
        Workloads.described("w", "allocate=4m\r\nsize = 1K; lifetime=50% 0 + 50% 2m", 1);
    Results results = Experiment.on(half).collectors("mark-compact", "copying").heaps("1x").run();
    assertThat(results.minimumHeaps().get(0).heapBytes()).isBetween(1000L << 10, 1200L << 10);
    assertThat(results.minimumHeaps().get(1).heapBytes()).isBetween(2000L << 10, 2400L << 10);
    assertThat(results.cells())
        .extracting(Cell::status)
        .containsExactly(Status.OK, Status.OUT_OF_MEMORY);
    assertThatThrownBy(() -> Workloads.described("w", "# sizes\nsize=50% 8", 1))
        .hasMessage("w:2: the shares add up to 50.0%, not 100%");
  }

  @Test
  void aDescriptionMayHaveTheSpacesOfAWebPage() {
    Workload pasted =
        Workloads.described("w", "allocate\u00a0=\u00a01m;\u2009size = 64; lifetime = 0\u00a0", 1);
    assertThat(pasted.parameters())
        .isEqualTo(Workloads.described("w", "allocate=1m;size=64;lifetime=0", 1).parameters());
  }

  @Test
  void fragmentationIsTheMeanShareOfFreeBytesOutsideTheLargestBlock() {
    Workload combs =
        new Workload() {
          @Override
          public String name() {
            return "combs";
          }

          /** The unused end of a TLAB would be one more hole. */
          @Override
          public Jvm.Builder prepare(Jvm.Builder runtime) {
            return runtime.flags("-XX:-UseTLAB");
          }

          @Override
          public long run(Jvm jvm) {
            try (HandleScope scope = jvm.newThread("main").openScope()) {
              List<Handle> arrays = new ArrayList<>();
              for (int i = 0; i < 16; i++) {
                arrays.add(scope.allocateArray(jvm.methodArea().load("[B"), (64 << 10) - 16));
              }
              for (int first = 0; first < 2; first++) {
                for (int i = first; i < arrays.size(); i += 2) {
                  arrays.get(i).release();
                }
                jvm.heap().collect();
              }
            }
            return 0;
          }
        };
    Results results =
        Experiment.on(combs).collectors("mark-sweep", "mark-compact").heaps("4m").run();
    // First 0.5 MB of holes beside 3 MB in one piece, and then an empty heap.
    assertThat(counts(results, 0).fragmentation()).isCloseTo((0.5 / 3.5 + 0) / 2, within(0.001));
    assertThat(counts(results, 1).fragmentation()).isZero();
  }

  @Test
  void survivalIsCountedForAllSurvivorsOrForNone() {
    Workload mixed =
        Workloads.described(
            "w", "allocate=4m; size=64; lifetime=95% exponential(50k) + 5% forever", 1);
    Results results = Experiment.on(mixed).collectors("copying", "immix").heaps("768k").run();
    Counts copying = counts(results, 0);
    assertThat(copying.survivorBytesByAge().stream().mapToLong(bytes -> bytes).sum())
        .isEqualTo(copying.markedBytes());
    Counts immix = counts(results, 1);
    assertThat(immix.copiedBytes()).isBetween(1L, immix.markedBytes() - 1);
    assertThat(immix.survivorBytesByAge()).isEmpty();
  }

  private static Counts counts(Results results, int cell) {
    return requireNonNull(results.cells().get(cell).counts());
  }

  @Test
  void editedResultsAreRefusedWithTheCause(@TempDir Path directory) throws IOException {
    String json = Files.readString(Path.of("src/test/resources/results-version-1.json"));
    Path file = directory.resolve("edited.json");
    Files.writeString(file, json.replaceFirst("(\"workload\" *: *\")[^\"]*", "$1other"));
    assertThatThrownBy(() -> Results.read(file))
        .isInstanceOf(ResultsException.class)
        .hasMessageContaining("the minimum heap of 'other'");
    Files.writeString(file, json.replaceFirst("(\"formatVersion\" *: *)1", "$1\"1\""));
    assertThatThrownBy(() -> Results.read(file))
        .hasMessageEndingWith("has format version \"1\", and this release reads 1");
  }

  @Test
  void aMinoritysChecksumIsACell() {
    Workload unfair =
        new Workload() {
          @Override
          public String name() {
            return "=1+1";
          }

          @Override
          public long run(Jvm jvm) {
            return jvm.configuration().collector().name().charAt(0);
          }
        };
    Results results = Experiment.on(unfair).collectors("mark-sweep", "immix", "mark-compact").run();
    assertThat(results.cells())
        .extracting(Cell::status)
        .containsExactly(Status.OK, Status.WRONG_CHECKSUM, Status.OK);
    assertThat(results.toCsv()).contains("\r\n'=1+1,immix,");
  }

  @Test
  void formatVersionOneIsReadAndWritten() throws IOException {
    Path sample = Path.of("src/test/resources/results-version-1.json");
    assertThat(Results.read(sample).toJson()).isEqualToIgnoringWhitespace(Files.readString(sample));
  }
}
