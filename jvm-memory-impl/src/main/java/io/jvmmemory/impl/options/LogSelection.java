package io.jvmmemory.impl.options;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.impl.log.Level;
import io.jvmmemory.impl.log.Topic;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One selection of {@code -Xlog}, such as {@code gc+heap*=debug}.
 *
 * @param wildcard whether a line may have more tags than these
 */
record LogSelection(Set<String> tags, boolean wildcard, Level level) {
  private static final int MAX_TAGS = 5;

  static LogSelection parse(String text) {
    List<String> parts = Splitter.on('=').limit(2).splitToList(text);
    Level level = parts.size() == 1 ? Level.INFO : level(parts.get(1));
    String names = Ascii.toLowerCase(parts.get(0));
    if (names.equals("all")) {
      return new LogSelection(Set.of(), true, level);
    }
    boolean wildcard = names.endsWith("*");
    Set<String> tags = new HashSet<>();
    for (String tag : Splitter.on('+').split(names.replaceFirst("\\*$", ""))) {
      if (!HotSpotFlags.LOG_TAGS.contains(tag)) {
        throw new ConfigurationException(
            "Invalid tag '"
                + tag
                + "' in log selection"
                + Spelling.closest(tag, HotSpotFlags.LOG_TAGS)
                    .map(closest -> ". Did you mean '" + closest + "'?")
                    .orElse(""));
      }
      if (!tags.add(tag)) {
        throw new ConfigurationException("The selection has the tag '" + tag + "' twice");
      }
    }
    if (tags.size() > MAX_TAGS) {
      throw new ConfigurationException("A selection has at most " + MAX_TAGS + " tags");
    }
    return new LogSelection(tags, wildcard, level);
  }

  private static Level level(String name) {
    Level level = Enums.getIfPresent(Level.class, Ascii.toUpperCase(name)).orNull();
    if (level == null) {
      throw new ConfigurationException(
          "Invalid level '" + name + "': expected off, trace, debug, info, warning or error");
    }
    return level;
  }

  /** Returns the model's topics that this selects. */
  List<Topic> topics() {
    return Arrays.stream(Topic.values())
        .filter(topic -> topic.tags().containsAll(tags))
        .filter(topic -> wildcard || topic.tags().size() == tags.size())
        .toList();
  }
}
