package io.jvmmemory.impl.options;

import static io.jvmmemory.options.JvmOptions.HEAP_ALIGNMENT;
import static io.jvmmemory.options.JvmOptions.INITIAL_HEAP_SIZE;
import static io.jvmmemory.options.JvmOptions.INITIAL_RAM_PERCENTAGE;
import static io.jvmmemory.options.JvmOptions.MAX_HEAP_SIZE;
import static io.jvmmemory.options.JvmOptions.MAX_NEW_SIZE;
import static io.jvmmemory.options.JvmOptions.MAX_RAM;
import static io.jvmmemory.options.JvmOptions.MAX_RAM_PERCENTAGE;
import static io.jvmmemory.options.JvmOptions.MIN_RAM_PERCENTAGE;
import static io.jvmmemory.options.JvmOptions.NEW_SIZE;
import static io.jvmmemory.options.JvmOptions.THREAD_STACK_SIZE;

import com.google.common.collect.ImmutableMap;
import com.google.common.math.LongMath;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;

/** Checks and rounds the heap and stack sizes, and derives those not given, as JDK 17 does. */
final class Ergonomics {
  private static final long KB = 1L << 10;
  private static final long MB = 1L << 20;
  private static final long SMALLEST_HEAP = 256 * KB;
  private static final long GENERATION_ALIGNMENT = 64 * KB;
  private static final long MIN_STACK = 136 * KB;
  private static final long MAX_STACK = 1024 * MB;

  /** Leaves room to add two sizes in a long. */
  private static final long MAX_HEAP = 1L << 62;

  // HotSpot's built-in MaxHeapSize, OldSize and NewSize: 96, 4 and 1 MB, plus 30% on 64 bits.
  private static final long SMALL_HEAP = 130_862_280;
  private static final long BUILT_IN_OLD_SIZE = 5_452_592;
  private static final long BUILT_IN_NEW_SIZE = 1_363_144;

  private static final List<Option<?>> RAM_OPTIONS =
      List.of(MAX_RAM, MAX_RAM_PERCENTAGE, MIN_RAM_PERCENTAGE, INITIAL_RAM_PERCENTAGE);

  private final Options given;
  private final List<String> notices;
  private final boolean followsRam;
  private final ImmutableMap.Builder<Option<?>, Object> derived = ImmutableMap.builder();

  private Ergonomics(Options given, List<String> notices) {
    this.given = given;
    this.notices = notices;
    this.followsRam = RAM_OPTIONS.stream().anyMatch(given::isSet);
  }

  static Options apply(ImmutableMap<Option<?>, Object> given, List<String> notices) {
    Ergonomics ergonomics = new Ergonomics(new OptionValues(given, ImmutableMap.of()), notices);
    ergonomics.sizeHeap();
    ergonomics.sizeStack();
    ergonomics.explainRamOptions();
    ergonomics.derived.putAll(MetadataRules.apply(ergonomics.given, notices));
    return new OptionValues(given, ergonomics.derived.buildKeepingLast());
  }

  /** Says where the heap is too small for the young generation, which HotSpot also warns of. */
  static void explainYoungLimits(Options options, List<String> notices) {
    if (options.isSet(NEW_SIZE) && options.get(NEW_SIZE) >= options.get(INITIAL_HEAP_SIZE)) {
      notices.add("Reduced NewSize to leave room for the old generation in the initial heap.");
    }
    if (options.isSet(MAX_NEW_SIZE) && options.get(MAX_NEW_SIZE) >= options.get(MAX_HEAP_SIZE)) {
      notices.add("Reduced MaxNewSize to leave room for the old generation in the maximum heap.");
    }
  }

  private void sizeHeap() {
    long max = given.isSet(MAX_HEAP_SIZE) ? given.get(MAX_HEAP_SIZE) : defaultMaxHeap();
    long initial = hasInitialHeap() ? given.get(INITIAL_HEAP_SIZE) : defaultInitialHeap(max);
    checkHeap(initial, max);
    initial = alignUp(initial, heapAlignment());
    max = alignUp(max, heapAlignment());
    derived.put(INITIAL_HEAP_SIZE, initial).put(MAX_HEAP_SIZE, max);
    if (!given.isSet(MAX_HEAP_SIZE)) {
      makeRoomForOld(initial, max);
    }
  }

  private boolean hasInitialHeap() {
    return given.get(INITIAL_HEAP_SIZE) != 0;
  }

  private long defaultMaxHeap() {
    long small = shareOfRam(MIN_RAM_PERCENTAGE);
    long max = small < SMALL_HEAP ? small : Math.max(shareOfRam(MAX_RAM_PERCENTAGE), SMALL_HEAP);
    // With no machine described, there is no reason to cut a young generation down to fit it.
    boolean unconstrained = !followsRam && !hasInitialHeap();
    return Math.max(max, unconstrained ? bothGenerations() : given.get(INITIAL_HEAP_SIZE));
  }

