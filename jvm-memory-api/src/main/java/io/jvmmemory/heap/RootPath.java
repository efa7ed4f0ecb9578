package io.jvmmemory.heap;

import java.util.List;

/**
 * Why an object is alive.
 *
 * @param root where the chain starts
 * @param steps the references followed from the root's object; none if that is the object itself
 */
public record RootPath(Root root, List<Step> steps) {
  /**
   * One reference in the chain.
   *
   * @param slot how the previous object holds it, as in {@code .next} or {@code [3]}
   * @param object what it refers to
   */
  public record Step(String slot, HeapObject object) {}

  /** Copies the steps. */
  public RootPath {
    steps = List.copyOf(steps);
  }

  /** Returns the chain with one object to a line. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(root.description()).append(" -> ").append(root.object());
    for (Step step : steps) {
      text.append("\n  ").append(step.slot()).append(" -> ").append(step.object());
    }
    return text.toString();
  }
}
