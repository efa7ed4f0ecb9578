package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ExceptionHandler;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.LineNumber;
import io.jvmmemory.classes.LocalVariable;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.classfile.Descriptors;
import io.jvmmemory.impl.classfile.MethodCode;
import io.jvmmemory.thread.SlotKind;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A method, with the slot kinds that an invocation checks. */
public final class RuntimeMethod implements JvmMethod {
  private static final int MAX_ARGUMENT_SLOTS = 255;
  private static final int MAX_SLOTS = 65_535;
  private static final int NATIVE_VARARGS = Modifier.NATIVE | 0x80;

  private final RuntimeClass owner;

  private final int modifiers;
  private final String name;
  private final String descriptor;
  private final int maxLocals;
  private final int maxStack;

  private final List<ExceptionHandler> exceptionHandlers;
  private final MethodCode code;
  private final byte[] argumentKinds;
  private final byte[] resultKinds;
  private volatile @Nullable Object compiledCode;

  RuntimeMethod(RuntimeClass owner, ClassDefinition.Method definition, MethodCode code) {
    this.owner = owner;
    this.code = code;

    modifiers = definition.modifiers();
    name = definition.name();
    descriptor = Descriptors.internalForm(definition.descriptor());
    exceptionHandlers = definition.exceptionHandlers();
    Descriptors.Signature signature = Descriptors.signature(descriptor);
    if (signature == null || !Descriptors.isMethodName(name)) {
      throw malformed("has an illegal name or descriptor");
    }
    List<ValueType> arguments = new ArrayList<>(signature.parameters());
    if (!Modifier.isStatic(modifiers)) {
      arguments.add(0, ValueType.REFERENCE);
    }
    argumentKinds = slotKinds(arguments);
    resultKinds = slotKinds(signature.result() == null ? List.of() : List.of(signature.result()));
    boolean hasCode = hasCode();
    // A native method's frame holds its arguments, and has room to call any other method.
    maxLocals = hasCode ? definition.maxLocals() : argumentKinds.length;
    maxStack = hasCode ? definition.maxStack() : isNative() ? MAX_ARGUMENT_SLOTS : 0;
    for (ExceptionHandler handler : exceptionHandlers) {
      if (!hasCode
          || handler.startPc() < 0
          || handler.endPc() <= handler.startPc()
          || handler.handlerPc() < 0) {
        throw malformed("has an illegal " + handler);
      }
    }
    if (argumentKinds.length > MAX_ARGUMENT_SLOTS) {
      throw malformed("has more than " + MAX_ARGUMENT_SLOTS + " slots of arguments");
    }
    if (maxLocals < argumentKinds.length) {
      throw malformed(
          "has " + maxLocals + " locals, but its arguments take " + argumentKinds.length);
    }
    if (maxLocals > MAX_SLOTS || maxStack < 0 || maxStack > MAX_SLOTS) {
      throw malformed("must have from 0 to " + MAX_SLOTS + " locals and operands");
    }
  }

  /** A cast with a better error. The fast paths cast directly, since this costs them registers. */
  public static RuntimeMethod of(JvmMethod method) {
    if (method instanceof RuntimeMethod own) {
      return own;
    }
    throw Foreign.refusal(method, JvmMethod.class);
  }

  /** Returns the tag of this method's runtime. */
  public long tag() {
    return owner.tag();
  }

  public MethodCode code() {
    return code;
  }

  /** Returns whether this method can override or be overridden. */
  boolean isVirtual() {
    return (modifiers & (Modifier.STATIC | Modifier.PRIVATE)) == 0 && !name.startsWith("<");
  }

