package io.jvmmemory.interpreter.code;

import static io.jvmmemory.interpreter.code.Opcodes.ACONST_NULL;
import static io.jvmmemory.interpreter.code.Opcodes.ALOAD;
import static io.jvmmemory.interpreter.code.Opcodes.ALOAD_3;
import static io.jvmmemory.interpreter.code.Opcodes.ANEWARRAY;
import static io.jvmmemory.interpreter.code.Opcodes.ARRAYLENGTH;
import static io.jvmmemory.interpreter.code.Opcodes.ASTORE;
import static io.jvmmemory.interpreter.code.Opcodes.ASTORE_3;
import static io.jvmmemory.interpreter.code.Opcodes.BIPUSH;
import static io.jvmmemory.interpreter.code.Opcodes.CHECKCAST;
import static io.jvmmemory.interpreter.code.Opcodes.DCMPG;
import static io.jvmmemory.interpreter.code.Opcodes.DCMPL;
import static io.jvmmemory.interpreter.code.Opcodes.DCONST_0;
import static io.jvmmemory.interpreter.code.Opcodes.DCONST_1;
import static io.jvmmemory.interpreter.code.Opcodes.DNEG;
import static io.jvmmemory.interpreter.code.Opcodes.DUP;
import static io.jvmmemory.interpreter.code.Opcodes.DUP2;
import static io.jvmmemory.interpreter.code.Opcodes.FCONST_0;
import static io.jvmmemory.interpreter.code.Opcodes.FCONST_2;
import static io.jvmmemory.interpreter.code.Opcodes.GETFIELD;
import static io.jvmmemory.interpreter.code.Opcodes.GETSTATIC;
import static io.jvmmemory.interpreter.code.Opcodes.GOTO;
import static io.jvmmemory.interpreter.code.Opcodes.I2L;
import static io.jvmmemory.interpreter.code.Opcodes.I2S;
import static io.jvmmemory.interpreter.code.Opcodes.IADD;
import static io.jvmmemory.interpreter.code.Opcodes.IALOAD;
import static io.jvmmemory.interpreter.code.Opcodes.IASTORE;
import static io.jvmmemory.interpreter.code.Opcodes.ICONST_0;
import static io.jvmmemory.interpreter.code.Opcodes.ICONST_5;
import static io.jvmmemory.interpreter.code.Opcodes.IINC;
import static io.jvmmemory.interpreter.code.Opcodes.ILOAD;
import static io.jvmmemory.interpreter.code.Opcodes.ILOAD_0;
import static io.jvmmemory.interpreter.code.Opcodes.INEG;
import static io.jvmmemory.interpreter.code.Opcodes.INSTANCEOF;
import static io.jvmmemory.interpreter.code.Opcodes.INVOKEDYNAMIC;
import static io.jvmmemory.interpreter.code.Opcodes.INVOKEINTERFACE;
import static io.jvmmemory.interpreter.code.Opcodes.INVOKESPECIAL;
import static io.jvmmemory.interpreter.code.Opcodes.INVOKESTATIC;
import static io.jvmmemory.interpreter.code.Opcodes.INVOKEVIRTUAL;
import static io.jvmmemory.interpreter.code.Opcodes.IRETURN;
import static io.jvmmemory.interpreter.code.Opcodes.ISHL;
import static io.jvmmemory.interpreter.code.Opcodes.ISTORE;
import static io.jvmmemory.interpreter.code.Opcodes.ISTORE_0;
import static io.jvmmemory.interpreter.code.Opcodes.LCMP;
import static io.jvmmemory.interpreter.code.Opcodes.LCONST_0;
import static io.jvmmemory.interpreter.code.Opcodes.LCONST_1;
import static io.jvmmemory.interpreter.code.Opcodes.LDC;
import static io.jvmmemory.interpreter.code.Opcodes.LDC2_W;
import static io.jvmmemory.interpreter.code.Opcodes.LUSHR;
import static io.jvmmemory.interpreter.code.Opcodes.LXOR;
import static io.jvmmemory.interpreter.code.Opcodes.MONITORENTER;
import static io.jvmmemory.interpreter.code.Opcodes.MONITOREXIT;
import static io.jvmmemory.interpreter.code.Opcodes.MULTIANEWARRAY;
import static io.jvmmemory.interpreter.code.Opcodes.NEW;
import static io.jvmmemory.interpreter.code.Opcodes.NEWARRAY;
import static io.jvmmemory.interpreter.code.Opcodes.POP;
import static io.jvmmemory.interpreter.code.Opcodes.PUTFIELD;
import static io.jvmmemory.interpreter.code.Opcodes.PUTSTATIC;
import static io.jvmmemory.interpreter.code.Opcodes.RET;
import static io.jvmmemory.interpreter.code.Opcodes.RETURN;
import static io.jvmmemory.interpreter.code.Opcodes.SALOAD;
import static io.jvmmemory.interpreter.code.Opcodes.SASTORE;
import static io.jvmmemory.interpreter.code.Opcodes.SIPUSH;
import static io.jvmmemory.interpreter.code.Opcodes.SWAP;
import static io.jvmmemory.interpreter.code.Opcodes.WIDE;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.interpreter.code.Expression.Literal;
import java.lang.reflect.Modifier;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns the bytecodes from one PC up to their first effect into an instruction. It loads nothing.
 */
