package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.JvmStackOverflowException;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.SlotKind;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FramesTest extends RuntimeFixture {
  @Test
  void operandsBecomeArgumentsAndTheResultComesBack() {
    JvmClass type = define(ClassDefinition.named("Account").method("add", "(JF)D", 6, 2));
    Frame caller = stack.push(method("()V", 0, 5));
    Handle receiver = scope.allocate(type);
    caller.pushInt(99);
    caller.pushHandle(receiver);
    caller.pushLong(Long.MIN_VALUE);
    caller.pushFloat(1.5f);
    caller.setPc(10);

    Frame callee = stack.push(type.method("add", "(JF)D"), 13);

    assertThat(IntStream.range(0, 6).mapToObj(callee::localKind))
        .containsExactly(
            SlotKind.REFERENCE,
            SlotKind.LONG,
            SlotKind.SECOND_HALF,
            SlotKind.FLOAT,
            SlotKind.UNSET,
            SlotKind.UNSET);
    assertThat(callee.getHandle(0).isSameObject(receiver)).isTrue();
    assertThat(callee.getLong(1)).isEqualTo(Long.MIN_VALUE);
    assertThat(callee.getFloat(3)).isEqualTo(1.5f);
    assertThat(callee.returnAddress()).isEqualTo(13);
    assertThat(stack.frames()).extracting(Frame::pc).containsExactly(0, 10);

    callee.pushDouble(-2.25);
    stack.pop();

    assertThat(caller.pc()).isEqualTo(13);
    assertThat(caller.popDouble()).isEqualTo(-2.25);
    assertThat(caller.popInt()).isEqualTo(99);
    assertThat(caller.operandCount()).isZero();
  }

  @Test
  void unwindingGivesNoResultAndLeavesThePc() {
    Frame caller = stack.push(method("()V", 0, 1));
    caller.setPc(4);
    caller.pushInt(1);
    stack.push(method("(I)I", 1, 1), 7).pushInt(2);

    stack.unwind();

    assertThat(caller.pc()).isEqualTo(4);
    assertThat(caller.operandCount()).isZero();
  }

  @Test
  void theBottomFrameHasZeroArgumentsAndNowhereToReturn() {
    Frame frame = stack.push(method("(J" + OBJECT + ")I", 3, 1));

    assertThat(frame.getLong(0)).isZero();
    assertThat(frame.getHandle(2)).isNull();
    assertThat(frame.returnAddress()).isEqualTo(-1);

    frame.pushInt(1);
    stack.pop();

    assertThat(stack.depth()).isZero();
    assertThat(stack.usedBytes()).isZero();
  }

  /** The forms of JVMS 6.5, from the bottom of the stack to its top. */
  @ParameterizedTest
  @CsvSource({
    "1, 0, 12344",
    "1, 1, 12434",
    "1, 2, 14234",
    "2, 0, 123434",
    "2, 1, 134234",
    "2, 2, 341234"
  })
  void dupForms(int slots, int under, String expected) {
    Frame frame = stack.push(method("()V", 0, 6));
    IntStream.rangeClosed(1, 4).forEach(frame::pushInt);

    frame.duplicate(slots, under);

    StringBuilder found = new StringBuilder();
    while (frame.operandCount() > 0) {
      found.insert(0, frame.popInt());
    }
    assertThat(found).hasToString(expected);
  }

  @Test
  void kindsTravelWithTheirValues() {
    Frame frame = stack.push(method("()V", 0, 6));
    frame.pushHandle(newNode(7));
    frame.pushInt(5);
    frame.swap();
    frame.pushLong(-3);
    frame.duplicate(2, 1);
    frame.drop(2);
    heap.collect();

    assertThat(frame.operandKind(0)).isEqualTo(SlotKind.REFERENCE);
    assertThat(frame.popHandle().getInt(value)).isEqualTo(7);
    assertThat(frame.popLong()).isEqualTo(-3);
    assertThat(frame.popInt()).isEqualTo(5);
  }

  @Test
  void overwritingEitherHalfOfALongUnsetsTheOther() {
    Frame frame = stack.push(method("()V", 4, 0));
    frame.setLong(0, 1);
    frame.setDouble(2, 2);

    frame.setLong(1, 3);

    assertThat(IntStream.range(0, 4).mapToObj(frame::localKind))
        .containsExactly(SlotKind.UNSET, SlotKind.LONG, SlotKind.SECOND_HALF, SlotKind.UNSET);
  }

  @OnEveryCollector
  void rootsAreExact(String collector) {
    start(collector, "");
    JvmMethod method = method("()V", 3, 2);
    Frame frame = stack.push(method);
    frame.setHandle(0, newNode(1));
    frame.pushHandle(newNode(2));
    Handle overwritten = newNode(3);
    frame.setHandle(1, overwritten);
    long lookalike = overwritten.raw();
    frame.setLong(1, lookalike);
    frame.pushHandle(newNode(4));
    frame.drop(1);
    stack.push(method).setHandle(2, newNode(5));
    stack.pop();
    stack.push(method);
    scope.close();

    heap.collect();

    assertThat(nodeValues()).containsExactlyInAnyOrder(1, 2);
    assertThat(raw.getInt(frame.getReference(0), value)).isEqualTo(1);
    assertThat(raw.getInt(frame.peekReference(0), value)).isEqualTo(2);
    assertThat(frame.getLong(1)).isEqualTo(lookalike);
  }

  @Test
  void anOverflowFollowsXssAndLeavesTheStackUsable() {
    int small = depthAtOverflow(256);
    int large = depthAtOverflow(1024);

    assertThat(large).isGreaterThan(3 * small);
  }

  private int depthAtOverflow(int kilobytes) {
    start("generational", "-Xss" + kilobytes + "k");
    JvmMethod method = method("(I)V", 1, 1);

    assertThatExceptionOfType(JvmStackOverflowException.class)
        .isThrownBy(
            () -> {
              for (int i = 1; i < 1_000_000; i++) {
                stack.push(method).pushInt(i);
              }
            })
        .satisfies(
            e -> {
              assertThat(e.threadName()).isEqualTo("main");
              assertThat(e.depth()).isEqualTo(stack.depth());
            });

    int depth = stack.depth();
    assertThat(stack.usedBytes()).isLessThanOrEqualTo(kilobytes * 1024L);
    assertThat(stack.current().popInt()).isEqualTo(depth);
    stack.unwind();
    stack.current().pushInt(-1);
    assertThat(stack.push(method).getInt(0)).isEqualTo(-1);
    return depth;
  }
}
