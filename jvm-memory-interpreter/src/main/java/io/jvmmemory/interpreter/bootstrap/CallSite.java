package io.jvmmemory.interpreter.bootstrap;

import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import java.lang.constant.MethodTypeDesc;

/** An {@code invokedynamic} that is being linked. */
record CallSite(JvmClass caller, String name, MethodTypeDesc type, int serial) {
  CallSite(JvmClass caller, Constant.InvokeDynamic site, int serial) {
    this(caller, site.name(), MethodTypeDesc.ofDescriptor(site.descriptor()), serial);
  }
}
