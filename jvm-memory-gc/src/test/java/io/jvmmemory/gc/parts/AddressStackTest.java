package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AddressStackTest {
  @Test
  void agreesWithADequeAndGivesItsTableBack() {
    BareHeap heap = new BareHeap(0);
    AddressStack stack = new AddressStack(heap);
    Deque<Integer> expected = new ArrayDeque<>();
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      assertThat(stack.isEmpty()).isEqualTo(expected.isEmpty());
      if (expected.isEmpty() || random.nextInt(4) > 0) {
        stack.push(i);
        expected.push(i);
      } else {
        assertThat(stack.pop()).isEqualTo(expected.pop());
      }
      assertThat(stack.size()).isEqualTo(expected.size());
    }
    assertThat(heap.sideTableBytes).isBetween(4L * stack.size(), 12L * stack.size());

    stack.release();

    assertThat(stack.isEmpty()).isTrue();
    assertThat(heap.sideTableBytes).isZero();
  }
}
