package io.jvmmemory.lab.report.steps;

import io.jvmmemory.Jvm;
import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.lab.report.steps.Identities.Identity;
import io.jvmmemory.thread.JvmThread;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a step shows: the frames as they were last read, the statics and the heap. */
final class Scene {
  private static final int FRAME_COST = 4;

  final Stacks stacks;
  final HeapPicture picture;

  private final Identities identities;
  private final Statics statics;
  private Stacks.Reading reading = Stacks.Reading.NOTHING;
  private long stacksCost;

  Scene(Jvm jvm, Identities identities, Listings listings) {
    this.identities = identities;
    stacks = new Stacks(jvm, identities, listings);
    statics = new Statics(jvm, identities);
    picture = new HeapPicture(jvm.heap(), identities);
  }

  /** Reads the frames, which cannot be done in a pause, and returns whether they have changed. */
  boolean readFrames(Execution execution, @Nullable JvmThread running) {
    Stacks.Reading previous = reading;
    reading = stacks.read(execution, running);
    stacksCost += (long) FRAME_COST * reading.cost() + statics.findClasses();
    return !reading.boxes().equals(previous.boxes());
  }

  /**
   * Returns the boxes by their keys.
   *
   * @param heapChanged whether any object may differ from what it was in the last call
   */
  Map<String, Object> boxes(boolean heapChanged) {
    Map<String, Object> boxes = new LinkedHashMap<>(reading.boxes());
    List<Identity> roots = new ArrayList<>(reading.roots());
    boxes.putAll(statics.read(roots));
    boxes.putAll(picture.draw(roots, heapChanged));
    boxes.put("collections", identities.collections());
    return boxes;
  }

  /** Returns the work done so far, in objects passed. */
  long cost() {
    return stacksCost + picture.cost();
  }
}
