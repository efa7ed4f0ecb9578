package io.jvmmemory.impl.thread;

import io.jvmmemory.impl.classes.RuntimeMethod;

/** What a stack knows of a frame besides its slots. Each depth has one, which its frames reuse. */
final class Activation {
  RuntimeMethod method;
  long serial;

  // Positions among the stack's slots.
  int base;
  int operandBase;
  int operandLimit;

  int pc;
  int returnAddress;

  Activation(RuntimeMethod method) {
    this.method = method;
  }
}
