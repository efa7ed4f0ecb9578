package io.jvmmemory.impl.log;

/** The levels of {@code -Xlog}. An output takes the lines of its level and of later ones. */
public enum Level {
  TRACE,
  DEBUG,
  INFO,
  WARNING,
  ERROR,
  OFF
}
