package io.jvmmemory.lab.cli;

/** The command line or its input is wrong. The message is all that the user sees. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UsageException(String message) {
    super(message);
  }
}
