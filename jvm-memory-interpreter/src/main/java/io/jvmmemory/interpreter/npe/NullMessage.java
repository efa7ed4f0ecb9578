package io.jvmmemory.interpreter.npe;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.LocalVariable;
import io.smallrye.classfile.Attributes;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.Instruction;
import io.smallrye.classfile.MethodModel;
import io.smallrye.classfile.Opcode;
import io.smallrye.classfile.TypeKind;
import io.smallrye.classfile.constantpool.ClassEntry;
import io.smallrye.classfile.instruction.ArrayLoadInstruction;
import io.smallrye.classfile.instruction.ArrayStoreInstruction;
import io.smallrye.classfile.instruction.ConstantInstruction;
import io.smallrye.classfile.instruction.FieldInstruction;
import io.smallrye.classfile.instruction.InvokeInstruction;
import io.smallrye.classfile.instruction.LoadInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The message for an instruction that has met null: what it could not do, and what was null. */
public final class NullMessage {
  /** How many fields and arrays of an access path are named. */
  private static final int MAX_PATH = 5;

  /** Bounds the nesting of indices, which the JVM's messages do not. */
  private static final int MAX_PARTS = 256;

  /** The JVM calls a local beyond these a local, even if it is a parameter. */
  private static final int TRACKED_LOCALS = 64;

  private final JvmMethod method;
  private final Origins origins;
  private int parts;

  private NullMessage(JvmMethod method, Origins origins) {
    this.method = method;
    this.origins = origins;
  }

  /** Returns the message for the instruction at {@code pc}, or null if there is none to give. */
  public static @Nullable String of(JvmMethod method, int pc) {
    byte[] classFile = method.owner().classFile().orElseThrow().bytes();
    try {
      for (MethodModel model : ClassFile.of().parse(classFile).methods()) {
        if (model.methodName().equalsString(method.name())
            && model.methodType().equalsString(method.descriptor())) {
          Origins origins = new Origins(model.findAttribute(Attributes.code()).orElseThrow());
          return new NullMessage(method, origins).at(pc);
        }
      }
      return null;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      // Code with subroutines is not verified, and may be malformed where it has not run.
      return null;
    }
  }

  private @Nullable String at(int pc) {
    Instruction failed = origins.instructionAt(pc);
    String action = failed == null ? null : action(failed);
    if (failed == null || action == null) {
      return null;
    }
    // What is null is always the deepest operand.
    int depth = StackEffect.of(failed).pops() - 1;
    String value = describe(pc, depth, MAX_PATH);
    if (value == null) {
      return "Cannot " + action;
    }
    boolean isResult = origins.instructionAt(origins.of(pc, depth)) instanceof InvokeInstruction;
    return "Cannot "
        + action
        + " because "
        + (isResult ? "the return value of " : "")
        + quote(value)
        + " is null";
  }

  private static @Nullable String action(Instruction failed) {
    if (failed instanceof ArrayLoadInstruction load) {
      return "load from " + elementName(load.typeKind()) + " array";
    } else if (failed instanceof ArrayStoreInstruction store) {
      return "store to " + elementName(store.typeKind()) + " array";
    } else if (failed instanceof FieldInstruction field) {
      String verb = field.opcode() == Opcode.GETFIELD ? "read" : "assign";
      return verb + " field " + quote(field.name().stringValue());
    } else if (failed instanceof InvokeInstruction invoke
        && !invoke.name().equalsString("<init>")) {
      return "invoke " + quote(signature(invoke));
    }
    return switch (failed.opcode()) {
      case ARRAYLENGTH -> "read the array length";
      case ATHROW -> "throw exception";
      case MONITORENTER -> "enter synchronized block";
      case MONITOREXIT -> "exit synchronized block";
      default -> null;
    };
  }

  /** Returns source text for an operand of the instruction at {@code user}, if there is any. */
  private @Nullable String describe(int user, int depth, int path) {
    int pc = origins.of(user, depth);
    Instruction origin = path == 0 || parts++ > MAX_PARTS ? null : origins.instructionAt(pc);
    if (origin instanceof LoadInstruction load) {
      return localName(load.slot(), pc, user);
    } else if (origin instanceof InvokeInstruction invoke) {
      return signature(invoke);
    } else if (origin instanceof FieldInstruction field) {
      String holder =
          field.opcode() == Opcode.GETSTATIC ? className(field.owner()) : describe(pc, 0, path - 1);
      return (holder == null ? "" : holder + ".") + field.name().stringValue();
    } else if (origin instanceof ConstantInstruction constant
        && !(constant instanceof ConstantInstruction.LoadConstantInstruction)) {
      return constant.opcode() == Opcode.ACONST_NULL ? "null" : constant.constantValue().toString();
    } else if (origin != null
        && (origin.opcode() == Opcode.AALOAD || origin.opcode() == Opcode.IALOAD)) {
      String array = Objects.requireNonNullElse(describe(pc, 1, path - 1), "<array>");
      return array + "[" + Objects.requireNonNullElse(describe(pc, 0, path), "...") + "]";
    }
    return null;
  }

  private String localName(int slot, int loadPc, int user) {
    for (LocalVariable variable : method.localVariables()) {
      if (variable.slot() == slot && variable.startPc() <= loadPc && loadPc <= variable.endPc()) {
        return variable.name();
      }
    }
    if (slot < Math.min(method.argumentSlots(), TRACKED_LOCALS)
        && !origins.isWrittenBefore(user, slot)) {
      int number = 0;
      MethodTypeDesc type = MethodTypeDesc.ofDescriptor(method.descriptor());
      for (int next = method.isStatic() ? 0 : 1; next <= slot; number++) {
        next += StackEffect.slots(type.parameterType(number));
      }
      return number == 0 ? "this" : "<parameter" + number + ">";
    }
    return "<local" + slot + ">";
  }

  private static String signature(InvokeInstruction invoke) {
    StringJoiner parameters = new StringJoiner(", ", "(", ")");
    for (ClassDesc type : invoke.typeSymbol().parameterList()) {
      parameters.add(typeName(type).replaceFirst("^java\\.lang\\.(?=Object|String)", ""));
    }
    return className(invoke.owner()) + "." + invoke.name().stringValue() + parameters;
  }

  private static String typeName(ClassDesc type) {
    if (type.isArray()) {
      return typeName(type.componentType()) + "[]";
    }
    return (type.packageName().isEmpty() ? "" : type.packageName() + ".") + type.displayName();
  }

  private static String className(ClassEntry type) {
    return type.asInternalName()
        .replace('/', '.')
        .replaceFirst("^java\\.lang\\.(?=(Object|String)$)", "");
  }

  private static String elementName(TypeKind kind) {
    return switch (kind) {
      case REFERENCE -> "object";
      case BYTE -> "byte/boolean";
      default -> kind.name().toLowerCase(Locale.ROOT);
    };
  }

  private static String quote(String text) {
    return '"' + text + '"';
  }
}
