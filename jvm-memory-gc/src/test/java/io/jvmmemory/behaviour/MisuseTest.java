package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.ForeignObjectException;
import io.jvmmemory.error.InactiveFrameException;
import io.jvmmemory.error.OperandStackException;
import io.jvmmemory.error.ReleasedHandleException;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.testkit.snapshot.HeapCamera;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.SlotKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each misuse throws its own exception, and leaves every object, root and frame as it was. */
class MisuseTest extends RuntimeFixture {
  @OnEveryCollector
  void aStaleReference(String collector) {
    start(collector, "");
    Handle object = newNode(1);
    Frame frame = stack.push(method("()V", 1, 1));
    long stale = object.raw();
    HeapObject view = heap.inspect(object);
    heap.collect();

    refuses(
        StaleReferenceException.class,
        () -> raw.getInt(stale, value),
        () -> raw.setInt(stale, value, 2),
        () -> raw.setReference(object.raw(), next, stale),
        () -> raw.identityHash(stale),
        () -> raw.allocateCopy(stale),
        () -> raw.newGlobal(stale),
        () -> scope.wrap(stale),
        () -> frame.pushReference(stale),
        () -> frame.setReference(0, stale),
        () -> view.bits(value),
        () -> heap.pathFromRoot(view));
    assertThat(view.type()).isSameAs(node);
  }

  @Test
  void whatBelongsToAnotherRuntime() {
    Handle object = newNode(1);
    Frame frame = stack.push(method("()V", 1, 1));
    try (Jvm other = Jvm.create("-Xmx2m")) {
      JvmClass foreignClass =
          other.methodArea().define(nodeDefinition().staticMethod("run", "()V", 0, 0));
      Handle foreign = other.newThread("main").openScope().allocate(foreignClass);
      GlobalHandle foreignGlobal = foreign.newGlobal();

      refuses(
          ForeignObjectException.class,
          () -> object.set(next, foreign),
          () -> scope.keep(foreign),
          () -> scope.allocateCopy(foreign),
          () -> heap.inspect(foreign),
          () -> heap.inspect(other.threads().get(0), foreign.raw()),
          () -> frame.pushHandle(foreign),
          () -> scope.resolve(foreignGlobal),
          () -> scope.allocate(foreignClass),
          () -> raw.allocateArray(foreignClass.arrayClass(), 1),
          () -> scope.mirror(foreignClass),
          () -> object.setInt(foreignClass.field("value"), 2),
          () -> stack.push(foreignClass.method("run", "()V")));
      refuses(
          StaleReferenceException.class,
          () -> raw.setInt(foreign.raw(), value, 2),
          () -> raw.setReference(object.raw(), next, foreign.raw()));
    }
  }

  @Test
  void aMockOfWhatOnlyTheRuntimeImplements(@TempDir Path directory) throws IllegalAccessException {
    String fastPaths =
        "(RawAccess|Handle|HandleScope|Atomics|References|Frame|ThreadStack|JvmThread)\\.\\w+ (Handle|JvmField|JvmMethod) .*";
    Map<String, Class<?>> outcomes =
        new EveryCall(this, directory)
            .withMocks(node, node.constantPool(), jvm.methodArea().bootLoader(), jvm.codeCache());

    assertThat(outcomes).hasSizeGreaterThan(80);
    outcomes.values().removeIf(ForeignObjectException.class::equals);
    outcomes
        .entrySet()
        .removeIf(
            each ->
                each.getValue() == ClassCastException.class && each.getKey().matches(fastPaths));
    assertThat(outcomes).isEmpty();
  }

  @Test
  void aReleasedHandleEvenWhenItsPlaceIsReused() {
    Handle object = newNode(1);
    Handle released = newNode(2);
    released.release();
    HandleScope closed = main.openScope();
    Handle orphan = closed.allocate(node);
    closed.close();
    GlobalHandle global = object.newGlobal();
    global.close();
    main.openScope().allocate(node).newGlobal();

    refuses(
        ReleasedHandleException.class,
        () -> released.setInt(value, 3),
        () -> orphan.setInt(value, 3),
        orphan::raw,
        () -> object.set(next, released),
        () -> scope.keep(orphan),
        () -> closed.allocate(node),
        () -> closed.keep(object),
        () -> scope.resolve(global));
  }

