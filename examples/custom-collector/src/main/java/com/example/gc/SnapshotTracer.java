package com.example.gc;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Inspection.Colour;
import io.jvmmemory.collector.Inspection.Tricolour;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.gc.parts.AddressStack;
import java.util.Arrays;

/** Marks what was reachable when it started, a little at a time. */
final class SnapshotTracer implements Tracer, Inspection.Marking {
  private static final int WHITE = 0;
  private static final int GREY = 1;
  private static final int BLACK = 2;

  private final Memory memory;
  private final int[] colours;
  private final AddressStack grey;
  private Trace trace; // Null between cycles
  private long liveObjects;
  private long liveWords;

  SnapshotTracer(CollectorContext context) {
    memory = context.memory();
    colours = context.newIntTable(index(memory.end()));
    grey = new AddressStack(context);
  }

  private static int index(int address) {
    return address / Memory.MIN_OBJECT_WORDS;
  }

  boolean isMarking() {
    return trace != null;
  }

  /** Starts afresh. An unfinished trace is abandoned by dropping it. */
  void start(Cycle cycle) {
    Arrays.fill(colours, WHITE);
    grey.release();
    liveObjects = liveWords = 0;
    trace = cycle.newTrace();
    trace.roots(this);
  }

  /** Scans about this many words, and returns whether nothing is grey. */
  boolean scan(long words) {
    for (long goal = liveWords + words; liveWords < goal && !grey.isEmpty(); ) {
      int object = grey.pop();
      colours[index(object)] = BLACK;
      liveObjects++;
      liveWords += memory.sizeOf(object);
      memory.forEachStrongSlot(object, trace, slot -> shade(memory.load(slot)));
    }
    return grey.isEmpty();
  }

  void finish(Cycle cycle) {
    trace.finish(this);
    trace = null;
    cycle.countSurvivors(liveObjects, liveWords);
  }

  void shade(int object) {
    if (isMarking() && object != 0 && colours[index(object)] == WHITE) {
      colours[index(object)] = GREY;
      grey.push(object);
    }
  }

  /** Keeps whatever will be allocated in a range. */
  void blacken(int start, int end) {
    Arrays.fill(colours, index(start), index(end), BLACK);
  }

  @Override
  public int trace(int object) {
    shade(object);
    return object;
  }

  @Override
  public void drain() {
    scan(Integer.MAX_VALUE);
  }

  @Override
  public int survivorOf(int object) {
    return colours[index(object)] == WHITE ? 0 : object;
  }

  @Override
  public Tricolour invariant() {
    return Tricolour.WEAK;
  }

  @Override
  public Colour colourOf(int object) {
    return switch (colours[index(object)]) {
      case WHITE -> Colour.WHITE;
      case GREY -> Colour.GREY;
      default -> Colour.BLACK;
    };
  }
}
