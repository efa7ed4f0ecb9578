package io.jvmmemory.gc.fidelity;

import java.util.Arrays;
import java.util.List;

/**
 * What a workload did.
 *
 * @param collections each is {@code young:T} with its new threshold, {@code young-skipped}, {@code
 *     young-failed}, {@code full} or {@code explicit}
 * @param errors how many steps ran out of memory
 */
record Outcome(List<String> collections, int errors) {
  /** Says where a model's outcome parts from this one. */
  String differenceFrom(Outcome model) {
    int index = Arrays.mismatch(collections.toArray(), model.collections.toArray());
    if (index < 0) {
      return errors + " out-of-memory errors, but " + model.errors + " in the model";
    }
    return "from collection "
        + index
        + ", "
        + excerpt(index)
        + ", but "
        + model.excerpt(index)
        + " in the model";
  }

  private List<String> excerpt(int start) {
    return collections.subList(start, Math.min(start + 3, collections.size()));
  }

  @Override
  public String toString() {
    return String.join(" ", collections) + "; out of memory: " + errors;
  }
}
