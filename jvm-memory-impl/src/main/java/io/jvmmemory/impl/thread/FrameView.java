package io.jvmmemory.impl.thread;

import static com.google.common.base.Preconditions.checkArgument;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.InactiveFrameException;
import io.jvmmemory.error.OperandStackException;
import io.jvmmemory.impl.classes.RuntimeMethod;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.SlotKind;
import org.jspecify.annotations.Nullable;

/**
 * A view of one frame of a {@link RuntimeStack}. It is recognised by its serial number, so it
 * cannot be mistaken for a later frame at the same depth. It never passes {@code this} on, so that
 * the host's escape analysis can dissolve it.
 */
final class FrameView implements Frame {
  private final RuntimeStack stack;
  private final int frame;
  private final long serial;
  private final int base;
  private final RuntimeMethod method;

  FrameView(RuntimeStack stack, int frame, long serial, int base, RuntimeMethod method) {
    this.stack = stack;
    this.frame = frame;
    this.serial = serial;
    this.base = base;
    this.method = method;
  }

  @Override
  public JvmMethod method() {
    return method;
  }

  @Override
  public int pc() {
    checkOnStack();
    return stack.pc(frame);
  }

  @Override
  public void setPc(int pc) {
    checkOnStack();
    checkArgument(pc >= 0, "A PC cannot be negative: %s", pc);
    stack.setPc(frame, pc);
  }

  @Override
  public int returnAddress() {
    checkOnStack();
    return stack.returnAddress(frame);
  }

  @Override
  public SlotKind localKind(int index) {
    int at = local(index, 1);
    int kind = Slots.kindOf(stack.slots[at]);
    // A store leaves the other half of a long or double in place, but spoiled.
    boolean spoiled =
        kind == Slots.SECOND_HALF
            ? !Slots.isPair(stack.slots, at - 1)
            : Slots.isFirstHalf(kind) && !Slots.isPair(stack.slots, at);
    return spoiled ? SlotKind.UNSET : Slots.kind(kind);
  }

  @Override
  public int getInt(int index) {
    return getWord(index, Slots.INT);
  }

  @Override
  public void setInt(int index, int value) {
    stack.slots[local(index, 1)] = Slots.of(Slots.INT, value);
  }

  @Override
  public long getLong(int index) {
    return Slots.readPair(stack.slots, local(index, 2), Slots.LONG);
  }

  @Override
  public void setLong(int index, long value) {
    Slots.writePair(stack.slots, local(index, 2), Slots.LONG, value);
  }

  @Override
  public float getFloat(int index) {
    return Float.intBitsToFloat(getWord(index, Slots.FLOAT));
  }

  @Override
  public void setFloat(int index, float value) {
    stack.slots[local(index, 1)] = Slots.of(Slots.FLOAT, Float.floatToRawIntBits(value));
  }

  @Override
  public double getDouble(int index) {
    return Double.longBitsToDouble(Slots.readPair(stack.slots, local(index, 2), Slots.DOUBLE));
  }

  @Override
  public void setDouble(int index, double value) {
    Slots.writePair(stack.slots, local(index, 2), Slots.DOUBLE, Double.doubleToRawLongBits(value));
  }

  @Override
  public long getReference(int index) {
    return stack.access.nullableReference(getWord(index, Slots.REFERENCE));
  }

  @Override
  public void setReference(int index, long value) {
    stack.slots[local(index, 1)] = Slots.of(Slots.REFERENCE, stack.access.nullableAddress(value));
  }

  @Override
  public @Nullable Handle getHandle(int index) {
    return stack.scopes.handleTo(getReference(index));
  }

  @Override
  public void setHandle(int index, @Nullable Handle value) {
    setReference(index, stack.scopes.referenceOf(value));
  }

  @Override
  public void pushInt(int value) {
    pushWord(Slots.INT, value);
  }

  @Override
  public int popInt() {
    return popWord(Slots.INT);
  }

  @Override
  public void pushLong(long value) {
    pushPair(Slots.LONG, value);
  }

  @Override
  public long popLong() {
    return popPair(Slots.LONG);
  }

  @Override
  public void pushFloat(float value) {
    pushWord(Slots.FLOAT, Float.floatToRawIntBits(value));
  }

  @Override
  public float popFloat() {
    return Float.intBitsToFloat(popWord(Slots.FLOAT));
  }

  @Override
  public void pushDouble(double value) {
    pushPair(Slots.DOUBLE, Double.doubleToRawLongBits(value));
  }

  @Override
  public double popDouble() {
    return Double.longBitsToDouble(popPair(Slots.DOUBLE));
  }

  @Override
  public void pushReference(long value) {
    pushWord(Slots.REFERENCE, stack.access.nullableAddress(value));
  }

