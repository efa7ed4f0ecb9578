package io.jvmmemory.lab.cli;

import io.jvmmemory.lab.files.FileErrors;
import java.io.IOException;
import java.nio.file.Path;

/** The command line or its input is wrong. The message is all that the user sees. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UsageException(String message) {
    super(message);
  }

  static UsageException cannotWrite(Path file, IOException cause) {
    return new UsageException("cannot write " + file + ": " + FileErrors.describe(cause));
  }
}
