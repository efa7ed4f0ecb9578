package io.jvmmemory.impl.log;

import java.util.List;
import java.util.function.Consumer;

/**
 * The logs that a runtime is to open.
 *
 * @param out takes the lines for {@code stdout}
 * @param err takes the lines for {@code stderr}
 */
public record LogSetup(List<LogTarget> targets, Consumer<String> out, Consumer<String> err) {
  /** Returns whether {@code stdout} gets what {@code -verbose:gc} asks for. */
  public boolean isVerbose() {
    return targets.stream()
        .anyMatch(
            target ->
                target.destination() == LogTarget.Stream.STDOUT
                    && target.takes(Topic.GC, Level.INFO));
  }
}
