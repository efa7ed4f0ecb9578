package io.jvmmemory.interpreter.code;

import static io.jvmmemory.interpreter.code.Opcodes.ANEWARRAY;
import static io.jvmmemory.interpreter.code.Opcodes.CHECKCAST;
import static io.jvmmemory.interpreter.code.Opcodes.GETSTATIC;
import static io.jvmmemory.interpreter.code.Opcodes.INSTANCEOF;
import static io.jvmmemory.interpreter.code.Opcodes.INVOKEDYNAMIC;
import static io.jvmmemory.interpreter.code.Opcodes.INVOKESTATIC;
import static io.jvmmemory.interpreter.code.Opcodes.LDC;
import static io.jvmmemory.interpreter.code.Opcodes.LDC2_W;
import static io.jvmmemory.interpreter.code.Opcodes.LDC_W;
import static io.jvmmemory.interpreter.code.Opcodes.MULTIANEWARRAY;
import static io.jvmmemory.interpreter.code.Opcodes.NEW;
import static io.jvmmemory.interpreter.code.Opcodes.PUTFIELD;
import static io.jvmmemory.interpreter.code.Opcodes.PUTSTATIC;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.thread.RawAccess;
import org.jspecify.annotations.Nullable;

/**
 * A bytecode whose constant is not resolved (JVMS 5.4.3), or whose class is not initialized (JVMS
 * 5.5). If it is reached again after both are done, the method is decoded anew, in longer runs.
 */
final class Unlinked extends Statement {
  private final RuntimeConstantPool pool;
  private final int opcode;
  private final int index;
  private @Nullable Instruction linked;

  private Unlinked(Code code, int pc, int opcode, int index) {
    super(new Run(code, pc, pc, pc + 3, 1, 0));
    pool = code.method.owner().constantPool();
    this.opcode = opcode;
    this.index = index;
  }

  /** Returns what links the bytecode at {@code pc}, or null if that needs nothing more. */
  static @Nullable Unlinked at(Code code, int pc) {
    Cursor cursor = new Cursor(code, pc);
    int opcode = cursor.u1();
    boolean hasConstant =
        switch (opcode) {
          case LDC, LDC_W, LDC2_W, ANEWARRAY, CHECKCAST, INSTANCEOF, MULTIANEWARRAY -> true;
          default -> opcode >= GETSTATIC && opcode <= NEW;
        };
    if (!hasConstant) {
      return null;
    }
    Unlinked unlinked = new Unlinked(code, pc, opcode, opcode == LDC ? cursor.u1() : cursor.u2());
    return unlinked.isLinked() ? null : unlinked;
  }

  @Override
  public Instruction execute(Context context) {
    if (isLinked()) {
      code.replace(this);
      return Decoder.step(code, pc).execute(context);
    }
    if ((opcode == CHECKCAST || opcode == INSTANCEOF)
        && context.frame.peekReference(0) == RawAccess.NULL) {
      // The class of a test on null is not needed, and may not exist.
      if (opcode == INSTANCEOF) {
        context.frame.drop(1);
        context.frame.pushInt(0);
      }
      return next();
    }
    context.frame.setPc(pc);
    Instruction detour = isResolved() ? null : resolve(context);
    JvmClass used = detour == null ? classToInitialize() : null;
    if (used != null) {
      detour = context.detourToInitialize(used);
    }
    if (detour != null) {
      return detour;
    }
    if (linked == null) {
      linked = Decoder.linkedStep(code, pc);
    }
    return linked.execute(context);
  }

  private boolean isLinked() {
    if (!isResolved()) {
      return false;
    }
    JvmClass used = classToInitialize();
    return used == null || used.state() == ClassState.INITIALIZED;
  }

  private boolean isResolved() {
    Constant symbol = pool.symbol(index);
    if (opcode <= LDC2_W) {
      return Decoder.number(symbol) != null || pool.slot(index).isSettled();
    }
    return code.callSites.containsKey(pc)
        || (pool.isResolved(index)
            && !(symbol instanceof Constant.MethodRef
                && pool.resolveMethod(index).isSignaturePolymorphic()));
  }

  private @Nullable Instruction resolve(Context context) {
    Constant symbol = pool.symbol(index);
    Instruction detour = load(context, symbol);
    if (detour != null) {
      return detour;
    }
    if (opcode <= LDC2_W) {
      resolveObject(context, symbol);
    } else if (opcode <= PUTFIELD) {
      pool.resolveField(index);
    } else if (opcode > INVOKEDYNAMIC) {
      pool.resolveClass(index);
    } else if (opcode == INVOKEDYNAMIC || pool.resolveMethod(index).isSignaturePolymorphic()) {
      code.callSites.put(pc, context.linkCallSite(pool.owner(), index));
    }
    return null;
  }

  /** Returns a detour if the guest's own loader must first find a class that resolution needs. */
  private @Nullable Instruction load(Context context, Constant symbol) {
    Constant named =
        symbol instanceof Constant.FieldRef field
            ? pool.symbol(field.classIndex())
            : symbol instanceof Constant.MethodRef method
                ? pool.symbol(method.classIndex())
                : symbol;
    JvmClass owner = pool.owner();
    if (!(named instanceof Constant.ClassRef type) || type.name().equals(owner.name())) {
      return null;
    }
    Instruction detour = context.detourToLoad(owner.loader(), type.name());
    String nestHost = owner.classFile().flatMap(ClassFile::nestHost).orElse(null);
    return detour != null || nestHost == null || !type.name().startsWith(nestHost)
        ? detour
        : context.detourToLoad(owner.loader(), nestHost);
  }

  private void resolveObject(Context context, Constant symbol) {
    if (symbol instanceof Constant.ClassRef) {
      context.mirror(pool.resolveClass(index));
    } else if (!(symbol instanceof Constant.StringLiteral)) {
      throw new UnsupportedFeatureException("constant " + symbol + " of " + pool.owner());
    }
    context.raw.getConstant(pool.slot(index));
  }

  private @Nullable JvmClass classToInitialize() {
    switch (opcode) {
      case GETSTATIC, PUTSTATIC -> {
        JvmField field = pool.resolveField(index);
        return field.isStatic() ? field.owner() : null;
      }
      case INVOKESTATIC, INVOKEDYNAMIC -> {
        Code site = code.callSites.get(pc);
        JvmMethod method = site != null ? site.method : pool.resolveMethod(index);
        return method.isStatic() ? method.owner() : null;
      }
      default -> {
        return opcode == NEW ? pool.resolveClass(index) : null;
      }
    }
  }
}
