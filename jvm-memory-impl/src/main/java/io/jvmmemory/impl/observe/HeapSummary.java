package io.jvmmemory.impl.observe;

import io.jvmmemory.Configuration;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.log.Level;
import io.jvmmemory.impl.log.Log;
import io.jvmmemory.impl.log.Topic;
import io.jvmmemory.impl.observe.HeapShape.Roles;
import io.jvmmemory.metadata.MetadataUsage;
import io.jvmmemory.options.Era;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.StringJoiner;

/** The lines that open and close a GC log. */
final class HeapSummary {
  private static final long CARD_BYTES = 512;

  private final Log log;
  private final HeapCore core;
  private final HeapShape shape;
  private final String collector;
  private final Options options;

  HeapSummary(Log log, HeapCore core, HeapShape shape, Configuration configuration) {
    this.log = log;
    this.core = core;
    this.shape = shape;
    collector = configuration.collector().name();
    options = configuration.options();
  }

  void atStart() {
    add(Topic.GC, "Using %s", shape.isSerial() ? "Serial" : collector);
    if (!shape.isSerial()) {
      // GCToolKit chooses its parser by these names.
      add(Topic.INIT, "Log Format: Serial, with young spaces as DefNew and the rest as Tenured");
    }
    String initial = inExactUnit(options.get(JvmOptions.INITIAL_HEAP_SIZE));
    add(Topic.INIT, "Compressed Oops: Enabled (32-bit)");
    add(Topic.INIT, "Heap Min Capacity: %s", initial);
    add(Topic.INIT, "Heap Initial Capacity: %s", initial);
    add(Topic.INIT, "Heap Max Capacity: %s", inExactUnit(options.get(JvmOptions.MAX_HEAP_SIZE)));
  }

  void atExit(MetadataUsage metadata) {
    List<SpaceUsage> spaces = core.spaces().usage();
    add(Topic.EXIT, "Heap");
    if (shape.isSerial()) {
      serialSpaces(spaces);
    } else {
      add(Topic.EXIT, " %s", heading(collector + " heap", shape.total(spaces)));
      spaces.forEach(space -> add(Topic.EXIT, "  %s space %s", space.name(), fullness(space)));
    }
    if (options.get(JvmOptions.ERA) == Era.JDK8) {
      metaspace(metadata);
    } else {
      add(Topic.EXIT, " %s", heading("compacting perm gen", Occupancy.of(metadata)));
    }
  }

  private void serialSpaces(List<SpaceUsage> spaces) {
    Roles roles = Roles.of(spaces);
    Bounds eden = boundsOf(roles.eden());
    Bounds from = boundsOf(roles.from());
    Bounds to = boundsOf(roles.to());
    Bounds old = boundsOf(roles.tenured());
    add(
        Topic.EXIT,
        " %s %s",
        heading("def new generation", shape.young(spaces)),
        addresses(eden.start, Math.max(from.end, to.end), Math.max(from.limit, to.limit)));
    add(Topic.EXIT, "  eden space %s %s", fullness(roles.eden()), eden.inUse());
    add(Topic.EXIT, "  from space %s %s", fullness(roles.from()), from.inUse());
    add(Topic.EXIT, "  to   space %s %s", fullness(roles.to()), to.inUse());
    add(
        Topic.EXIT,
        " %s %s",
        heading("tenured generation", shape.old(spaces)),
        addresses(old.start, old.end, old.limit));
    long nextCard = Math.min(old.end, (old.top + CARD_BYTES - 1) & -CARD_BYTES);
    add(
        Topic.EXIT,
        "   the space %s %s",
        fullness(roles.tenured()),
        addresses(old.start, old.top, nextCard, old.end));
  }

  /** Only the class space is reserved ahead of use. */
  private void metaspace(MetadataUsage usage) {
    long classSpace = options.get(JvmOptions.COMPRESSED_CLASS_SPACE_SIZE);
    add(
        Topic.EXIT,
        " Metaspace       used %dK, committed %dK, reserved %dK",
        usage.usedBytes() >> 10,
        usage.committedBytes() >> 10,
        (classSpace + usage.committedBytes() - usage.classSpaceCommittedBytes()) >> 10);
    add(
        Topic.EXIT,
        "  class space    used %dK, committed %dK, reserved %dK",
        usage.classSpaceUsedBytes() >> 10,
        usage.classSpaceCommittedBytes() >> 10,
        classSpace >> 10);
  }

  /** The byte addresses of a contiguous space, whose objects end at {@code top}. */
  private record Bounds(long start, long top, long end, long limit) {
    String inUse() {
      return addresses(start, top, end);
    }
  }

  private Bounds boundsOf(SpaceUsage space) {
    LongSummaryStatistics words = new LongSummaryStatistics();
    core.spaces()
        .named(space.name())
        .forEachRange(
            (start, end) -> {
              words.accept(start);
              words.accept(end);
            });
    long start = words.getMin() * Memory.WORD_BYTES;
    return new Bounds(
        start,
        words.getMax() * Memory.WORD_BYTES,
        start + space.committedBytes(),
        start + space.maxBytes());
  }

  private static String heading(String name, Occupancy part) {
    return String.format(
        Locale.ROOT, "%-20s total %dK, used %dK", name, part.committedKb(), part.usedKb());
  }

  private static String fullness(SpaceUsage space) {
    long percent = space.usedBytes() * 100 / Math.max(1, space.committedBytes());
    return String.format(Locale.ROOT, "%dK, %3d%% used", space.committedBytes() >> 10, percent);
  }

  private static String addresses(long... addresses) {
    StringJoiner text = new StringJoiner(", ", "[", ")");
    for (long address : addresses) {
      text.add(String.format(Locale.ROOT, "0x%016x", address));
    }
    return text.toString();
  }

  private static String inExactUnit(long bytes) {
    int power = Math.min(3, Long.numberOfTrailingZeros(bytes) / 10);
    return (bytes >> (10 * power)) + "BKMG".substring(power, power + 1);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  private void add(Topic topic, String format, Object... arguments) {
    log.add(core.pauses().uptime(), Level.INFO, topic, format, arguments);
  }
}
