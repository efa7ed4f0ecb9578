package io.jvmmemory.classes;

import org.jspecify.annotations.Nullable;

/**
 * An entry of a method's exception table (JVMS 2.10).
 *
 * @param startPc the first PC that it covers
 * @param endPc the PC after the last that it covers
 * @param handlerPc where the handler starts
 * @param catchType the name of the class that it catches, or null for any, as {@code finally} does
 */
public record ExceptionHandler(int startPc, int endPc, int handlerPc, @Nullable String catchType) {
  /** Spells {@code catchType} with dots. */
  public ExceptionHandler {
    catchType = catchType == null ? null : catchType.replace('/', '.');
  }

  /** Returns whether this handler is active at {@code pc}. */
  public boolean covers(int pc) {
    return startPc <= pc && pc < endPc;
  }
}
