package io.jvmmemory.lab.report.run;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the collections of one kind to map, spread over a run whose length is not known. */
final class FrameSample {
  private static final int MAX_FRAMES = 128;

  /**
   * Mapping visits every object in the heap. Beyond these visits, it earns one for so many bytes
   * allocated, and so takes time in proportion to the run's own work.
   */
  private static final long FREE_VISITS = 10_000_000;

  private static final long BYTES_PER_VISIT = 64;

  private List<Frame> frames = new ArrayList<>();
  private long stride = 1;
  private long passed;
  private long visits;

  /** Says whether to map the collection that is starting. */
  boolean wantsNext(long allocatedBytes) {
    return ++passed >= stride && visits <= FREE_VISITS + allocatedBytes / BYTES_PER_VISIT;
  }

  void add(Frame frame, long visitsTaken) {
    frames.add(frame);
    visits += visitsTaken;
    passed = 0;
    if (frames.size() > MAX_FRAMES) {
      halve();
    }
  }

  void halve() {
    List<Frame> all = frames;
    frames = new ArrayList<>();
    IntStream.iterate(0, i -> i < all.size(), i -> i + 2).forEach(i -> frames.add(all.get(i)));
    stride *= 2;
  }

  List<Frame> frames() {
    return frames;
  }
}
