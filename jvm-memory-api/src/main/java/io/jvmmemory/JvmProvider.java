package io.jvmmemory;

/** The service through which the API finds its implementation. Embedders use {@link Jvm}. */
public interface JvmProvider {
  /** Returns a builder with the default options. */
  Jvm.Builder newBuilder();
}
