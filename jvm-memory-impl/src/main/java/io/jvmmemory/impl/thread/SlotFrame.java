package io.jvmmemory.impl.thread;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.SlotKind;
import org.jspecify.annotations.Nullable;

/**
 * The operations of a frame, on the slots of a {@link RuntimeStack}. Subclasses say which frame it
 * is. No method passes {@code this} on, so that the host's escape analysis can dissolve a view.
 */
abstract sealed class SlotFrame implements Frame permits FrameView, TopFrame {
  final RuntimeStack stack;

  SlotFrame(RuntimeStack stack) {
    this.stack = stack;
  }

  /** Returns this frame's position from the bottom of the stack, or throws if it is not on it. */
  abstract int index();

  /** Returns where a local variable of {@code width} slots is. */
  abstract int local(int index, int width);

  /** Returns where an operand of {@code width} slots is that has {@code depth} slots above it. */
  abstract int operand(int depth, int width);

  /** Throws if another frame is the current one. */
  abstract void checkCurrent();

  @Override
  public int pc() {
    int frame = index();
    return stack.method(frame).isNative() ? UNDEFINED_PC : stack.pc(frame);
  }

  @Override
  public void setPc(int pc) {
    int frame = index();
    checkArgument(pc >= 0, "A PC cannot be negative: %s", pc);
    checkState(
        !stack.method(frame).isNative(),
        "The PC is undefined in native method %s",
        stack.method(frame));
    stack.setPc(frame, pc);
  }

  @Override
  public int returnAddress() {
    return stack.returnAddress(index());
  }

  @Override
  public HandleScope localReferences() {
    return stack.localReferences(index());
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
  public int getReturnAddress(int index) {
    return getWord(index, Slots.RETURN_ADDRESS);
  }

  @Override
  public void pushReturnAddress(int pc) {
    checkArgument(pc >= 0, "A PC cannot be negative: %s", pc);
    pushWord(Slots.RETURN_ADDRESS, pc);
  }

  @Override
  public void popToLocal(int index) {
    boolean pair = Slots.kindOf(stack.slots[topOperands(1)]) == Slots.SECOND_HALF;
    int from = topOperands(pair ? 2 : 1);
    int to = local(index, pair ? 2 : 1);
    stack.slots[to] = stack.slots[from];
    if (pair) {
      stack.slots[to + 1] = stack.slots[from + 1];
    }
    stack.top = from;
  }

  @Override
  public int operandCount() {
    int frame = index();
    return stack.operandEnd(frame) - stack.operandBase(frame);
  }

  @Override
  public SlotKind operandKind(int depth) {
    return Slots.kind(Slots.kindOf(stack.slots[operand(depth, 1)]));
  }

  @Override
  public int peekInt(int depth) {
    return Slots.read(stack.slots[operand(depth, 1)], Slots.INT);
  }

  @Override
  public long peekLong(int depth) {
    return Slots.readPair(stack.slots, operand(depth, 2), Slots.LONG);
  }

  @Override
  public float peekFloat(int depth) {
    return Float.intBitsToFloat(Slots.read(stack.slots[operand(depth, 1)], Slots.FLOAT));
  }

  @Override
  public double peekDouble(int depth) {
    return Double.longBitsToDouble(Slots.readPair(stack.slots, operand(depth, 2), Slots.DOUBLE));
  }

  @Override
  public long peekReference(int depth) {
    return stack.access.nullableReference(
        Slots.read(stack.slots[operand(depth, 1)], Slots.REFERENCE));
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

  /** Returns where {@code count} more operand slots would start. */
  private int room(int count) {
    checkCurrent();
    return stack.room(count);
  }

  /** Returns where the top {@code count} operand slots start. */
  private int topOperands(int count) {
    checkCurrent();
    return stack.topOperands(count);
  }

  /** As {@link #topOperands}, but those slots must not start in the middle of a value. */
  private int wholeValues(int count) {
    int at = topOperands(count);
    if (count > 0) {
      Slots.checkStartsValue(stack.slots[at]);
    }
    return at;
  }
}