final class Decoder {
  /** Bounds the depth of expressions, which the host evaluates by recursion. */
  private static final int MAX_STEPS = 48;

  /** The descriptors of elements, in the order of {@code iaload} to {@code saload}. */
  private static final String ELEMENTS = "IJFDLBCS";

  /** The descriptors for the operand of {@code newarray}, from 4 on. */
  private static final String ARRAY_TYPES = "ZCFDBSIJ";

  /** From this version on, only an initializer may write a final field. */
  private static final int STRICT_FINAL_VERSION = 53;

  private final Code code;
  private final RuntimeConstantPool pool;
  private final Cursor cursor;
  private final Operands operands;
  private final int maxSteps;
  private boolean wide;

  private Decoder(Code code, int pc, int maxSteps) {
    this.code = code;
    this.maxSteps = maxSteps;
    pool = code.method.owner().constantPool();
    cursor = new Cursor(code, pc);
    operands = new Operands(code, cursor);
  }

  /** Decodes as many bytecodes as can run as one. */
  static Instruction run(Code code, int pc) {
    return new Decoder(code, pc, MAX_STEPS).decode(false);
  }

  /** Decodes one bytecode. */
  static Instruction step(Code code, int pc) {
    return new Decoder(code, pc, 1).decode(false);
  }

  /** Decodes one bytecode that the calling thread has linked. */
  static Instruction linkedStep(Code code, int pc) {
    return new Decoder(code, pc, 1).decode(true);
  }

  private Instruction decode(boolean linked) {
    int start = cursor.position;
    try {
      while (true) {
        Instruction end = linked ? null : Unlinked.at(code, operands.pc);
        if (end == null) {
          int opcode = opcode();
          Expression value = expression(opcode);
          if (value == null) {
            end = statement(opcode);
          } else {
            operands.add(value);
            if (operands.steps() < maxSteps && !code.hasBreakpoint(operands.pc)) {
              continue;
            }
          }
        }
        // Values that the last bytecode leaves alone go on the stack first, in a run of their own.
        Push remaining = end instanceof Invoke ? null : operands.pushRemaining();
        return remaining != null ? remaining : requireNonNull(end);
      }
    } catch (LinkageException failure) {
      return operands.steps() == 0 ? new Failure(code, start, failure) : step(code, start);
    }
  }

  private int opcode() {
    int opcode = cursor.u1();
    wide = opcode == WIDE;
    if (!wide) {
      return opcode;
    }
    opcode = cursor.u1();
    if (!within(opcode, ILOAD, ALOAD)
        && !within(opcode, ISTORE, ASTORE)
        && opcode != IINC
        && opcode != RET) {
      throw cursor.malformed("Opcode " + opcode + " cannot be wide");
    }
    return opcode;
  }

  private int local() {
    return wide ? cursor.u2() : cursor.u1();
  }

  static boolean within(int opcode, int first, int last) {
    return opcode >= first && opcode <= last;
  }

