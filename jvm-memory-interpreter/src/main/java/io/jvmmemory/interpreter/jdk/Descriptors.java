package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.interpreter.bootstrap.Types;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Native;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Finds the classes that descriptors name. */
final class Descriptors {
  private Descriptors() {}

  static List<String> parametersOf(String methodDescriptor) {
    List<String> parameters = new ArrayList<>();
    for (ClassDesc type : MethodTypeDesc.ofDescriptor(methodDescriptor).parameterList()) {
      parameters.add(type.descriptorString());
    }
    return parameters;
  }

  static String resultOf(String methodDescriptor) {
    return MethodTypeDesc.ofDescriptor(methodDescriptor).returnType().descriptorString();
  }

  /** Returns the names of the classes in the descriptor of a field or a method. */
  static List<String> classesIn(String descriptor) {
    List<String> types = new ArrayList<>();
    if (descriptor.startsWith("(")) {
      types.addAll(parametersOf(descriptor));
      types.add(resultOf(descriptor));
    } else {
      types.add(descriptor);
    }
    types.removeIf(type -> type.length() == 1);
    types.replaceAll(type -> Types.nameOf(ClassDesc.ofDescriptor(type)));
    return types;
  }

  /** Goes on once {@code loader} can give all these classes without the guest's help. */
  static void load(Call call, JvmClassLoader loader, List<String> names, Native then) {
    if (loader == call.machine.loaders.boot || loader == call.machine.loaders.application) {
      then.run(call);
    } else {
      loadEach(call, loader, names.iterator(), then);
    }
  }

  private static void loadEach(
      Call call, JvmClassLoader loader, Iterator<String> names, Native then) {
    if (names.hasNext()) {
      call.load(loader, names.next(), next -> loadEach(next, loader, names, then));
    } else {
      then.run(call);
    }
  }

  /** Returns the type of a field's descriptor, or of {@code V}. This is a safepoint. */
  static JvmClass resolve(Call call, JvmClassLoader loader, String descriptor) {
    return call.machine.resolve(loader, ClassDesc.ofDescriptor(descriptor));
  }
}
