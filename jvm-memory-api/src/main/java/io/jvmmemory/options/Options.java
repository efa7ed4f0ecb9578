package io.jvmmemory.options;

/** The value of every option of one runtime. */
public interface Options {
  /** Returns the value that was given or derived, or else the default. */
  <T> T get(Option<T> option);

  /** Returns whether the user gave a value, through a flag or the builder. */
  boolean isSet(Option<?> option);
}
