package io.jvmmemory.testkit.model;

import io.jvmmemory.thread.SlotKind;
import java.util.ArrayList;
import java.util.Arrays;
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

  private final ModelMethod method;
  private final Value[] locals;
  private final List<Value> operands = new ArrayList<>();

  /** Creates a frame with unset locals and no operands. */
  public ModelFrame(ModelMethod method) {
    this.method = method;
    locals = new Value[method.maxLocals()];
    Arrays.fill(locals, Value.UNSET);
  }

  /** Returns the method. */
  public ModelMethod method() {
    return method;
  }

  /** Returns a local variable. */
  public Value local(int index) {
    return locals[index];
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
      locals[index + 1] = Value.SECOND_HALF;
    }
    locals[index] = value;
  }

  void addReferencesTo(List<ModelObject> roots) {
    for (Value local : locals) {
      if (local.object() != null) {
        roots.add(local.object());
      }
    }
    for (Value operand : operands) {
      if (operand.object() != null) {
        roots.add(operand.object());
      }
    }
  }

  private void unset(int index) {
    SlotKind kind = locals[index].kind();
    locals[index] = Value.UNSET;
    if (kind == SlotKind.LONG) {
      locals[index + 1] = Value.UNSET;
    } else if (kind == SlotKind.SECOND_HALF) {
      locals[index - 1] = Value.UNSET;
    }
  }
}
