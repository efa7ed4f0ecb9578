package io.jvmmemory.lab.trace;

import io.jvmmemory.lab.files.FileErrors;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A trace cannot be replayed. The message starts with the file and, where there is one, the line.
 */
public final class TraceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What went wrong. */
  public enum Kind {
    /** The file is unreadable or wrong, whatever the heap. */
    INVALID,
    /** The trace uses an object that had become unreachable, and a collection took it. */
    ZOMBIE,
    /** The trace needs a larger heap. */
    OUT_OF_MEMORY
  }

  private final Kind kind;

  TraceException(Kind kind, Path file, long line, String problem) {
    super(file + ":" + line + ": " + problem);
    this.kind = kind;
  }

  TraceException(Path file, IOException cause) {
    super(file + ": " + FileErrors.describe(cause), cause);
    this.kind = Kind.INVALID;
  }

  /** Returns what went wrong. */
  public Kind kind() {
    return kind;
  }
}
