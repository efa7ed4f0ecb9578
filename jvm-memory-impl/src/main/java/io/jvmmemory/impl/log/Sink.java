package io.jvmmemory.impl.log;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Takes lines that end in a line break. */
interface Sink extends Closeable {
  /** Writes and flushes. */
  void write(List<String> lines) throws IOException;

  @Override
  default void close() throws IOException {}
}
