package io.jvmmemory.classes;

/**
 * A class's run-time constant pool (JVMS 5.1), with the indices of its class file. That of a class
 * without a class file has no usable entry.
 *
 * <p>A symbolic reference is resolved when first asked for (JVMS 5.4.3), which may load classes and
 * is then a safepoint. After that the answer is one array read. A failure is a {@link
 * io.jvmmemory.error.LinkageException}, and every later attempt fails the same way. An index that
 * holds the wrong kind of entry gives one whose kind is {@link VerifyError}.
 */
public interface RuntimeConstantPool {
  /** Returns the class that this pool belongs to, and whose access rights it has. */
  JvmClass owner();

  /** Returns one more than the highest index. */
  int size();

  /** Returns an entry as the class file has it. Numbers need no resolution. */
  Constant symbol(int index);

  /** Returns whether an entry has been resolved to a class, a member or an object. */
  boolean isResolved(int index);

  /** Resolves a {@link Constant.ClassRef} (JVMS 5.4.3.1). */
  JvmClass resolveClass(int index);

  /** Resolves a {@link Constant.FieldRef} (JVMS 5.4.3.2). */
  JvmField resolveField(int index);

  /**
   * Resolves a {@link Constant.MethodRef} (JVMS 5.4.3.3 and 5.4.3.4). If the method {@linkplain
   * JvmMethod#isSignaturePolymorphic is signature polymorphic}, the call has the descriptor of the
   * {@link #symbol}.
   */
  JvmMethod resolveMethod(int index);

  /** Resolves a method, and selects the one that {@code invokespecial} runs (JVMS 6.5). */
  JvmMethod selectSpecial(int index);

  /**
   * Returns the slot for the object that a string, class, method type, method handle or dynamic
   * constant resolves to. This is not a safepoint.
   */
  ConstantSlot slot(int index);

  /**
   * Returns the slot of the {@code invokedynamic} at {@code pc} of one of the owner's methods. Each
   * instruction has its own, even if several share an entry. This is not a safepoint.
   */
  ConstantSlot callSite(JvmMethod method, int pc);
}
