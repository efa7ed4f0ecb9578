package io.jvmmemory.lab.results;

/** Stored results cannot be read, written or merged. The message names the cause. */
public final class ResultsException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ResultsException(String message) {
    super(message);
  }

  ResultsException(String message, Throwable cause) {
    super(message, cause);
  }
}
