package io.jvmmemory.lab.dump;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A heap dump cannot be used. The message starts with the file and, if it opened, the offset. */
public final class DumpException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  DumpException(String message) {
    super(message);
  }

  DumpException(Path file, IOException cause) {
    super(file + ": " + describe(cause), cause);
  }

  private static String describe(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file";
    }
    return cause instanceof AccessDeniedException
        ? "permission denied"
        : "cannot be read: " + cause.getMessage();
  }
}
