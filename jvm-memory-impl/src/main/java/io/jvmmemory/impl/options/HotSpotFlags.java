package io.jvmmemory.impl.options;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;

/**
 * The {@code -XX:} flags of the real JVM. The lists are read when this class is first used, which
 * takes a flag that is not modelled.
 */
final class HotSpotFlags {
  static final ImmutableSet<String> COLLECTORS;
  static final ImmutableSet<String> RESTATEMENTS;
  static final ImmutableSet<String> MEMORY;
  static final ImmutableSet<String> UNRELATED;
  static final ImmutableSet<String> LOG_TAGS;

  static {
    Properties lists = new Properties();
    try (InputStream in = HotSpotFlags.class.getResourceAsStream("hotspot-flags.properties")) {
      lists.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    COLLECTORS = list(lists, "collectors");
    RESTATEMENTS = list(lists, "restatements");
    MEMORY = list(lists, "memory");
    UNRELATED = list(lists, "unrelated");
    LOG_TAGS = list(lists, "logTags");
  }

  private HotSpotFlags() {}

  static Set<String> names() {
    return Sets.union(COLLECTORS, Sets.union(MEMORY, UNRELATED));
  }

  private static ImmutableSet<String> list(Properties lists, String key) {
    return ImmutableSet.copyOf(
        Splitter.on(' ').split(Objects.requireNonNull(lists.getProperty(key))));
  }
}
