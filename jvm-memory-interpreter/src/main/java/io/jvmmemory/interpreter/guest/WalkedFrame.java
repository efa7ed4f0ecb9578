package io.jvmmemory.interpreter.guest;

import java.lang.StackWalker.Option;
import java.lang.invoke.MethodType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A frame that a {@code StackWalker} has found. */
@SuppressWarnings("NullAway.Init") // The machine makes these, and fills in their fields.
final class WalkedFrame implements StackWalker.StackFrame {
  StackTraceElement element;
  Class<?> owner;
  String descriptor;
  int pc;
  Set<Option> options;

  @Override
  public String getClassName() {
    return element.getClassName();
  }

  @Override
  public Class<?> getDeclaringClass() {
    if (!options.contains(Option.RETAIN_CLASS_REFERENCE)) {
      throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
    }
    return owner;
  }

  @Override
  public String getMethodName() {
    return toStackTraceElement().getMethodName();
  }

  @Override
  public MethodType getMethodType() {
    return MethodType.fromMethodDescriptorString(
        getDescriptor(), getDeclaringClass().getClassLoader());
  }

  @Override
  public String getDescriptor() {
    requireMethodInfo();
    return descriptor;
  }

  @Override
  public int getByteCodeIndex() {
    return isNativeMethod() ? -1 : pc;
  }

  @Override
  public @Nullable String getFileName() {
    return toStackTraceElement().getFileName();
  }

  @Override
  public int getLineNumber() {
    return toStackTraceElement().getLineNumber();
  }

  @Override
  public boolean isNativeMethod() {
    return toStackTraceElement().isNativeMethod();
  }

  @Override
  public StackTraceElement toStackTraceElement() {
    requireMethodInfo();
    return element;
  }

  @Override
  public String toString() {
    return hasMethodInfo() ? element.toString() : getClassName();
  }

  private void requireMethodInfo() {
    if (!hasMethodInfo()) {
      throw new UnsupportedOperationException("The walker has the option DROP_METHOD_INFO");
    }
  }

  /** JDK 17 lacks the option, so it goes by its name. */
  private boolean hasMethodInfo() {
    for (Option option : options) {
      if (option.name().equals("DROP_METHOD_INFO")) {
        return false;
      }
    }
    return true;
  }
}