  @Test
  void aPoppedFrameEvenWhenItsPlaceIsReused() {
    JvmMethod method = method("()V", 1, 2);
    refuses(InactiveFrameException.class, stack::current, stack::pop, stack::unwind);
    Frame caller = stack.push(method);
    caller.pushInt(1);
    Frame popped = stack.push(method);
    stack.pop();
    stack.push(method).setInt(0, 2);

    refuses(
        InactiveFrameException.class,
        () -> popped.getInt(0),
        () -> popped.setInt(0, 3),
        () -> popped.pushInt(3),
        () -> popped.setPc(3),
        () -> caller.pushInt(3),
        caller::popInt);
    stack.pop();
    assertThat(caller.popInt()).isEqualTo(1);
  }

  @Test
  void aFieldOfTheWrongClassOrType() {
    JvmClass other =
        define(ClassDefinition.named("Other").field("count", "I").staticField("total", "I"));
    Handle object = newNode(1);
    Handle stranger = scope.allocate(other);
    Handle ints = newInts(1, 2);
    Handle wrongMirror = scope.mirror(node);

    refuses(
        TypeMismatchException.class,
        () -> object.setInt(other.field("count"), 2),
        () -> raw.getInt(ints.raw(), value),
        () -> object.setLong(value, 2),
        () -> object.setFloat(value, 2),
        () -> object.setInt(next, 2),
        () -> object.get(value),
        () -> object.set(next, stranger),
        () -> stranger.setInt(other.field("total"), 2),
        () -> wrongMirror.setInt(other.field("total"), 2),
        () -> ints.setLong(0, 3),
        () -> ints.set(0, object),
        () -> object.setInt(0, 2),
        object::length);
  }

  @ParameterizedTest
  @CsvSource({"Z, -1, 2", "B, -129, 128", "C, -1, 65536", "S, -32769, 32768"})
  void aValueThatDoesNotFit(String descriptor, int below, int above) {
    JvmClass box = define(ClassDefinition.named("Box").field("content", descriptor));
    Handle object = scope.allocate(box);
    Handle array = newArray("[" + descriptor, 1);

    refuses(
        IllegalArgumentException.class,
        () -> object.setInt(box.field("content"), below),
        () -> object.setInt(box.field("content"), above),
        () -> array.setInt(0, below),
        () -> array.setInt(0, above));
  }

  @Test
  void whatCannotBeAllocated() {
    JvmClass ints = load("[I");

    refuses(NegativeArraySizeException.class, () -> scope.allocateArray(ints, -1));
    refuses(
        IllegalArgumentException.class,
        () -> scope.allocate(ints),
        () -> scope.allocateArray(node, 1));
  }

  @Test
  void aNullReference() {
    refuses(
        NullPointerException.class,
        () -> raw.getInt(RawAccess.NULL, value),
        () -> raw.length(RawAccess.NULL),
        () -> raw.allocateCopy(RawAccess.NULL),
        () -> scope.wrap(RawAccess.NULL));
  }

  @Test
  void aNullArgument() {
    Handle object = newNode(1);
    ClassDefinition definition = ClassDefinition.named("Late").nativeMethod("run", "()V");

    for (ThrowingCallable call :
        List.<ThrowingCallable>of(
            () -> object.getInt(null),
            () -> raw.setReference(object.raw(), null, RawAccess.NULL),
            () -> scope.allocate(null),
            () -> scope.keep(null),
            () -> stack.push(null),
            () -> heap.inspect(null),
            () -> definition.field(null),
            () -> definition.field("count", null),
            () -> definition.nativeMethod(null, "()V"),
            () -> definition.catching(null))) {
      List<Object> before = state();
      assertThatThrownBy(call).isInstanceOf(NullPointerException.class);
      assertThat(state()).isEqualTo(before);
    }
    assertThat(define(definition).declaredMethods()).hasSize(1);
  }

  @Test
  void aBadIndex() {
    Handle ints = newInts(1, 2, 3);
    Handle nodes = newArray("[LNode;", 1);
    Frame frame = stack.push(method("()V", 2, 2));

    refuses(
        ArrayIndexOutOfBoundsException.class,
        () -> ints.setInt(-1, 9),
        () -> ints.setInt(3, 9),
        () -> ints.getInt(Integer.MAX_VALUE),
        () -> nodes.set(1, null),
        () -> nodes.get(Integer.MIN_VALUE),
        () -> ints.copyElements(0, ints, 1, 3),
        () -> ints.copyElements(-1, ints, 0, 1),
        () -> ints.copyElements(0, ints, 1, -1),
        () -> ints.copyElements(1, ints, 2, Integer.MAX_VALUE),
        () -> ints.copyElements(4, ints, 0, 0));
    refuses(
        IndexOutOfBoundsException.class,
        () -> frame.setInt(2, 9),
        () -> frame.getInt(-1),
        () -> frame.setLong(1, 9));
  }

