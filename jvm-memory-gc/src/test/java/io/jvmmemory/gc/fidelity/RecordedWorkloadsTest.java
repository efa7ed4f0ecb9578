package io.jvmmemory.gc.fidelity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each resource holds the {@link Outcome} on OpenJDK 17.0.15, then the flags and the steps of its
 * {@link Workload}.
 */
@Tag("large-heap")
class RecordedWorkloadsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "eden-grows-after-the-decision",
        "pretenured-out-of-memory",
        "promotion-failure",
        "survivor-overflow",
        "start-up-reserve"
      })
  void modelRunsTheRecordedCollections(String name) throws IOException {
    try (InputStream input = requireNonNull(getClass().getResourceAsStream(name + ".txt"))) {
      List<String> lines = new String(input.readAllBytes(), UTF_8).lines().toList();
      assertThat(Model.run(Workload.parse(lines.subList(1, lines.size()))))
          .hasToString(lines.get(0));
    }
  }
}
