package io.jvmmemory.interpreter.bootstrap;

import static java.lang.invoke.MethodHandleInfo.REF_getField;
import static java.lang.invoke.MethodHandleInfo.REF_getStatic;
import static java.lang.invoke.MethodHandleInfo.REF_invokeInterface;
import static java.lang.invoke.MethodHandleInfo.REF_invokeSpecial;
import static java.lang.invoke.MethodHandleInfo.REF_invokeStatic;
import static java.lang.invoke.MethodHandleInfo.REF_invokeVirtual;
import static java.lang.invoke.MethodHandleInfo.REF_newInvokeSpecial;
import static java.lang.invoke.MethodHandleInfo.REF_putField;
import static java.lang.invoke.MethodHandleInfo.REF_putStatic;

import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.smallrye.classfile.CodeBuilder;
import io.smallrye.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** What a method handle constant refers to, and the bytecode that it stands for (JVMS 5.4.3.5). */
record Member(int kind, String ownerName, String name, String descriptor, boolean isInterface) {
  static Member of(JvmClass caller, Constant.MethodHandle handle) {
    RuntimeConstantPool pool = caller.constantPool();
    Constant reference = pool.symbol(handle.referenceIndex());
    if (reference instanceof Constant.FieldRef field) {
      String owner = ((Constant.ClassRef) pool.symbol(field.classIndex())).name();
      return new Member(handle.kind(), owner, field.name(), field.descriptor(), false);
    }
    Constant.MethodRef method = (Constant.MethodRef) reference;
    String owner = ((Constant.ClassRef) pool.symbol(method.classIndex())).name();
    if (handle.kind() == REF_invokeSpecial
        && !method.isInterface()
        && !owner.equals(caller.name())) {
      // The search starts at the caller's superclass, which the generated class does not share.
      owner = caller.superclass().orElse(caller).name();
    }
    return new Member(
        handle.kind(), owner, method.name(), method.descriptor(), method.isInterface());
  }

  boolean isField() {
    return kind < REF_invokeVirtual;
  }

  boolean isConstructor() {
    return kind == REF_newInvokeSpecial;
  }

  boolean hasReceiver() {
    return kind != REF_getStatic
        && kind != REF_putStatic
        && kind != REF_invokeStatic
        && !isConstructor();
  }

  ClassDesc owner() {
    return Types.named(ownerName);
  }

  /** Returns the type of the handle, in which a receiver is the first parameter. */
  MethodTypeDesc type() {
    MethodTypeDesc declared =
        MethodTypeDesc.ofDescriptor(
            switch (kind) {
              case REF_getField, REF_getStatic -> "()" + descriptor;
              case REF_putField, REF_putStatic -> '(' + descriptor + ")V";
              default -> descriptor;
            });
    if (isConstructor()) {
      return declared.changeReturnType(owner());
    }
    return hasReceiver() ? declared.insertParameterTypes(0, owner()) : declared;
  }

  /** Emits the instruction. A constructor's instance must be on the stack, below its arguments. */
  void access(CodeBuilder code) {
    if (isField()) {
      code.fieldAccess(opcode(), owner(), name, ClassDesc.ofDescriptor(descriptor));
    } else {
      code.invoke(opcode(), owner(), name, MethodTypeDesc.ofDescriptor(descriptor), isInterface);
    }
  }

  private Opcode opcode() {
    return switch (kind) {
      case REF_getField -> Opcode.GETFIELD;
      case REF_getStatic -> Opcode.GETSTATIC;
      case REF_putField -> Opcode.PUTFIELD;
      case REF_putStatic -> Opcode.PUTSTATIC;
      case REF_invokeVirtual -> Opcode.INVOKEVIRTUAL;
      case REF_invokeStatic -> Opcode.INVOKESTATIC;
      case REF_invokeInterface -> Opcode.INVOKEINTERFACE;
      default -> Opcode.INVOKESPECIAL;
    };
  }
}
