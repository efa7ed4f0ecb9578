package io.jvmmemory.lab.workload;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.thread.RawAccess;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/** See {@link Workloads#described}. */
record Synthetic(
    String name,
    long volume,
    Distribution size,
    Distribution lifetime,
    long seed,
    Map<String, String> parameters)
    implements Workload {
  private static final List<String> REQUIRED = List.of("allocate", "size", "lifetime");
  private static final int HEADER_BYTES = 16;
  private static final int MIN_BYTES = 24;
  private static final int MAX_BYTES = 1 << 30;
  private static final long MAX_VOLUME = 1L << 40;

  /** Deaths fall on the ticks of a clock that allocation drives, and a run has this many. */
  private static final int TICKS = 1 << 20;

  static Synthetic parse(String source, String text, long defaultSeed) {
    Map<String, String> values = new HashMap<>();
    List<String> lines = text.replace("\uFEFF", "").replaceAll("\\h", " ").lines().toList();
    for (int line = 0; line < lines.size(); line++) {
      try {
        for (String setting : lines.get(line).split("#", 2)[0].split(";", -1)) {
          if (!setting.isBlank()) {
            put(values, setting.strip());
          }
        }
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(source + ":" + (line + 1) + ": " + e.getMessage(), e);
      }
    }
    for (String key : REQUIRED) {
      if (!values.containsKey(key)) {
        throw new IllegalArgumentException(source + ": '" + key + "' is missing");
      }
    }
    values.putIfAbsent("seed", Long.toString(defaultSeed));
    return new Synthetic(
        values.getOrDefault("name", source),
        Distribution.bytes(requireNonNull(values.get("allocate"))),
        new Distribution(requireNonNull(values.get("size"))),
        new Distribution(requireNonNull(values.get("lifetime"))),
        Long.parseLong(requireNonNull(values.get("seed"))),
        Map.copyOf(values));
  }

  /** Checks each value here, where its line is known. */
  private static void put(Map<String, String> values, String setting) {
    String[] parts = setting.split("=", 2);
    require(parts.length == 2 && !parts[1].isEmpty(), "'" + setting + "' is not KEY = VALUE");
    String key = parts[0].strip().toLowerCase(Locale.ROOT);
    String value = parts[1].strip();
    switch (key) {
      case "name" -> {}
      case "seed" -> require(value.matches("-?\\d{1,18}"), "a seed has 1 to 18 digits");
      case "allocate" -> {
        long bytes = Distribution.bytes(value);
        require(bytes > 0 && bytes <= MAX_VOLUME, "allocate must be from 1 to 1t");
      }
      case "size", "lifetime" -> {
        Distribution unused = new Distribution(value);
        boolean endless = value.toLowerCase(Locale.ROOT).contains("forever");
        require(key.equals("lifetime") || !endless, "a size cannot be forever");
      }
      default ->
          throw new IllegalArgumentException(
              "'" + key + "' is none of allocate, size, lifetime, seed and name");
    }
    require(values.put(key, value) == null, "'" + key + "' is given twice");
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }

  @Override
  public long run(Jvm jvm) {
    try (Mutator mutator = new Mutator(jvm)) {
      JvmClass ints = mutator.load("[I");
      long tickBytes = Math.max(Long.BYTES, volume / TICKS);
      Live live = new Live(mutator, ints, (int) (volume / tickBytes) + 1);
      SplittableRandom random = new SplittableRandom(seed);
      int tick = 0;
      int serial = 0;
      for (long clock = 0; clock < volume; serial++) {
        for (; tick <= clock / tickBytes; tick++) {
          live.release(tick);
        }
        int drawn = (int) Math.min(MAX_BYTES, size.sample(random));
        int bytes = (Math.max(MIN_BYTES, drawn) + 7) & -8;
        clock += bytes;
        double death = (double) clock + lifetime.sample(random);
        live.add((bytes - HEADER_BYTES) / Integer.BYTES, serial, death / (double) tickBytes);
      }
      while (tick <= live.lastTick) {
        live.release(tick++);
      }
      return live.checksum;
    }
  }

  /** The live objects, in a paged table in the heap, and on the host the slots due at each tick. */
  private static final class Live {
    private static final int DIRECTORY = 0;
    private static final int PAGE = 1024;
    private static final int NONE = 0;

    final int lastTick;
    long checksum;

    private final Mutator mutator;
    private final RawAccess raw;
    private final JvmClass ints;
    private final int[] firstDue;

    /** Links the slots that are due at one tick, and the free ones. */
    private int[] next = new int[PAGE];

    private int firstFree = NONE;
    private int slots = 1;

    Live(Mutator mutator, JvmClass ints, int lastTick) {
      this.mutator = mutator;
      this.ints = ints;
      this.lastTick = lastTick;
      raw = mutator.raw;
      firstDue = new int[lastTick + 1];
      mutator.frame.setReference(DIRECTORY, raw.allocateArray(ints.arrayClass().arrayClass(), 1));
      addPage(0);
    }

    void add(int length, int serial, double deathTick) {
      int slot = takeSlot();
      long array = raw.allocateArray(ints, length);
      raw.setInt(array, length - 1, serial);
      raw.setReference(page(slot), slot % PAGE, array);
      int due = (int) Math.min(lastTick, Math.ceil(deathTick));
      next[slot] = firstDue[due];
      firstDue[due] = slot;
    }

    void release(int tick) {
      for (int slot = firstDue[tick]; slot != NONE; slot = firstDue[tick]) {
        long array = raw.getReference(page(slot), slot % PAGE);
        int last = raw.length(array) - 1;
        checksum = Mutator.fold(checksum, (long) last + raw.getInt(array, last));
        raw.setReference(page(slot), slot % PAGE, RawAccess.NULL);
        firstDue[tick] = next[slot];
        next[slot] = firstFree;
        firstFree = slot;
      }
    }

    private int takeSlot() {
      if (firstFree != NONE) {
        int slot = firstFree;
        firstFree = next[slot];
        return slot;
      }
      if (slots % PAGE == 0) {
        addPage(slots / PAGE);
      }
      return slots++;
    }

    private void addPage(int index) {
      if (index == raw.length(directory())) {
        long larger = raw.allocateArray(ints.arrayClass().arrayClass(), 2 * index);
        for (int i = 0; i < index; i++) {
          raw.setReference(larger, i, raw.getReference(directory(), i));
        }
        mutator.frame.setReference(DIRECTORY, larger);
        next = Arrays.copyOf(next, 2 * index * PAGE);
      }
      long page = raw.allocateArray(ints.arrayClass(), PAGE);
      raw.setReference(directory(), index, page);
    }

    private long page(int slot) {
      return raw.getReference(directory(), slot / PAGE);
    }

    private long directory() {
      return mutator.frame.getReference(DIRECTORY);
    }
  }
}