  private long defaultInitialHeap(long max) {
    return followsRam
        ? Math.min(max, Math.max(shareOfRam(INITIAL_RAM_PERCENTAGE), bothGenerations()))
        : max;
  }

  private long bothGenerations() {
    return LongMath.saturatedAdd(newSize(), BUILT_IN_OLD_SIZE);
  }

  private long newSize() {
    return given.isSet(NEW_SIZE) ? given.get(NEW_SIZE) : BUILT_IN_NEW_SIZE;
  }

  private long shareOfRam(Option<Double> percentage) {
    return (long) (given.get(MAX_RAM).doubleValue() * given.get(percentage) / 100);
  }

  private long heapAlignment() {
    long bytes = given.get(HEAP_ALIGNMENT);
    if (Long.bitCount(bytes) != 1 || bytes < GENERATION_ALIGNMENT || bytes > 2 * MB) {
      throw new ConfigurationException(
          "HeapAlignment must be a power of two from 64k to 2m, not " + bytes);
    }
    return bytes;
  }

  private static String flagSize(long bytes) {
    return bytes < MB ? bytes / KB + "k" : bytes / MB + "m";
  }

  private void checkHeap(long initial, long max) {
    long smallest = Math.max(SMALLEST_HEAP, heapAlignment());
    long smallestInitial = Math.min(MB, smallest);
    if (initial > max) {
      throw new ConfigurationException(
          "Initial heap size set to a larger value than the maximum heap size: "
              + initial
              + " > "
              + max
              + " bytes");
    }
    if (max < smallest) {
      throw new ConfigurationException(
          "Too small maximum heap: " + max + " bytes. Specify at least -Xmx" + flagSize(smallest));
    }
    if (initial < smallestInitial) {
      throw new ConfigurationException(
          "Too small initial heap: "
              + initial
              + " bytes. Specify at least -Xms"
              + flagSize(smallestInitial));
    }
    if (max > MAX_HEAP) {
      throw new ConfigurationException(
          "Too large maximum heap: " + max + " bytes. The limit is 2^62");
    }
  }

  /** A maximum that was not given yields to the old generation, once the young is capped by it. */
  private void makeRoomForOld(long initial, long max) {
    long young = Math.min(newSize(), initial - GENERATION_ALIGNMENT) & -GENERATION_ALIGNMENT;
    long needed = young + (BUILT_IN_OLD_SIZE & -GENERATION_ALIGNMENT);
    if (needed > max) {
      derived.put(MAX_HEAP_SIZE, alignUp(needed, heapAlignment()));
      derived.put(MAX_NEW_SIZE, Math.min(given.get(MAX_NEW_SIZE), max - GENERATION_ALIGNMENT));
    }
  }

  private void sizeStack() {
    long bytes = given.get(THREAD_STACK_SIZE);
    if (bytes > MAX_STACK) {
      throw new ConfigurationException(
          "Invalid thread stack size: " + bytes + " bytes. Specify at most -Xss1g");
    }
    bytes = bytes == 0 ? THREAD_STACK_SIZE.defaultValue() : alignUp(bytes, KB);
    if (bytes < MIN_STACK) {
      throw new ConfigurationException(
          "The Java thread stack size specified is too small. Specify at least 136k");
    }
    derived.put(THREAD_STACK_SIZE, bytes);
  }

  private void explainRamOptions() {
    boolean hasMaxHeap = given.isSet(MAX_HEAP_SIZE);
    noteOverride(MAX_RAM_PERCENTAGE, hasMaxHeap, "-Xmx");
    noteOverride(MIN_RAM_PERCENTAGE, hasMaxHeap, "-Xmx");
    noteOverride(INITIAL_RAM_PERCENTAGE, hasInitialHeap(), "-Xms");
    boolean hasBoth = hasMaxHeap && hasInitialHeap();
    noteOverride(MAX_RAM, hasBoth, "-Xms and -Xmx");
    if (followsRam && !hasBoth && !given.isSet(MAX_RAM)) {
      notices.add(
          "RAM percentages apply to a notional 512 MB, not to this host: give -XX:MaxRAM to change it.");
    }
  }

  private void noteOverride(Option<?> option, boolean overridden, String by) {
    if (overridden && given.isSet(option)) {
      notices.add("Ignored " + option + ": it is overridden by " + by + ".");
    }
  }

  static long alignUp(long bytes, long alignment) {
    return (bytes + alignment - 1) & -alignment;
  }
}