  /** Returns the value of a bytecode that has no effect, or null for any other. */
  private @Nullable Expression expression(int opcode) {
    int pc = operands.pc;
    if (within(opcode, ACONST_NULL, LDC2_W)) {
      return constant(opcode);
    } else if (within(opcode, ILOAD, ALOAD)) {
      return new Expression.Local(Kind.at(opcode - ILOAD), local());
    } else if (within(opcode, ILOAD_0, ALOAD_3)) {
      return new Expression.Local(Kind.at((opcode - ILOAD_0) / 4), (opcode - ILOAD_0) % 4);
    } else if (within(opcode, IALOAD, SALOAD)) {
      Expression index = operands.take(Kind.INT);
      Kind kind = Kind.of(ELEMENTS.charAt(opcode - IALOAD));
      return new Loads.Element(kind, pc, operands.take(Kind.REFERENCE), index);
    } else if (within(opcode, INEG, DNEG) || within(opcode, I2L, I2S)) {
      return new Conversion(opcode, operands.take(Conversion.operandKind(opcode)));
    } else if (within(opcode, IADD, LXOR) || within(opcode, LCMP, DCMPG)) {
      return arithmetic(opcode);
    }
    return switch (opcode) {
      case DUP -> topAgain();
      case DUP2 -> arrayAndIndexAgain();
      case GETSTATIC -> new Loads.Static(field(opcode));
      case GETFIELD -> {
        JvmField field = field(opcode);
        yield new Loads.Field(pc, holder(field), field);
      }
      case INVOKESTATIC -> mathFunction();
      case ARRAYLENGTH -> new Loads.Length(pc, operands.take(Kind.REFERENCE));
      case CHECKCAST, INSTANCEOF ->
          new Loads.TypeTest(
              opcode == CHECKCAST,
              pc,
              operands.take(Kind.REFERENCE),
              pool.resolveClass(cursor.u2()));
      default -> null;
    };
  }

  /** A local, or the {@code a} of {@code a.f += x}, is evaluated twice instead of duplicated. */
  private @Nullable Expression topAgain() {
    Expression top = operands.top();
    if (top instanceof Expression.Local && top.kind.slots() == 1) {
      return top;
    }
    return cursor.peek() == GETFIELD ? operands.repeat(Kind.REFERENCE) : null;
  }

  /** So are the {@code a} and {@code i} of {@code a[i] += x}. */
  private @Nullable Expression arrayAndIndexAgain() {
    return within(cursor.peek(), IALOAD, SALOAD) ? operands.repeat(Kind.REFERENCE, Kind.INT) : null;
  }

  private @Nullable Expression mathFunction() {
    int start = cursor.position;
    DoubleUnaryOperator function = code.pureMethods.functionOf(pool.resolveMethod(cursor.u2()));
    if (function == null || operands.steps() + 1 >= maxSteps) {
      cursor.position = start;
      return null;
    }
    Expression argument = operands.take(Kind.DOUBLE);
    operands.addCalleeStep();
    return new MathFunction(function, argument);
  }

  private Expression constant(int opcode) {
    if (opcode == ACONST_NULL) {
      return new Literal(Kind.REFERENCE, 0);
    } else if (opcode <= ICONST_5) {
      return new Literal(Kind.INT, opcode - ICONST_0);
    } else if (opcode <= LCONST_1) {
      return new Literal(Kind.LONG, opcode - LCONST_0);
    } else if (opcode <= FCONST_2) {
      return Literal.of((float) (opcode - FCONST_0));
    } else if (opcode <= DCONST_1) {
      return Literal.of((double) (opcode - DCONST_0));
    } else if (opcode <= SIPUSH) {
      return new Literal(Kind.INT, opcode == BIPUSH ? cursor.s1() : cursor.s2());
    }
    int index = opcode == LDC ? cursor.u1() : cursor.u2();
    Literal number = number(pool.symbol(index));
    return number != null ? number : new Expression.Resolved(pool.slot(index));
  }

