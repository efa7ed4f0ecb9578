package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.interpreter.vm.Machine;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The type of a call site or of an access mode, without the handle itself. */
record Signature(List<Type> parameters, Type result) {
  /** This may be a safepoint. */
  static Signature resolve(Machine machine, JvmClassLoader loader, String descriptor) {
    MethodTypeDesc symbols = MethodTypeDesc.ofDescriptor(descriptor);
    List<Type> parameters = new ArrayList<>();
    for (ClassDesc parameter : symbols.parameterList()) {
      parameters.add(Type.resolve(machine, loader, parameter));
    }
    return new Signature(parameters, Type.resolve(machine, loader, symbols.returnType()));
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",", "(", ")" + result);
    for (Type parameter : parameters) {
      text.add(parameter.toString());
    }
    return text.toString();
  }
}
