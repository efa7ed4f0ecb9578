package com.example.gc;

import io.jvmmemory.testkit.operations.Mutator;
import io.jvmmemory.testkit.operations.Operation;

/** The second collection finds the nursery empty. */
public record CollectTwice() implements Operation {
  @Override
  public void applyTo(Mutator mutator) {
    mutator.heap().collectYoung();
    mutator.heap().collectYoung();
  }
}
