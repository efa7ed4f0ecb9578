package io.jvmmemory.lab.workload;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.RawAccess;
import java.util.SplittableRandom;

/** See {@link Workloads#cyclicGraphs}. */
record CyclicGraphs(int liveGraphs, int graphs, long seed) implements Workload {
  private static final int MAX_VERTICES = 256;

  @Override
  public String name() {
    return "cyclic-graphs";
  }

  @Override
  public long run(Jvm jvm) {
    try (Mutator mutator = new Mutator(jvm)) {
      SplittableRandom random = new SplittableRandom(seed);
      Rings rings = new Rings(mutator, liveGraphs, random);
      long checksum = 0;
      for (int i = 0; i < graphs; i++) {
        int index = random.nextInt(liveGraphs);
        checksum = Mutator.fold(checksum, rings.walk(index));
        rings.replace(index, 1 + random.nextInt(MAX_VERTICES));
      }
      return checksum;
    }
  }

  /** A table of rings, in which each vertex also has a chord to a random vertex of its ring. */
  private static final class Rings {
    private static final int TABLE = 0;
    private static final int VERTICES = 1;

    private final RawAccess raw;
    private final Frame frame;
    private final SplittableRandom random;
    private final JvmClass vertexClass;
    private final JvmField label;
    private final JvmField next;
    private final JvmField chord;

    Rings(Mutator mutator, int count, SplittableRandom random) {
      this.random = random;
      raw = mutator.raw;
      frame = mutator.frame;
      vertexClass =
          mutator.define(
              ClassDefinition.named("lab.Vertex")
                  .field("label", "I")
                  .field("next", "Llab/Vertex;")
                  .field("chord", "Llab/Vertex;"));
      label = vertexClass.field("label");
      next = vertexClass.field("next");
      chord = vertexClass.field("chord");
      frame.setReference(TABLE, raw.allocateArray(vertexClass.arrayClass(), count));
    }

    void replace(int index, int size) {
      frame.setReference(VERTICES, raw.allocateArray(vertexClass.arrayClass(), size));
      for (int i = 0; i < size; i++) {
        long vertex = raw.allocate(vertexClass);
        raw.setInt(vertex, label, i);
        raw.setReference(frame.getReference(VERTICES), i, vertex);
      }
      long vertices = frame.getReference(VERTICES);
      for (int i = 0; i < size; i++) {
        long vertex = raw.getReference(vertices, i);
        raw.setReference(vertex, next, raw.getReference(vertices, (i + 1) % size));
        raw.setReference(vertex, chord, raw.getReference(vertices, random.nextInt(size)));
      }
      raw.setReference(frame.getReference(TABLE), index, raw.getReference(vertices, 0));
    }

    /** Returns a checksum of where the chords of a ring lead, or 0 if there is no ring yet. */
    long walk(int index) {
      long first = raw.getReference(frame.getReference(TABLE), index);
      if (first == RawAccess.NULL) {
        return 0;
      }
      long checksum = 0;
      long vertex = first;
      do {
        checksum = Mutator.fold(checksum, raw.getInt(raw.getReference(vertex, chord), label));
        vertex = raw.getReference(vertex, next);
      } while (vertex != first);
      return checksum;
    }
  }
}
