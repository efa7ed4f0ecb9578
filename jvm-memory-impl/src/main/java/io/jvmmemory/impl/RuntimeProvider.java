package io.jvmmemory.impl;

import io.jvmmemory.Jvm;
import io.jvmmemory.JvmProvider;

/** The service that the API finds. */
public final class RuntimeProvider implements JvmProvider {
  /** Called by the service loader. */
  public RuntimeProvider() {}

  @Override
  public Jvm.Builder newBuilder() {
    return new RuntimeBuilder();
  }
}
