package io.jvmmemory.testkit.model;

import io.jvmmemory.thread.SlotKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The local variables and operands of one invocation. */
public final class ModelFrame {
  /**
   * What one slot of a frame holds.
   *
   * @param kind its kind
   * @param bits the value of an int or long
   * @param object what a reference refers to
   */
  public record Value(SlotKind kind, long bits, @Nullable ModelObject object) {
    private static final Value UNSET = new Value(SlotKind.UNSET, 0, null);
    private static final Value SECOND_HALF = new Value(SlotKind.SECOND_HALF, 0, null);

    /** Returns a reference. */
    public static Value of(@Nullable ModelObject object) {
      return new Value(SlotKind.REFERENCE, 0, object);
    }
  }

  private final List<Value> locals;
  private final List<Value> operands = new ArrayList<>();

  /** Creates a frame with unset locals and no operands. */
  public ModelFrame(int maxLocals) {
    locals = new ArrayList<>(Collections.nCopies(maxLocals, Value.UNSET));
  }

  /** Returns the local variables. */
  public List<Value> locals() {
    return Collections.unmodifiableList(locals);
  }

  /** Returns the operand stack itself, with the top first. */
  public List<Value> operands() {
    return operands;
  }

  /** Writes a local variable. A long that loses either half is gone (JVMS 2.6.1). */
  public void setLocal(int index, Value value) {
    boolean wide = value.kind() == SlotKind.LONG;
    unset(index);
    if (wide) {
      unset(index + 1);
      locals.set(index + 1, Value.SECOND_HALF);
    }
    locals.set(index, value);
  }

  private void unset(int index) {
    SlotKind kind = locals.set(index, Value.UNSET).kind();
    if (kind == SlotKind.LONG) {
      locals.set(index + 1, Value.UNSET);
    } else if (kind == SlotKind.SECOND_HALF) {
      locals.set(index - 1, Value.UNSET);
    }
  }
}
