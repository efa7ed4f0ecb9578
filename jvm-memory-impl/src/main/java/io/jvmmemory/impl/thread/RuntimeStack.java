package io.jvmmemory.impl.thread;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.InactiveFrameException;
import io.jvmmemory.error.JvmStackOverflowException;
import io.jvmmemory.error.OperandStackException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeMethod;
import io.jvmmemory.impl.roots.RootSource;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.ThreadStack;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The frames of one thread. All their slots lie in one array, where a frame's locals start at its
 * caller's outgoing operands and its own operands follow. Every slot below {@link #top} is in use.
 */
final class RuntimeStack implements ThreadStack, RootSource {
  // HotSpot's interpreter on x64 spends 11 words on a frame and one on a slot, and keeps the end of
  // a
  // stack for its guard zones. With these a 1 MB stack holds as many minimal frames as a real one.
  private static final int FRAME_BYTES = 88;
  private static final int SLOT_BYTES = 8;
  private static final int GUARD_BYTES = 102 << 10;

  // What is recorded for each frame.
  private static final int SERIAL = 0;
  private static final int BASE = 1;
  private static final int PC = 2;
  private static final int RETURN_ADDRESS = 3;
  private static final int RECORD_SIZE = 4;

  private static final long NO_FRAME = 0;
  private static final long NO_TAG = -1;

  final ThreadAccess access;
  final Scopes scopes;
  private final String threadName;
  private final long usableBytes;

  long[] slots = {};
  int top;

  /** The serial number of the current frame, unless there is none or the thread is suspended. */
  long activeSerial = NO_FRAME;

  /** The runtime's tag, unless the thread is suspended. */
  private long activeTag = NO_TAG;

  private long[] records = {};
  private RuntimeMethod[] methods = {};
  private int depth;
  private long lastSerial;

  RuntimeStack(String threadName, ThreadAccess access, Scopes scopes, long stackBytes) {
    this.threadName = threadName;
    this.access = access;
    this.scopes = scopes;
    usableBytes = stackBytes - GUARD_BYTES;
  }

  @Override
  public Frame push(JvmMethod method) {
    return push(method, depth == 0 ? -1 : pc(depth - 1));
  }

  // Small, so that it is inlined and the view need not be allocated.
  @Override
  public Frame push(JvmMethod method, int returnAddress) {
    RuntimeMethod callee = (RuntimeMethod) method;
    int base = pushRecord(callee, returnAddress);
    return new FrameView(this, depth - 1, activeSerial, base, callee);
  }

  private int pushRecord(RuntimeMethod method, int returnAddress) {
    if (method.tag() != activeTag) {
      access.checkActive();
      throw access.threads.core.classes().notOwn(method.owner());
    }
    byte[] arguments = method.argumentKinds();
    int frame = depth;
    int base = frame == 0 ? 0 : checkOperands(frame - 1, arguments, "argument", method);
    int operands = base + method.maxLocals();
    int limit = operands + method.maxStack();
    if (bytesOf(frame + 1, limit) > usableBytes) {
      throw new JvmStackOverflowException(threadName, frame);
    }
    if (limit > slots.length || frame == methods.length) {
      grow(limit);
    }
    if (frame == 0) {
      for (int i = 0; i < arguments.length; i++) {
        slots[i] = Slots.of(arguments[i], 0);
      }
    }
    for (int at = base + arguments.length; at < operands; at++) {
      slots[at] = Slots.of(Slots.UNSET, 0);
    }
    // The test spares the host's own write barrier in loops and recursion.
    if (methods[frame] != method) {
      methods[frame] = method;
    }
    int record = frame * RECORD_SIZE;
    activeSerial = ++lastSerial;
    records[record + SERIAL] = activeSerial;
    records[record + BASE] = base;
    records[record + PC] = 0;
    records[record + RETURN_ADDRESS] = frame == 0 ? -1 : returnAddress;
    top = operands;
    depth = frame + 1;
    return base;
  }

  @Override
  public void pop() {
    int frame = currentIndex();
    byte[] result = methods[frame].resultKinds();
    int from = checkOperands(frame, result, "result", methods[frame]);
    int base = base(frame);
    if (frame > 0) {
      if (base + result.length > operandBase(frame - 1) + methods[frame - 1].maxStack()) {
        throw new OperandStackException(
            "The operand stack of "
                + methods[frame - 1]
                + " has no room for the result of "
                + methods[frame]);
      }
      for (int i = 0; i < result.length; i++) {
        slots[base + i] = slots[from + i];
      }
      setPc(frame - 1, returnAddress(frame));
      base += result.length;
    }
    popRecord(frame, base);
  }

  @Override
  public void unwind() {
    int frame = currentIndex();
    popRecord(frame, base(frame));
  }

  private void popRecord(int frame, int newTop) {
    top = newTop;
    depth = frame;
    activeSerial = currentSerial();
  }