  @Override
  public long popReference() {
    return stack.access.nullableReference(popWord(Slots.REFERENCE));
  }

  @Override
  public void pushHandle(@Nullable Handle value) {
    pushReference(stack.scopes.referenceOf(value));
  }

  @Override
  public @Nullable Handle popHandle() {
    int at = topOperands(1);
    Handle handle = stack.scopes.handleTo(peekReference(0));
    stack.top = at;
    return handle;
  }

  @Override
  public int operandCount() {
    checkOnStack();
    return stack.operandEnd(frame) - operandBase();
  }

  @Override
  public SlotKind operandKind(int depth) {
    return Slots.kind(Slots.kindOf(operand(depth)));
  }

  @Override
  public long peekReference(int depth) {
    return stack.access.nullableReference(Slots.read(operand(depth), Slots.REFERENCE));
  }

  @Override
  public void drop(int slots) {
    stack.top = wholeValues(slots);
  }

  @Override
  public void duplicate(int slots, int under) {
    checkArgument(under >= 0, "Cannot copy under %s slots", under);
    int source = wholeValues(slots);
    int destination = wholeValues(slots + under);
    int end = room(slots);
    long[] all = stack.slots;
    for (int at = end - 1; at >= destination; at--) {
      all[at + slots] = all[at];
    }
    for (int i = 0; i < slots; i++) {
      all[destination + i] = all[source + slots + i];
    }
    stack.top = end + slots;
  }

  @Override
  public void swap() {
    int upper = wholeValues(1);
    int lower = wholeValues(2);
    long slot = stack.slots[upper];
    stack.slots[upper] = stack.slots[lower];
    stack.slots[lower] = slot;
  }

  @Override
  public String toString() {
    return "frame " + frame + ": " + method;
  }

  private int getWord(int index, int kind) {
    return Slots.read(stack.slots[local(index, 1)], kind);
  }

  private void pushWord(int kind, int value) {
    int at = room(1);
    stack.slots[at] = Slots.of(kind, value);
    stack.top = at + 1;
  }

  private int popWord(int kind) {
    int at = topOperands(1);
    int value = Slots.read(stack.slots[at], kind);
    stack.top = at;
    return value;
  }

  private void pushPair(int kind, long value) {
    int at = room(2);
    Slots.writePair(stack.slots, at, kind, value);
    stack.top = at + 2;
  }

  private long popPair(int kind) {
    int at = topOperands(2);
    long value = Slots.readPair(stack.slots, at, kind);
    stack.top = at;
    return value;
  }

  /** Returns where a local variable of {@code width} slots is. */
  private int local(int index, int width) {
    checkOnStack();
    if (index < 0 || index > method.maxLocals() - width) {
      throw noSuchLocal(method, index, width);
    }
    return base + index;
  }

  private long operand(int depth) {
    int count = operandCount();
    if (depth < 0 || depth >= count) {
      throw underflow(method, count, depth + 1);
    }
    return stack.slots[operandBase() + count - 1 - depth];
  }

  /** Returns where {@code count} more operand slots would start. */
  private int room(int count) {
    checkCurrent();
    if (count > operandBase() + method.maxStack() - stack.top) {
      throw overflow(method);
    }
    return stack.top;
  }

  /** Returns where the top {@code count} operand slots start. */
  private int topOperands(int count) {
    checkCurrent();
    if (count < 0 || count > stack.top - operandBase()) {
      throw underflow(method, stack.top - operandBase(), count);
    }
    return stack.top - count;
  }

  /** As {@link #topOperands}, but those slots must not start in the middle of a value. */
  private int wholeValues(int count) {
    int at = topOperands(count);
    if (count > 0) {
      Slots.checkStartsValue(stack.slots[at]);
    }
    return at;
  }

  private int operandBase() {
    return base + method.maxLocals();
  }

  private void checkOnStack() {
    if (stack.activeSerial != serial) {
      stack.checkOnStack(frame, serial, method);
    }
  }

  private void checkCurrent() {
    if (stack.activeSerial != serial) {
      stack.checkOnStack(frame, serial, method);
      throw new InactiveFrameException(
          "The operands of " + method + " cannot change until its callee returns");
    }
  }

  private static IndexOutOfBoundsException noSuchLocal(RuntimeMethod method, int index, int width) {
    return new IndexOutOfBoundsException(
        method
            + " has "
            + method.maxLocals()
            + " locals, so none of "
            + width
            + " slots at index "
            + index);
  }

  private static OperandStackException overflow(RuntimeMethod method) {
    return new OperandStackException(
        "Operand stack overflow: " + method + " has room for " + method.maxStack() + " slots");
  }

  private static OperandStackException underflow(RuntimeMethod method, int count, int needed) {
    return new OperandStackException(
        "Operand stack underflow: " + method + " has " + count + " slots on it, not " + needed);
  }
}