  @Test
  void aWrongArrayStore() {
    Handle nodes = newArray("[LNode;", 2);
    Handle ints = newInts(1, 2);
    Handle floats = newArray("[F", 2);
    Handle mixed = newArray("[" + OBJECT, 2);
    mixed.set(0, newNode(1));
    mixed.set(1, ints);

    refuses(
        ArrayStoreException.class,
        () -> nodes.set(0, ints),
        () -> raw.setReference(nodes.raw(), 0, nodes.raw()),
        () -> mixed.copyElements(0, nodes, 0, 2),
        () -> ints.copyElements(0, floats, 0, 2),
        () -> ints.copyElements(0, mixed, 0, 2));
  }

  @Test
  void halfOfALong() {
    JvmMethod takesInt = method("(I)V", 1, 0);
    Frame frame = stack.push(method("()V", 5, 6));
    frame.setLong(0, 1);
    frame.setLong(2, 2);
    frame.setInt(3, 3);
    frame.pushLong(4);

    refuses(
        TypeMismatchException.class,
        () -> frame.getInt(0),
        () -> frame.getInt(1),
        () -> frame.getLong(1),
        () -> frame.getDouble(0),
        () -> frame.getLong(2),
        () -> frame.getInt(4),
        frame::popInt,
        frame::popDouble,
        frame::popReference,
        frame::swap,
        () -> frame.drop(1),
        () -> frame.duplicate(1, 0),
        () -> stack.push(takesInt));
    frame.pushInt(5);
    refuses(
        TypeMismatchException.class,
        frame::popLong,
        () -> frame.drop(2),
        () -> frame.duplicate(1, 1),
        () -> frame.duplicate(2, 0));
    assertThat(frame.popInt()).isEqualTo(5);
    assertThat(frame.popLong()).isEqualTo(4);
  }

  @Test
  void anOperandOverflowOrUnderflow() {
    JvmMethod takesThree = method("(III)V", 3, 0);
    Frame frame = stack.push(method("()I", 0, 2));
    refuses(
        OperandStackException.class,
        frame::popInt,
        frame::popHandle,
        () -> frame.drop(1),
        frame::swap,
        stack::pop);
    frame.pushInt(1);
    refuses(OperandStackException.class, () -> frame.pushLong(2), () -> stack.push(takesThree));
    frame.pushInt(2);
    refuses(
        OperandStackException.class,
        () -> frame.pushInt(3),
        () -> frame.pushHandle(null),
        () -> frame.duplicate(1, 0));
    assertThat(List.of(frame.popInt(), frame.popInt())).containsExactly(2, 1);
  }

  @Test
  void aResultThatHasNoRoomOrTheWrongKind() {
    JvmMethod returnsLong = method("()J", 0, 2);
    stack.push(method("()V", 0, 1));
    Frame callee = stack.push(returnsLong);
    callee.pushDouble(1);
    refuses(TypeMismatchException.class, stack::pop);
    callee.drop(2);
    callee.pushLong(1);

    refuses(OperandStackException.class, stack::pop);
  }

  private void refuses(Class<? extends RuntimeException> expected, ThrowingCallable... calls) {
    List<Object> before = state();
    for (int i = 0; i < calls.length; i++) {
      assertThatThrownBy(calls[i], "call %d", i).isInstanceOf(expected).message().isNotBlank();
      assertThat(state()).as("after call %d", i).isEqualTo(before);
    }
  }

  private List<Object> state() {
    HeapSnapshot snapshot = new HeapCamera(heap).take();
    List<Object> state =
        new ArrayList<>(List.of(snapshot.roots(), snapshot.usage(), heap.statistics()));
    for (ObjectSnapshot object : snapshot.objects()) {
      state.add(object.toString());
      IntStream.range(0, object.slotCount()).forEach(slot -> state.add(object.value(slot)));
    }
    for (Frame frame : stack.frames()) {
      state.add(frame.pc());
      state.add(IntStream.range(0, frame.operandCount()).mapToObj(frame::operandKind).toList());
      for (int i = 0; i < frame.method().maxLocals(); i++) {
        SlotKind kind = frame.localKind(i);
        state.add(kind);
        state.add(
            kind == SlotKind.INT ? frame.getInt(i) : kind == SlotKind.LONG ? frame.getLong(i) : 0);
      }
    }
    return state;
  }
}
