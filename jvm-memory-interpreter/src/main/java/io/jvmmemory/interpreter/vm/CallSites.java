package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.jvmmemory.interpreter.bootstrap.CallSiteClasses;
import io.jvmmemory.interpreter.code.Code;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import java.util.List;

/** Links dynamic call sites to ordinary methods, with none of {@code java.lang.invoke} running. */
final class CallSites {
  private final Machine machine;
  private int serial;

  CallSites(Machine machine) {
    this.machine = machine;
  }

  Code link(JvmClass caller, int index) {
    RuntimeConstantPool pool = caller.constantPool();
    if (pool.symbol(index) instanceof Constant.InvokeDynamic site) {
      return linkDynamic(caller, site);
    }
    JvmMethod method = pool.resolveMethod(index);
    String descriptor = ((Constant.MethodRef) pool.symbol(index)).descriptor();
    return machine.methods.install(
        caller.newNativeStub("polymorphic call", descriptor, method.isStatic()),
        machine.methods.findPolymorphic(method, descriptor));
  }

  private Code linkDynamic(JvmClass caller, Constant.InvokeDynamic site) {
    List<String> text = CallSiteClasses.concatenationText(caller, site).orElse(null);
    if (text != null) {
      return machine.methods.install(
          caller.newNativeStub("string concatenation", site.descriptor(), true),
          new Concatenation(text, site.descriptor()));
    }
    byte[] classFile = CallSiteClasses.generate(caller, site, ++serial).orElse(null);
    if (classFile == null) {
      throw new UnsupportedFeatureException(
          "bootstrap method " + CallSiteClasses.bootstrapName(caller, site.bootstrapMethod()));
    }
    JvmClass generated = caller.loader().defineHidden(classFile, caller);
    return machine.methods.codeOf(generated.method(CallSiteClasses.METHOD, site.descriptor()));
  }
}