  /**
   * Returns whether this overrides a method of its name and descriptor with no third's help (JVMS
   * 5.4.5).
   */
  boolean directlyOverrides(RuntimeMethod other) {
    return isVirtual()
        && other.isVirtual()
        && ((other.modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
            || owner.isInSamePackageAs(other.owner));
  }

  public boolean hasCode() {
    return (modifiers & (Modifier.NATIVE | Modifier.ABSTRACT)) == 0;
  }

  /**
   * Returns the PC of the first handler that catches {@code thrown} at {@code pc}, or -1. Nothing
   * is loaded: a class that is not loaded has no instances.
   */
  public int handlerFor(int pc, RuntimeClass thrown) {
    for (ExceptionHandler handler : exceptionHandlers()) {
      if (handler.covers(pc) && catches(handler.catchType(), thrown)) {
        return handler.handlerPc();
      }
    }
    return -1;
  }

  private boolean catches(@Nullable String catchType, RuntimeClass thrown) {
    if (catchType == null) {
      return true;
    }
    RuntimeClass caught = owner.loader().visible(catchType);
    return caught != null && thrown.isSubtypeOf(caught);
  }

  /** Returns the {@link SlotKind} ordinal of each slot of the arguments. */
  public byte[] argumentKinds() {
    return argumentKinds;
  }

  /** Returns the {@link SlotKind} ordinal of each slot of the result. */
  public byte[] resultKinds() {
    return resultKinds;
  }

  /** Returns what the code cache holds for this method. */
  public @Nullable Object compiledCode() {
    return compiledCode;
  }

  public void setCompiledCode(@Nullable Object code) {
    compiledCode = code;
  }

  @Override
  public RuntimeClass owner() {
    return owner;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String descriptor() {
    return descriptor;
  }

  @Override
  public int modifiers() {
    return modifiers;
  }

  @Override
  public boolean isStatic() {
    return Modifier.isStatic(modifiers);
  }

  @Override
  public int argumentSlots() {
    return argumentKinds.length;
  }

  @Override
  public int maxLocals() {
    return maxLocals;
  }

  @Override
  public int maxStack() {
    return maxStack;
  }

  @Override
  public boolean isNative() {
    return Modifier.isNative(modifiers);
  }

  @Override
  public boolean isAbstract() {
    return Modifier.isAbstract(modifiers);
  }

  @Override
  public List<ExceptionHandler> exceptionHandlers() {
    return exceptionHandlers;
  }

  @Override
  public boolean isSignaturePolymorphic() {
    return (modifiers & NATIVE_VARARGS) == NATIVE_VARARGS
        && descriptor.startsWith("([Ljava/lang/Object;)")
        && owner.loader().isBoot()
        && (owner.name().equals("java.lang.invoke.MethodHandle")
            || owner.name().equals("java.lang.invoke.VarHandle"));
  }

  @Override
  public byte[] bytecode() {
    return code.copyOfBytecode();
  }

  @Override
  public List<LineNumber> lineNumbers() {
    return code.lineNumbers();
  }

  @Override
  public OptionalInt lineAt(int pc) {
    return code.lineAt(pc);
  }

  @Override
  public List<LocalVariable> localVariables() {
    return code.localVariables();
  }

  @Override
  public String toString() {
    return owner.name() + "." + name + descriptor;
  }

  private LinkageException malformed(String problem) {
    return new LinkageException(ClassFormatError.class, "Method " + this + " " + problem);
  }

  private static byte[] slotKinds(List<ValueType> types) {
    byte[] kinds = new byte[2 * types.size()];
    int count = 0;
    for (ValueType type : types) {
      SlotKind kind =
          switch (type) {
            case BOOLEAN, BYTE, CHAR, SHORT, INT -> SlotKind.INT;
            case FLOAT -> SlotKind.FLOAT;
            case LONG -> SlotKind.LONG;
            case DOUBLE -> SlotKind.DOUBLE;
            case REFERENCE -> SlotKind.REFERENCE;
          };
      kinds[count++] = (byte) kind.ordinal();
      if (type.bytes() == Long.BYTES) {
        kinds[count++] = (byte) SlotKind.SECOND_HALF.ordinal();
      }
    }
    return Arrays.copyOf(kinds, count);
  }
}
