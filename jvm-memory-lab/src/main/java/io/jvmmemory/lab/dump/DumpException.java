package io.jvmmemory.lab.dump;

import io.jvmmemory.lab.files.FileErrors;
import java.io.IOException;
import java.nio.file.Path;

/** A heap dump cannot be used. The message starts with the file and, if it opened, the offset. */
public final class DumpException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  DumpException(String message) {
    super(message);
  }

  DumpException(Path file, IOException cause) {
    super(file + ": " + FileErrors.describe(cause), cause);
  }
}
