package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ExceptionHandler;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.error.InactiveFrameException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.JvmStackOverflowException;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.error.OperandStackException;
import io.jvmmemory.error.ReleasedHandleException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.SlotKind;
import io.jvmmemory.thread.ThreadStack;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Throws, native frames, return addresses, and the sizes of stacks. */
class StacksTest {
  private final List<Jvm> runtimes = new ArrayList<>();
  private Jvm jvm;
  private JvmClass owner;
  private JvmThread thread;
  private ThreadStack stack;
  private HandleScope scope;

  @AfterEach
  void close() {
    runtimes.forEach(Jvm::close);
  }

  private void start(String collector, String flags) {
    jvm = Jvm.builder().collector(collector).flags("-Xmx2m " + flags).build();
    runtimes.add(jvm);
    jvm.methodArea().define(ClassDefinition.named("Failure"));
    jvm.methodArea().define(ClassDefinition.named("Overdrawn").extending("Failure"));
    jvm.methodArea().define(ClassDefinition.named("Other"));
    owner =
        jvm.methodArea()
            .define(
                ClassDefinition.named("Code")
                    .staticMethod("plain", "()V", 3, 3)
                    .staticMethod("guarded", "()V", 1, 2)
                    .catching(new ExceptionHandler(0, 10, 90, "NeverLoaded"))
                    .catching(new ExceptionHandler(2, 6, 20, "Overdrawn"))
                    .catching(new ExceptionHandler(0, 10, 30, "Failure"))
                    .catching(new ExceptionHandler(0, 12, 40, null))
                    .staticMethod("callback", "(J)J", 2, 2)
                    .nativeMethod("wrap", "(Ljava/lang/Object;)Ljava/lang/Object;")
                    .nativeMethod("spin", "()V")
                    .abstractMethod("missing", "()V"));
    thread = jvm.newThread("main");
    stack = thread.stack();
    scope = thread.openScope();
  }

  private void start(String flags) {
    start("generational", flags);
  }

  private Frame push(String name) {
    return stack.push(
        owner.declaredMethods().stream()
            .filter(method -> method.name().equals(name))
            .findFirst()
            .orElseThrow());
  }

  private Handle allocate(String className) {
    return scope.allocate(jvm.methodArea().load(className));
  }

  @ParameterizedTest
  @CsvSource({
    "Overdrawn,2,20",
    "Overdrawn,5,20",
    "Overdrawn,6,30",
    "Overdrawn,1,30",
    "Failure,3,30",
    "Other,3,40",
    "Failure,10,40"
  })
  void throwTakesTheFirstHandlerThatCoversThePcAndMatches(String thrown, int pc, int handler) {
    start("");
    Frame guarded = push("guarded");
    guarded.setInt(0, 7);
    guarded.pushLong(1);
    guarded.setPc(pc);
    Frame callee = stack.push(owner.method("plain", "()V"), pc + 3);
    Handle exception = allocate(thrown);

    assertThat(stack.throwException(exception)).isTrue();

    assertThat(guarded.pc()).isEqualTo(handler);
    assertThat(guarded.getInt(0)).isEqualTo(7);
    assertThat(guarded.operandCount()).isEqualTo(1);
    assertThat(exception.isSameObject(guarded.popHandle())).isTrue();
    assertThatThrownBy(callee::pc).isInstanceOf(InactiveFrameException.class);
  }

  @Test
  void uncaughtThrowEmptiesTheStack() {
    start("");
    push("guarded").setPc(12);
    push("plain");
    assertThat(stack.throwException(allocate("Failure"))).isFalse();
    assertThat(stack.depth()).isZero();
  }

  @Test
  void handlerDoesNotCatchAClassOfTheSameNameFromAnotherLoader() {
    start("");
    JvmClassLoader loader = jvm.methodArea().newLoader("plugin", jvm.methodArea().bootLoader());
    Handle impostor = scope.allocate(loader.define(ClassDefinition.named("Failure")));
    Frame guarded = push("guarded");
    stack.throwException(impostor);
    assertThat(guarded.pc()).isEqualTo(40);
  }

  @Test
  void throwStopsAtANativeFrameWhichMayThrowAgain() {
    start("");
    Frame guarded = push("guarded");
    Frame spin = push("spin");
    push("plain");
    Handle exception = allocate("Failure");

    assertThat(stack.throwException(exception)).isFalse();
    assertThat(stack.current().method()).isEqualTo(spin.method());

    stack.unwind();
    assertThat(stack.throwException(exception)).isTrue();
    assertThat(guarded.pc()).isEqualTo(30);
  }

  @OnEveryCollector
  void nativeFrameInterleavesAndOwnsItsLocalReferences(String collector) {
    start(collector, "");
    Frame caller = push("plain");
    Handle argument = allocate("Other");
    caller.pushHandle(argument);

    Frame wrap = push("wrap");
    Handle box = wrap.localReferences().allocateArray(jvm.methodArea().load("[LOther;"), 1);
    box.set(0, wrap.getHandle(0));
    Handle temporary = wrap.localReferences().allocate(jvm.methodArea().load("Other"));
    GlobalHandle watch = temporary.newWeakGlobal();
    wrap.pushLong(20);
    Frame callback = push("callback");
    callback.pushLong(callback.getLong(0) + 1);
    jvm.heap().collect();
    stack.pop();

    assertThat(wrap.popLong()).isEqualTo(21);
    assertThat(watch.isCleared()).isFalse();
    assertThat(wrap.pc()).isEqualTo(Frame.UNDEFINED_PC);
    assertThatThrownBy(() -> wrap.setPc(1)).hasMessageContaining("undefined in native method");
    assertThat(stack.nativeBytes()).isPositive();

    wrap.pushHandle(box);
    stack.pop();
    jvm.heap().collect();

    assertThat(watch.isCleared()).isTrue();
    assertThatThrownBy(box::length).isInstanceOf(ReleasedHandleException.class);
    assertThat(argument.isSameObject(caller.popHandle().get(0))).isTrue();
    assertThat(stack.nativeBytes()).isZero();
    assertThatThrownBy(caller::localReferences).hasMessageContaining("not native");
  }

