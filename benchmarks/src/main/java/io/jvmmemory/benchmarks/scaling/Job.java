package io.jvmmemory.benchmarks.scaling;

import java.io.IOException;

/** A job, with its usual size and the bytes of heap that it gets for each unit of that. */
public enum Job {
  CLASSES(5_000, 200, ClassJobs::manyInOneLoader),
  HIERARCHY(100, 200, ClassJobs::deepHierarchy),
  RESOLUTION(2_000, 0, ClassJobs::resolution),
  UNLOADING(2_000, 200, ClassJobs::chainOfLoaders),
  INTERNING(100_000, 200, ReferenceJobs::interning),
  WEAK_REFERENCES(1_000_000, 110, ReferenceJobs::weakReferences),
  EPHEMERONS(100_000, 200, ReferenceJobs::ephemeronChain),
  EPHEMERONS_THROUGH_CLASSES(1_000, 400, ReferenceJobs::ephemeronChainThroughClasses),
  OLD_ROOTS(100_000, 400, ReferenceJobs::youngCollectionsAmongOldRoots),
  DEEP_STACK(10_000, 200, ThreadJobs::deepStack),
  THREADS(10_000, 838, ThreadJobs::manyThreads),
  INSPECTION(100_000, 200, OutputJobs::pathAndHistogram),
  DUMP_WRITING(100_000, 300, OutputJobs::writeDump),
  DUMP_LOADING(100_000, 300, OutputJobs::loadDump),
  REPORT(20, 0, OutputJobs::report);

  /** Does a job once, checks the outcome, and leaves its bench ready for the next time. */
  @FunctionalInterface
  public interface Run {
    void once() throws IOException;
  }

  @FunctionalInterface
  private interface Preparation {
    Run on(Bench bench) throws IOException;
  }

  private final int usualSize;
  private final int heapBytesPerUnit;

  @SuppressWarnings("ImmutableEnumChecker") // A reference to a static method has no state.
  private final Preparation preparation;

  Job(int usualSize, int heapBytesPerUnit, Preparation preparation) {
    this.usualSize = usualSize;
    this.heapBytesPerUnit = heapBytesPerUnit;
    this.preparation = preparation;
  }

  /** Returns a bench for this job at a multiple of its usual size. */
  public Bench newBench(double multiple) throws IOException {
    return new Bench((int) (usualSize * multiple), heapBytesPerUnit);
  }

  /** Does what is not to be timed, and returns the rest. */
  public Run prepare(Bench bench) throws IOException {
    return preparation.on(bench);
  }
}
