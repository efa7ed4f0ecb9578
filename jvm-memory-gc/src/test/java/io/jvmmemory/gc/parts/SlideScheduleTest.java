package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.gc.parts.SlideSchedule.Piece;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SlideScheduleTest {
  private final SlideSchedule schedule =
      new SlideSchedule(
          Workers.alone(),
          List.of(
              new Piece(100, 200, 100, 150),
              new Piece(200, 300, 150, 200),
              new Piece(300, 400, 200, 300),
              new Piece(400, 500, 300, 310),
              new Piece(500, 700, 310, 510)));

  @Test
  void piecesAreHandedOutInOrderAndOnce() {
    assertThat(IntStream.generate(schedule::take).limit(7)).containsExactly(0, 1, 2, 3, 4, -1, -1);
  }

  @Test
  void aPieceWaitsOnlyForThePiecesThatItOverwrites() {
    assertThat(movable()).containsExactly(0);
    schedule.finished(1);
    assertThat(movable()).containsExactly(0, 2);
    schedule.finished(2);
    assertThat(movable()).containsExactly(0, 2, 3);
    schedule.finished(3);
    assertThat(movable()).containsExactly(0, 2, 3, 4);
  }

  private IntStream movable() {
    return IntStream.range(0, 5).filter(schedule::mayMove);
  }
}