  static @Nullable Literal number(Constant symbol) {
    if (symbol instanceof Constant.IntValue number) {
      return new Literal(Kind.INT, number.value());
    } else if (symbol instanceof Constant.LongValue number) {
      return new Literal(Kind.LONG, number.value());
    } else if (symbol instanceof Constant.FloatValue number) {
      return Literal.of(number.value());
    } else if (symbol instanceof Constant.DoubleValue number) {
      return Literal.of(number.value());
    }
    return null;
  }

  private Expression arithmetic(int opcode) {
    Kind kind;
    if (opcode >= LCMP) {
      kind = opcode == LCMP ? Kind.LONG : opcode < DCMPL ? Kind.FLOAT : Kind.DOUBLE;
    } else {
      kind = Kind.at((opcode - IADD) % (opcode < ISHL ? 4 : 2));
    }
    Expression right = operands.take(within(opcode, ISHL, LUSHR) ? Kind.INT : kind);
    return Arithmetic.of(opcode, operands.pc, operands.take(kind), right);
  }

  private Statement statement(int opcode) {
    if (within(opcode, ISTORE, ASTORE)) {
      return store(Kind.at(opcode - ISTORE), local());
    } else if (within(opcode, ISTORE_0, ASTORE_3)) {
      return store(Kind.at((opcode - ISTORE_0) / 4), (opcode - ISTORE_0) % 4);
    } else if (within(opcode, IASTORE, SASTORE)) {
      char element = ELEMENTS.charAt(opcode - IASTORE);
      Expression value = operands.take(Kind.of(element));
      Expression index = operands.take(Kind.INT);
      Expression array = operands.take(Kind.REFERENCE);
      return new Stores.Element(operands.run(), array, index, value, element);
    } else if (within(opcode, POP, SWAP)) {
      return new Shuffle(operands.run(), opcode);
    } else if (within(opcode, IRETURN, RETURN)) {
      return completion(opcode);
    } else if (within(opcode, INVOKEVIRTUAL, INVOKEDYNAMIC)) {
      return invocation(opcode);
    }
    return switch (opcode) {
      case IINC -> {
        int index = local();
        int amount = wide ? cursor.s2() : cursor.s1();
        yield new Stores.Increment(runThroughGoto(), index, amount);
      }
      case PUTSTATIC, PUTFIELD -> {
        JvmField field = field(opcode);
        Expression value = operands.take(Kind.of(field.type()));
        Expression holder = holder(field);
        yield new Stores.Field(operands.run(), holder, field, value);
      }
      case RET -> new Jumps.SubroutineReturn(operands.run(), local());
      case NEW -> {
        JvmClass type = pool.resolveClass(cursor.u2());
        yield new Allocations.Instance(operands.run(), type);
      }
      case NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> arrayCreation(opcode);
      case MONITORENTER, MONITOREXIT -> new Synchronization(operands.run(), opcode == MONITORENTER);
      default -> new JumpDecoder(cursor, operands).jump(opcode);
    };
  }

  private Statement store(Kind kind, int index) {
    if (kind == Kind.REFERENCE && operands.top() == null) {
      return new Stores.Popped(operands.run(), index);
    }
    Expression value = operands.take(kind);
    return new Stores.Local(runThroughGoto(), index, value);
  }

  /** Most loops end with a store to a local and a {@code goto}, which then run as one. */
  private Statement.Run runThroughGoto() {
    Statement.Run run = operands.run();
    int pc = run.nextPc();
    if (run.steps() >= maxSteps
        || pc == code.bytecode.length
        || code.hasBreakpoint(pc)
        || cursor.u1() != GOTO) {
      return run;
    }
    return run.extendedTo(cursor.target(pc, cursor.s2()));
  }

  private JvmField field(int opcode) {
    JvmField field = pool.resolveField(cursor.u2());
    if (field.isStatic() != (opcode <= PUTSTATIC)) {
      throw staticMismatch("field " + field, field.isStatic());
    }
    if ((opcode == PUTSTATIC || opcode == PUTFIELD) && Modifier.isFinal(field.modifiers())) {
      JvmClass owner = pool.owner();
      boolean anyMethod = owner.classFile().orElseThrow().majorVersion() < STRICT_FINAL_VERSION;
      String initializer = field.isStatic() ? "<clinit>" : "<init>";
      if (field.owner() != owner || !(anyMethod || code.method.name().equals(initializer))) {
        throw new LinkageException(
            IllegalAccessError.class, "Update to final field " + field + " from " + code.method);
      }
    }
    return field;
  }