  @Test
  void abstractMethodCannotBeInvoked() {
    start("");
    assertThatExceptionOfType(LinkageException.class)
        .isThrownBy(() -> push("missing"))
        .matches(e -> e.kind() == AbstractMethodError.class);
    assertThat(stack.depth()).isZero();
  }

  @Test
  void returnAddressIsNeitherAnIntNorARoot() {
    start("");
    Frame frame = push("plain");
    Handle garbage = allocate("Other");
    int looksLikeAReference = (int) (garbage.address() / Integer.BYTES);
    garbage.release();
    frame.pushReturnAddress(looksLikeAReference);
    frame.popToLocal(1);

    assertThat(jvm.heap().collect().survivors()).isZero();
    assertThat(frame.localKind(1)).isEqualTo(SlotKind.RETURN_ADDRESS);
    assertThat(frame.getReturnAddress(1)).isEqualTo(looksLikeAReference);
    assertThatThrownBy(() -> frame.getInt(1)).isInstanceOf(TypeMismatchException.class);
  }

  @Test
  void popToLocalMovesBothHalvesOrNothing() {
    start("");
    Frame frame = push("plain");
    frame.pushDouble(-0.375);
    assertThatThrownBy(() -> frame.popToLocal(2)).isInstanceOf(IndexOutOfBoundsException.class);
    frame.popToLocal(1);
    assertThat(frame.getDouble(1)).isEqualTo(-0.375);
    assertThat(frame.operandCount()).isZero();
  }

  @Test
  void topStandsForWhicheverFrameIsCurrent() {
    start("");
    Frame top = stack.top();
    push("plain");
    top.pushLong(5);
    push("callback");
    top.pushLong(top.getLong(0) * 2);
    assertThatThrownBy(() -> top.pushInt(1)).isInstanceOf(OperandStackException.class);
    stack.pop();
    assertThat(top.popLong()).isEqualTo(10);
    stack.pop();

    assertThatThrownBy(() -> top.pushInt(1)).isInstanceOf(InactiveFrameException.class);
    assertThatThrownBy(top::popInt).isInstanceOf(InactiveFrameException.class);
    assertThatThrownBy(() -> top.getInt(0)).isInstanceOf(InactiveFrameException.class);
  }

  private <T extends RuntimeException> T fill(String method, Class<T> failure) {
    return assertThatExceptionOfType(failure)
        .isThrownBy(
            () -> {
              for (int i = 0; i < 1_000_000; i++) {
                push(method);
              }
            })
        .actual();
  }

  private void empty() {
    while (stack.depth() > 0) {
      stack.unwind();
    }
  }

  @Test
  void nativeStackOfItsOwnOverflowsApartFromTheJavaStack() {
    start("-XX:NativeStackSize=10k");
    fill("spin", JvmStackOverflowException.class);
    assertThat(stack.nativeBytes()).isEqualTo(10 << 10);
    assertThat(push("plain").method().name()).isEqualTo("plain");
  }

  @Test
  void nativeFramesShareTheJavaStackByDefaultAndGiveItBack() {
    start("-Xss256k");
    int javaFrames = fill("plain", JvmStackOverflowException.class).depth();
    empty();
    fill("spin", JvmStackOverflowException.class);
    assertThat(stack.usedBytes() + stack.nativeBytes()).isBetween(150L << 10, 154L << 10);
    empty();
    assertThat(fill("plain", JvmStackOverflowException.class).depth()).isEqualTo(javaFrames);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "spin"})
  void growableStacksShareOneBudget(String method) {
    start("-Xss256k -XX:+GrowableStacks -XX:MaxStackMemory=2m");
    assertThat(fill(method, JvmOutOfMemoryException.class).area())
        .isEqualTo(JvmOutOfMemoryException.Area.STACKS);
    int depth = stack.depth();
    assertThat(stack.usedBytes() + stack.nativeBytes()).isBetween((2L << 20) - 4096, 2L << 20);
    assertThatThrownBy(() -> jvm.newThread("late")).isInstanceOf(JvmOutOfMemoryException.class);

    empty();
    stack = jvm.newThread("second").stack();
    fill(method, JvmOutOfMemoryException.class);
    assertThat(stack.depth()).isBetween(depth * 98 / 100, depth);
  }

  @Test
  void fixedStacksLimitTheNumberOfThreads() {
    start("-Xss1m -XX:MaxStackMemory=3m");
    jvm.newThread("second");
    JvmThread third = jvm.newThread("third");
    assertThatThrownBy(() -> jvm.newThread("fourth"))
        .isInstanceOf(JvmOutOfMemoryException.class)
        .hasMessage(
            "unable to create native thread: possibly out of memory or process/resource limits reached");
    third.close();
    jvm.newThread("fourth");
    assertThat(jvm.threads())
        .extracting(JvmThread::name)
        .containsExactly("main", "second", "fourth");
  }
}
