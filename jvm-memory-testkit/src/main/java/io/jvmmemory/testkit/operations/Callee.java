package io.jvmmemory.testkit.operations;

/** The methods that every program has. */
public enum Callee {
  /** It has no exception handler. */
  PLAIN,
  /** It catches the instances of class 0. */
  CATCHING,
  /** It catches everything, as {@code finally} does. */
  GUARDED,
  /** It is native. */
  NATIVE
}
