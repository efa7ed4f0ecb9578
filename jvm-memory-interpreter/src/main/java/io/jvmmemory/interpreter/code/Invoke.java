package io.jvmmemory.interpreter.code;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.LinkageException;
import org.jspecify.annotations.Nullable;

/** The invocation instructions (JVMS 2.11.8), with the pushes of their arguments. */
abstract class Invoke extends Statement {
  private final @Nullable Push arguments;

  /** The operand slots above the receiver, or -1 if there is no receiver. */
  final int receiverDepth;

  private Invoke(Run run, @Nullable Push arguments, JvmMethod method) {
    super(run);
    this.arguments = arguments;
    receiverDepth = method.isStatic() ? -1 : method.argumentSlots() - 1;
  }

  /** Pushes the arguments, and returns the receiver if there is one. */
  final long prepare(Context context) {
    if (arguments != null) {
      arguments.perform(context);
    }
    return receiverDepth < 0 ? 0 : Fault.nonNull(context.frame.peekReference(receiverDepth), pc);
  }

  final Instruction enter(Context context, Code callee) {
    context.frame.setPc(pc);
    context.stack.push(callee.method, nextPc);
    return callee.entry();
  }

  /** A call whose method does not depend on the receiver. */
  static final class Direct extends Invoke {
    private final JvmMethod method;
    private @Nullable Code callee;

    Direct(Run run, @Nullable Push arguments, JvmMethod method) {
      super(run, arguments, method);
      this.method = method;
    }

    @Override
    public Instruction execute(Context context) {
      Code known = callee;
      if (known == null) {
        return new Link(pc) {
          @Override
          public Instruction execute(Context context) {
            callee = context.codeOf(method);
            return Direct.this.execute(context);
          }
        };
      }
      prepare(context);
      return enter(context, known);
    }
  }

  /** A call that selects by the receiver's class. It remembers the first few, and the last. */
  static final class Virtual extends Invoke {
    private record Selection(JvmClass receiver, Code callee, @Nullable Selection earlier) {}

    private static final int MAX_REMEMBERED = 8;

    private final JvmMethod resolved;

    /** The interface that {@code invokeinterface} names, and the receiver must implement. */
    private final @Nullable JvmClass required;

    private @Nullable Selection latest;
    private int remembered;

    Virtual(Run run, @Nullable Push arguments, JvmMethod resolved, @Nullable JvmClass required) {
      super(run, arguments, resolved);
      this.resolved = resolved;
      this.required = required;
    }

    @Override
    public Instruction execute(Context context) {
      JvmClass receiver = context.raw.typeOf(prepare(context));
      for (Selection known = latest; known != null; known = known.earlier) {
        if (known.receiver == receiver) {
          return enter(context, known.callee);
        }
      }
      return new Link(pc) {
        @Override
        public Instruction execute(Context context) {
          return enter(context, select(context, receiver));
        }
      };
    }

    private Code select(Context context, JvmClass receiver) {
      if (required != null && !receiver.isSubtypeOf(required)) {
        throw new LinkageException(
            IncompatibleClassChangeError.class,
            "Class " + receiver + " does not implement the requested interface " + required);
      }
      Code callee =
          context.codeOf(
              required != null
                  ? receiver.selectInterface(resolved)
                  : receiver.selectVirtual(resolved));
      if (remembered < MAX_REMEMBERED) {
        remembered++;
        latest = new Selection(receiver, callee, latest);
      } else {
        latest = new Selection(receiver, callee, requireNonNull(latest).earlier);
      }
      return callee;
    }
  }
}
