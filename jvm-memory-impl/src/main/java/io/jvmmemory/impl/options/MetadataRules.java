package io.jvmmemory.impl.options;

import static io.jvmmemory.options.JvmOptions.COMPRESSED_CLASS_SPACE_SIZE;
import static io.jvmmemory.options.JvmOptions.ERA;
import static io.jvmmemory.options.JvmOptions.MAX_METASPACE_FREE_RATIO;
import static io.jvmmemory.options.JvmOptions.MAX_METASPACE_SIZE;
import static io.jvmmemory.options.JvmOptions.MAX_PERM_SIZE;
import static io.jvmmemory.options.JvmOptions.METASPACE_SIZE;
import static io.jvmmemory.options.JvmOptions.MIN_METASPACE_FREE_RATIO;
import static io.jvmmemory.options.JvmOptions.PERM_SIZE;
import static io.jvmmemory.options.JvmOptions.RESERVED_CODE_CACHE_SIZE;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.options.Era;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Map;

/**
 * Checks the options of Metaspace, the permanent generation and the code cache against each other.
 */
final class MetadataRules {
  /** The class space is made of these. */
  private static final long ROOT_CHUNK = 16L << 20;

  private static final ImmutableList<Option<?>> OF_METASPACE =
      ImmutableList.of(
          METASPACE_SIZE,
          MAX_METASPACE_SIZE,
          MIN_METASPACE_FREE_RATIO,
          MAX_METASPACE_FREE_RATIO,
          COMPRESSED_CLASS_SPACE_SIZE);
  private static final ImmutableList<Option<?>> OF_PERMANENT_GENERATION =
      ImmutableList.of(PERM_SIZE, MAX_PERM_SIZE);

  private MetadataRules() {}

  /** Returns the values that follow from those given. */
  static Map<Option<?>, Object> apply(Options given, List<String> notices) {
    checkRange(given, COMPRESSED_CLASS_SPACE_SIZE, 1L << 20, 3L << 30);
    checkRange(given, RESERVED_CODE_CACHE_SIZE, 4L << 10, 2L << 30);
    if (given.get(ERA) == Era.JDK8) {
      refuse(
          given,
          OF_PERMANENT_GENERATION,
          "only -XX:Era=jdk6 and -XX:Era=jdk7 have a permanent generation. JDK 8 replaced it with Metaspace, which MetaspaceSize and MaxMetaspaceSize size");
      checkFreeRatios(given);
      return ImmutableMap.<Option<?>, Object>builder()
          .putAll(capped(given, METASPACE_SIZE, MAX_METASPACE_SIZE, notices))
          .put(COMPRESSED_CLASS_SPACE_SIZE, classSpaceBytes(given))
          .buildOrThrow();
    }
    refuse(
        given,
        OF_METASPACE,
        "only -XX:Era=jdk8 has Metaspace. Earlier eras have a permanent generation, which PermSize and MaxPermSize size");
    return given.isSet(MAX_PERM_SIZE)
        ? capped(given, PERM_SIZE, MAX_PERM_SIZE, notices)
        : Map.of(MAX_PERM_SIZE, Math.max(given.get(PERM_SIZE), given.get(MAX_PERM_SIZE)));
  }

  private static long classSpaceBytes(Options given) {
    long wanted =
        Math.min(given.get(COMPRESSED_CLASS_SPACE_SIZE), given.get(MAX_METASPACE_SIZE) / 10 * 8);
    return Math.max(ROOT_CHUNK, Ergonomics.alignUp(wanted, ROOT_CHUNK));
  }

  private static Map<Option<?>, Object> capped(
      Options given, Option<Long> initial, Option<Long> max, List<String> notices) {
    if (given.isSet(initial) && given.get(initial) > given.get(max)) {
      notices.add("Reduced " + initial.name() + " to " + max.name() + ".");
    }
    return Map.of(initial, Math.min(given.get(initial), given.get(max)));
  }

  private static void refuse(Options given, List<Option<?>> ofAnotherEra, String reason) {
    for (Option<?> option : ofAnotherEra) {
      if (given.isSet(option)) {
        throw new ConfigurationException(
            "VM option '" + option.name() + "' is of another era: " + reason);
      }
    }
  }

  private static void checkFreeRatios(Options given) {
    int min = given.get(MIN_METASPACE_FREE_RATIO);
    int max = given.get(MAX_METASPACE_FREE_RATIO);
    if (min > max) {
      throw new ConfigurationException(
          "MinMetaspaceFreeRatio ("
              + min
              + ") must be less than or equal to MaxMetaspaceFreeRatio ("
              + max
              + ")");
    }
  }

  private static void checkRange(Options given, Option<Long> option, long min, long max) {
    long bytes = given.get(option);
    if (bytes < min || bytes > max) {
      throw new ConfigurationException(
          option.name()
              + "="
              + bytes
              + " is outside the allowed range [ "
              + min
              + " ... "
              + max
              + " ]");
    }
  }
}