  /**
   * Checks that the operands of the current {@code frame} end in these kinds, and returns where
   * those start.
   */
  private int checkOperands(int frame, byte[] kinds, String role, RuntimeMethod method) {
    int first = top - kinds.length;
    if (first < operandBase(frame)) {
      throw tooFewOperands(frame, kinds.length, role, method);
    }
    for (int i = 0; i < kinds.length; i++) {
      if (Slots.kindOf(slots[first + i]) != kinds[i]) {
        throw wrongOperand(slots[first + i], kinds[i], role + " slot " + i, method);
      }
    }
    return first;
  }

  private OperandStackException tooFewOperands(
      int frame, int needed, String role, RuntimeMethod method) {
    return new OperandStackException(
        method
            + " needs "
            + needed
            + " "
            + role
            + " slots, but the operand stack has "
            + (top - operandBase(frame)));
  }

  private static TypeMismatchException wrongOperand(
      long slot, int kind, String role, RuntimeMethod method) {
    return new TypeMismatchException(
        "The "
            + role
            + " of "
            + method
            + " must be "
            + Slots.describe(kind)
            + ", not "
            + Slots.describe(Slots.kindOf(slot)));
  }

  private void grow(int limit) {
    if (limit > slots.length) {
      slots = Arrays.copyOf(slots, Math.max(64, limit + limit / 2));
    }
    if (depth == methods.length) {
      methods = Arrays.copyOf(methods, Math.max(16, depth + depth / 2));
      records = Arrays.copyOf(records, methods.length * RECORD_SIZE);
    }
  }

  @Override
  public Frame current() {
    return view(currentIndex());
  }

  @Override
  public List<Frame> frames() {
    access.checkActive();
    return IntStream.range(0, depth).mapToObj(above -> view(depth - 1 - above)).toList();
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public long usedBytes() {
    return bytesOf(depth, top);
  }

  private static long bytesOf(int frames, int slotCount) {
    return (long) frames * FRAME_BYTES + (long) slotCount * SLOT_BYTES;
  }

  private Frame view(int frame) {
    return new FrameView(this, frame, serial(frame), base(frame), methods[frame]);
  }

  private int currentIndex() {
    if (activeSerial == NO_FRAME) {
      access.checkActive();
      throw new InactiveFrameException("The stack of thread \"" + threadName + "\" is empty");
    }
    return depth - 1;
  }

  void setActive(boolean active) {
    activeTag = active ? access.threads.core.classes().tag() : NO_TAG;
    activeSerial = active ? currentSerial() : NO_FRAME;
  }

  /** Throws unless the frame that had this index and serial number is still on the stack. */
  void checkOnStack(int frame, long serial, RuntimeMethod method) {
    access.checkActive();
    if (frame >= depth || serial(frame) != serial) {
      throw new InactiveFrameException("The frame of " + method + " has been popped");
    }
  }

  private long currentSerial() {
    return depth == 0 ? NO_FRAME : serial(depth - 1);
  }

  private long serial(int frame) {
    return records[frame * RECORD_SIZE + SERIAL];
  }

  private int base(int frame) {
    return (int) records[frame * RECORD_SIZE + BASE];
  }

  private int operandBase(int frame) {
    return base(frame) + methods[frame].maxLocals();
  }

  /** Returns the end of a frame's operands; in a caller, without the arguments that it passed. */
  int operandEnd(int frame) {
    return frame == depth - 1 ? top : base(frame + 1);
  }

  int pc(int frame) {
    return (int) records[frame * RECORD_SIZE + PC];
  }

  void setPc(int frame, int pc) {
    records[frame * RECORD_SIZE + PC] = pc;
  }

  int returnAddress(int frame) {
    return (int) records[frame * RECORD_SIZE + RETURN_ADDRESS];
  }

  void forEachClass(Consumer<RuntimeClass> visitor) {
    for (int frame = 0; frame < depth; frame++) {
      visitor.accept(methods[frame].owner());
    }
  }

  @Override
  public void update(int lowest, IntUnaryOperator newValue) {
    for (int at = 0; at < top; at++) {
      int object = objectAt(at);
      if (object != 0 && object >= lowest) {
        slots[at] = Slots.of(Slots.REFERENCE, newValue.applyAsInt(object));
      }
    }
  }

  @Override
  public void describe(Sink sink) {
    for (int frame = depth - 1; frame >= 0; frame--) {
      for (int at = base(frame); at < operandEnd(frame); at++) {
        if (objectAt(at) != 0) {
          sink.accept(Root.Kind.FRAME, slotName(frame, at), objectAt(at));
        }
      }
    }
  }

  private Supplier<String> slotName(int frame, int at) {
    return () ->
        (at < operandBase(frame)
                ? "local " + (at - base(frame))
                : "operand " + (at - operandBase(frame)))
            + " of "
            + methods[frame]
            + " in thread \""
            + threadName
            + "\"";
  }

  private int objectAt(int at) {
    return Slots.kindOf(slots[at]) == Slots.REFERENCE ? (int) slots[at] : 0;
  }
}
