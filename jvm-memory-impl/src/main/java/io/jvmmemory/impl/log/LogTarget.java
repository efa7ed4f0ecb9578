package io.jvmmemory.impl.log;

import java.util.Map;
import java.util.Set;

/**
 * What the flags ask of one output.
 *
 * @param levels the lowest level to write, for each topic that was selected
 */
public record LogTarget(
    Destination destination, Map<Topic, Level> levels, Set<Decorator> decorators) {
  /** Where lines go. */
  public sealed interface Destination {}

  /** One of the builder's outputs. */
  public enum Stream implements Destination {
    STDOUT,
    STDERR
  }

  /**
   * A file.
   *
   * @param name may hold {@code %p} and {@code %t}
   * @param archives how many full or earlier files to keep; with none, the file is never rotated
   * @param rotationBytes the size at which the file is full, or 0 for none
   */
  public record File(String name, int archives, long rotationBytes) implements Destination {}

  boolean takes(Topic topic, Level level) {
    return level.compareTo(levels.getOrDefault(topic, Level.OFF)) >= 0;
  }
}
