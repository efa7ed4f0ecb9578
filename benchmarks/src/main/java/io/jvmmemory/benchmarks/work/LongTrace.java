package io.jvmmemory.benchmarks.work;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * Writes a GarCoSim trace. Of every five lines, one allocates an object, two root it in place of
 * another, one writes a reference and one accesses a field.
 */
public final class LongTrace {
  private static final int ROOTS = 20_000;
  private static final int LINES_PER_OBJECT = 5;
  private static final int SLOTS = 3;

  private LongTrace() {}

  /** Returns the number of objects. */
  public static int write(Path file, int lines) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    int[] roots = new int[ROOTS];
    int objects = lines / LINES_PER_OBJECT;
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int id = 1; id <= objects; id++) {
        int type = random.nextInt(12);
        int place = id <= ROOTS ? id - 1 : random.nextInt(ROOTS);
        out.write("a T1 O" + id + " S" + (32 + 8 * type) + " N" + SLOTS + " C" + (type + 1) + "\n");
        out.write("+ T1 O" + id + "\n");
        out.write("- T1 O" + roots[place] + "\n");
        roots[place] = id;
        int rooted = Math.min(id, ROOTS);
        // With less than one edge for each object, most that lose their root die.
        int child = random.nextBoolean() ? roots[random.nextInt(rooted)] : 0;
        int parent = roots[random.nextInt(rooted)];
        out.write("w T1 P" + parent + " #" + random.nextInt(SLOTS) + " O" + child + " F16 S8 V0\n");
        out.write(
            (id % 2 == 0 ? "r T1 O" : "s T1 P") + roots[random.nextInt(rooted)] + " F24 S4 V0\n");
      }
    }
    return objects;
  }
}
