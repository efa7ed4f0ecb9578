package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.thread.RawAccess;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A static field, or a field of the instances of a class. */
final class FieldVariable extends Variable {
  private final JvmField field;

  FieldVariable(JvmClass receiver, JvmField field, Type type) {
    super(receiver, type, field.isStatic() ? List.of() : List.of(new Type(receiver)));
    this.field = field;
  }

  @Override
  boolean isSameAs(Variable other) {
    return other instanceof FieldVariable variable && variable.field == field;
  }

  @Override
  boolean supports(Mode mode) {
    return super.supports(mode) && (mode.onlyReads() || !Modifier.isFinal(field.modifiers()));
  }

  @Override
  @Nullable JvmClass classToInitialize() {
    return field.isStatic() ? field.owner() : null;
  }

  @Override
  long get(RawAccess raw, long holder, int index) {
    return type.kind.get(raw, base(raw, holder), field);
  }

  @Override
  void set(RawAccess raw, long holder, int index, long value) {
    type.kind.set(raw, base(raw, holder), field, value);
  }

  private long base(RawAccess raw, long holder) {
    return field.isStatic() ? raw.mirror(field.owner()) : holder;
  }
}
