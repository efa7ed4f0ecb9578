package io.jvmmemory.lab.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.lab.results.Cell;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.results.Shard;
import io.jvmmemory.lab.results.Status;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.lab.workload.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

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
