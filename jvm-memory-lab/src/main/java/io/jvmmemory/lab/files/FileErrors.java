package io.jvmmemory.lab.files;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for what went wrong with a file. */
public final class FileErrors {
  private FileErrors() {}

  /** Returns the cause, without the file's name. */
  public static String describe(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof CharacterCodingException) {
      return "not text in UTF-8";
    }
    if (cause instanceof EOFException) {
      return "the compressed file is truncated";
    }
    if (cause instanceof FileSystemException refusal && refusal.getReason() != null) {
      return refusal.getReason();
    }
    return String.valueOf(cause.getMessage());
  }
}