  private Expression holder(JvmField field) {
    return field.isStatic() ? new Expression.Statics(field.owner()) : operands.take(Kind.REFERENCE);
  }

  private static LinkageException staticMismatch(String member, boolean isStatic) {
    return new LinkageException(
        IncompatibleClassChangeError.class,
        "Expected " + (isStatic ? "non-static " : "static ") + member);
  }

  private Statement arrayCreation(int opcode) {
    if (opcode == NEWARRAY) {
      int index = cursor.u1() - 4;
      if (index < 0 || index >= ARRAY_TYPES.length()) {
        throw cursor.malformed("newarray has an unknown type");
      }
      JvmClass type = pool.owner().loader().load("[" + ARRAY_TYPES.charAt(index));
      return new Allocations.Array(operands.run(), type, 1);
    }
    JvmClass named = pool.resolveClass(cursor.u2());
    JvmClass type = opcode == ANEWARRAY ? named.arrayClass() : named;
    int dimensions = opcode == ANEWARRAY ? 1 : cursor.u1();
    if (dimensions == 0 || dimensions > type.name().lastIndexOf('[') + 1) {
      throw cursor.malformed(type + " does not have " + dimensions + " dimensions");
    }
    return new Allocations.Array(operands.run(), type, dimensions);
  }

  private Statement completion(int opcode) {
    String descriptor = code.method.descriptor();
    char type = descriptor.charAt(descriptor.lastIndexOf(')') + 1);
    if (opcode != (type == 'V' ? RETURN : IRETURN + Kind.of(type).ordinal())) {
      throw cursor.malformed("The return at PC " + operands.pc + " has the wrong type");
    }
    Expression result =
        opcode == RETURN ? null : Conversion.narrowed(operands.take(Kind.of(type)), type);
    return new Return(operands.run(), result);
  }

  private Statement invocation(int opcode) {
    int index = cursor.u2();
    if (opcode >= INVOKEINTERFACE) {
      cursor.u2();
    }
    if (opcode == INVOKESPECIAL && isEmptyConstructorOnLocal(pool.resolveMethod(index))) {
      operands.take(Kind.REFERENCE);
      Statement.Run run = operands.run();
      // The extra step is the callee's return.
      return new Jumps.Always(run.extendedTo(run.nextPc()));
    }
    Push arguments = operands.pushRemaining();
    Code site = code.callSites.get(operands.pc);
    if (site != null) {
      return new Invoke.Direct(operands.run(), arguments, site.method);
    }
    JvmMethod method = pool.resolveMethod(index);
    if (method.isStatic() != (opcode == INVOKESTATIC)) {
      throw staticMismatch("method " + method, method.isStatic());
    }
    if (opcode == INVOKEINTERFACE) {
      JvmClass named = pool.resolveClass(((Constant.MethodRef) pool.symbol(index)).classIndex());
      return new Invoke.Virtual(operands.run(), arguments, method, named);
    }
    if (opcode == INVOKEVIRTUAL && canBeOverridden(method)) {
      return new Invoke.Virtual(operands.run(), arguments, method, null);
    }
    JvmMethod selected = opcode == INVOKESPECIAL ? pool.selectSpecial(index) : method;
    return new Invoke.Direct(operands.run(), arguments, selected);
  }

  /** Every allocation ends in {@code Object}'s constructor, which needs no frame unless stepped. */
  private boolean isEmptyConstructorOnLocal(JvmMethod method) {
    return operands.steps() == 1
        && operands.top() instanceof Expression.Local
        && method.name().equals("<init>")
        && method.owner().superclass().isEmpty();
  }

  private static boolean canBeOverridden(JvmMethod method) {
    return (method.modifiers() & (Modifier.FINAL | Modifier.PRIVATE)) == 0
        && !Modifier.isFinal(method.owner().modifiers());
  }
}
