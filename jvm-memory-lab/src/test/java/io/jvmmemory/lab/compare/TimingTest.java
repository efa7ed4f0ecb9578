package io.jvmmemory.lab.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.lab.results.Times;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimingTest {
  @Test
  void utilisationAndPercentilesAgreeWithBruteForce() {
    SplittableRandom random = new SplittableRandom(1);
    for (int run = 0; run < 60; run++) {
      Timeline timeline = new Timeline();
      int[] paused = new int[1 + random.nextInt(500)];
      for (int at = random.nextInt(9); at < paused.length; at += random.nextInt(1 + run)) {
        int end = Math.min(paused.length, at + 1 + random.nextInt(9));
        timeline.addPause(at, end);
        while (at < end) {
          paused[at++] = 1;
        }
      }
      timeline.endAt(paused.length);
      for (int asked : new int[] {1, 2, 7, 30, 200, 600}) {
        int window = Math.min(asked, paused.length);
        int worst =
            IntStream.rangeClosed(0, paused.length - window)
                .map(from -> Arrays.stream(paused, from, from + window).sum())
                .max()
                .orElseThrow();
        assertThat(timeline.minimumUtilisation(asked))
            .isEqualTo((double) (window - worst) / window);
      }
      long count = timeline.pauseNanos().count();
      for (Times.Quantile at : Timing.of(List.of(timeline), 0, OptionalDouble.empty()).pauses()) {
        long expected =
            timeline
                .pauseNanos()
                .filter(
                    pause ->
                        100.0 * (double) timeline.pauseNanos().filter(p -> p <= pause).count()
                            >= at.percentile() * (double) count)
                .min()
                .orElseThrow();
        assertThat(at.millis()).isEqualTo((double) expected / 1e6);
      }
    }
  }
}
