package io.jvmmemory.impl;

import java.io.Flushable;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Where the text that flags ask for goes. */
record FlagOutput(Appendable target) {
  /** Writes whole lines, which no other runtime's output on the same target splits. */
  void write(String lines) {
    try {
      synchronized (target) {
        target.append(lines);
        if (target instanceof Flushable buffered) {
          buffered.flush();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write to the builder's output", e);
    }
  }
}
