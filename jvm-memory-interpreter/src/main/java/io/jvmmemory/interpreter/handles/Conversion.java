package io.jvmmemory.interpreter.handles;

import static java.lang.constant.ConstantDescs.CD_Object;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.bootstrap.Types;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.thread.RawAccess;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import org.jspecify.annotations.Nullable;

/** What {@link java.lang.invoke.MethodHandle#asType} does to one argument or result. */
final class Conversion {
  final Kind from;
  private final Type to;

  /**
   * The {@code valueOf} that does this conversion, if it is a boxing. Only the guest's own gives
   * the cached boxes, which a compare-and-set can tell from others.
   */
  final @Nullable JvmMethod boxing;

  private final boolean changesNothing;

  private Conversion(Type from, Type to, @Nullable JvmMethod boxing) {
    this.from = from.kind;
    this.to = to;
    this.boxing = boxing;
    changesNothing =
        boxing != null
            || (from.kind == to.kind && (to.isPrimitive() || to.symbol.equals(CD_Object)));
  }

  /** Returns null if no value could be converted. This may be a safepoint. */
  static @Nullable Conversion between(Machine machine, Type from, Type to) {
    if (from.isPrimitive() && !to.isPrimitive()) {
      Type box = Type.resolve(machine, Types.wrapper(from.symbol));
      String valueOf = MethodTypeDesc.of(box.symbol, from.symbol).descriptorString();
      return box.guestClass.isSubtypeOf(to.guestClass)
          ? new Conversion(from, to, box.guestClass.method("valueOf", valueOf))
          : null;
    }
    boolean possible =
        !to.isPrimitive()
            || unboxesAndWidens(from.symbol, to)
            || Type.resolve(machine, Types.wrapper(to.symbol))
                .guestClass
                .isSubtypeOf(from.guestClass);
    return possible ? new Conversion(from, to, null) : null;
  }

  private static boolean unboxesAndWidens(ClassDesc from, Type to) {
    ClassDesc primitive = Types.unwrapped(from);
    return primitive.isPrimitive() && Types.widens(primitive, to.symbol);
  }

  /** Converts a value, which {@link #boxing} has already boxed. This is not a safepoint. */
  long apply(RawAccess raw, long value) {
    if (changesNothing) {
      return value;
    }
    if (from != Kind.REFERENCE) {
      return to.kind.widened(from, value);
    }
    if (to.isPrimitive()) {
      return unbox(raw, value);
    }
    // The declared type proves nothing, since bytecode may pass anything as an interface.
    if (value != RawAccess.NULL && !raw.typeOf(value).isSubtypeOf(to.guestClass)) {
      throw cannotCast(raw.typeOf(value), to.guestClass.name());
    }
    return value;
  }

  private long unbox(RawAccess raw, long box) {
    if (box == RawAccess.NULL) {
      throw new GuestException(NullPointerException.class, null);
    }
    JvmClass type = raw.typeOf(box);
    if (!unboxesAndWidens(Types.named(type.name()), to)) {
      String wrapper = "java.lang." + Types.wrapper(to.symbol).displayName();
      throw cannotCast(type, wrapper);
    }
    return to.kind.unboxed(raw, box);
  }

  private static GuestException cannotCast(JvmClass actual, String wanted) {
    return new GuestException(
        ClassCastException.class, "Cannot cast " + actual.name() + " to " + wanted);
  }
}
