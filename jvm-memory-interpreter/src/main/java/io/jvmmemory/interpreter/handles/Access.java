package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import java.lang.invoke.WrongMethodTypeException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one call site does with one handle: the access, and the conversions around it. */
final class Access {
  private final Mode mode;
  private final Variable variable;
  private final int coordinates;
  private final @Nullable JvmClass owner;
  private final Conversion[] arguments;

  /** The local that holds each argument. */
  private final int[] slots;

  /** The call site's result, unless it has none. */
  private final @Nullable Kind returned;

  /** Null if the call site or the mode has no result. */
  private final @Nullable Conversion result;

  /** Has the guest throw if the handle cannot be used so. This may be a safepoint. */
  Access(Machine machine, Signature site, Mode mode, Variable variable, boolean exact) {
    if (!variable.supports(mode)) {
      throw new GuestException(UnsupportedOperationException.class, null);
    }
    this.mode = mode;
    this.variable = variable;
    coordinates = variable.coordinates.size();
    owner = variable.classToInitialize();
    Signature wanted = mode.signature(machine, variable);
    if (exact && !site.equals(wanted)) {
      throw new GuestException(
          WrongMethodTypeException.class, "handle's method type " + wanted + " but found " + site);
    }
    List<Type> given = site.parameters();
    if (given.size() != wanted.parameters().size()) {
      throw inconvertible(wanted, site);
    }
    arguments = new Conversion[given.size()];
    slots = new int[given.size()];
    for (int i = 0, slot = 1; i < arguments.length; slot += given.get(i++).kind.slots()) {
      Conversion argument = Conversion.between(machine, given.get(i), wanted.parameters().get(i));
      if (argument == null) {
        throw inconvertible(wanted, site);
      }
      arguments[i] = argument;
      slots[i] = slot;
    }
    returned = site.result().isVoid() ? null : site.result().kind;
    boolean converts = returned != null && !mode.onlyWrites();
    result = converts ? Conversion.between(machine, wanted.result(), site.result()) : null;
    if (converts && result == null) {
      throw inconvertible(wanted, site);
    }
  }

  private static GuestException inconvertible(Signature wanted, Signature site) {
    return new GuestException(
        WrongMethodTypeException.class, "cannot convert " + wanted + " to " + site);
  }

  void run(Call call) {
    if (owner == null || owner.state() == ClassState.INITIALIZED) {
      boxFrom(call, 0);
    } else {
      call.initialize(owner, ready -> boxFrom(ready, 0));
    }
  }

  /** Boxes arguments in their locals. Nothing after that is a safepoint or a thread switch. */
  private void boxFrom(Call call, int first) {
    for (int i = first; i < arguments.length; i++) {
      Conversion argument = arguments[i];
      if (argument.boxing != null) {
        int done = i;
        argument.from.push(call.frame, argument.from.load(call.frame, slots[i]));
        call.invoke(
            argument.boxing,
            boxed -> {
              boxed.frame.popToLocal(slots[done]);
              boxFrom(boxed, done + 1);
            });
        return;
      }
    }
    giveResult(call, perform(call));
  }

  private long perform(Call call) {
    RawAccess raw = call.raw;
    long holder = coordinates > 0 ? argument(call, 0) : RawAccess.NULL;
    int index = coordinates > 1 ? (int) argument(call, 1) : 0;
    long expected = mode.values > 1 ? argument(call, coordinates) : 0;
    long operand = mode.values > 0 ? argument(call, arguments.length - 1) : 0;
    if (coordinates > 0 && holder == RawAccess.NULL) {
      throw new GuestException(NullPointerException.class, null);
    }
    variable.check(raw, mode, holder, index, operand);
    long old = mode.onlyWrites() ? 0 : variable.get(raw, holder, index);
    boolean stores = mode.values == 1 || (mode.values == 2 && old == expected);
    if (stores) {
      variable.set(raw, holder, index, mode.update(variable.type, old, operand));
    }
    return mode != Mode.COMPARE_AND_SET ? old : stores ? 1 : 0;
  }

  private long argument(Call call, int position) {
    Conversion conversion = arguments[position];
    Kind held = conversion.boxing != null ? Kind.REFERENCE : conversion.from;
    return conversion.apply(call.raw, held.load(call.frame, slots[position]));
  }

  private void giveResult(Call call, long value) {
    if (result != null && result.boxing != null) {
      result.from.push(call.frame, value);
      call.invoke(result.boxing, Native.NOTHING);
    } else if (returned != null) {
      returned.push(call.frame, result == null ? 0 : result.apply(call.raw, value));
    }
  }
}
