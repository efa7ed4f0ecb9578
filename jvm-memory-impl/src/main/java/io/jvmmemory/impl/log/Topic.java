package io.jvmmemory.impl.log;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** The sets of tags that the model logs under. */
public enum Topic {
  GC("gc"),
  INIT("gc", "init"),
  START("gc", "start"),
  PHASE_START("gc", "phases", "start"),
  PHASES("gc", "phases"),
  AGE("gc", "age"),
  PROMOTION("gc", "promotion"),
  HEAP("gc", "heap"),
  METASPACE("gc", "metaspace"),
  CPU("gc", "cpu"),
  EXIT("gc", "heap", "exit");

  private final ImmutableList<String> tags;

  Topic(String... tags) {
    this.tags = ImmutableList.copyOf(tags);
  }

  public List<String> tags() {
    return tags;
  }
}
