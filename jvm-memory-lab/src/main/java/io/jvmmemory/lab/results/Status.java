package io.jvmmemory.lab.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a workload ended on a collector. */
public enum Status {
  /** It ran to its end. */
  OK,
  /** The heap, or another area of the model, was too small. */
  OUT_OF_MEMORY,
  /** The collector does not take the flags or the heap's size, or the host lacks the memory. */
  REFUSED,
  /** Something threw. */
  FAILED,
  /** It ran to its end, with a checksum that most collectors do not give. */
  WRONG_CHECKSUM,
  /** The experiment was stopped before this cell had all its runs. */
  INTERRUPTED;

  /** Returns the words that tables, CSV and JSON use, such as {@code out of memory}. */
  @JsonValue
  public String text() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
