package io.jvmmemory.lab.workload;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.thread.RawAccess;
import java.util.SplittableRandom;

/** See {@link Workloads#fragmenting}. */
record Fragmenting(int liveArrays, int allocations, long seed) implements Workload {
  private static final int TABLE = 0;

  @Override
  public String name() {
    return "fragmenting";
  }

  @Override
  public long run(Jvm jvm) {
    try (Mutator mutator = new Mutator(jvm)) {
      RawAccess raw = mutator.raw;
      JvmClass ints = mutator.load("[I");
      mutator.frame.setReference(TABLE, raw.allocateArray(ints.arrayClass(), liveArrays));
      SplittableRandom random = new SplittableRandom(seed);
      long checksum = 0;
      for (int serial = 0; serial < allocations; serial++) {
        int length = 1 + random.nextInt(maxLength(serial));
        long array = raw.allocateArray(ints, length);
        raw.setInt(array, length - 1, serial);

        long table = mutator.frame.getReference(TABLE);
        int index = random.nextInt(liveArrays);
        long replaced = raw.getReference(table, index);
        if (replaced != RawAccess.NULL) {
          int last = raw.length(replaced) - 1;
          checksum = Mutator.fold(checksum, (long) last + raw.getInt(replaced, last));
        }
        raw.setReference(table, index, array);
      }
      return checksum;
    }
  }

  /** Small, medium and large arrays take about a third of the bytes each. */
  private static int maxLength(int serial) {
    if (serial % 256 == 0) {
      return 8192;
    }
    return serial % 16 == 0 ? 512 : 32;
  }
}
