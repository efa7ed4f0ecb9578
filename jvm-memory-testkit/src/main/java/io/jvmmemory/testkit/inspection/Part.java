package io.jvmmemory.testkit.inspection;

import com.google.common.collect.ImmutableList;
import io.jvmmemory.collector.Inspection;

/** A part of an inspection, and the rules that need it. A collector may reveal it only at times. */
enum Part {
  HEADROOM("headroom", Inspector.HEADROOM, Inspector.NO_LOST_SPACE),
  AGES("ages", Inspector.AGES),
  REMEMBERED_SET("rememberedSet", Inspector.EDGES_ARE_REMEMBERED, Inspector.NO_STALE_ENTRIES),
  MARKING("marking", Inspector.TRICOLOUR, Inspector.MARKING_ENDS);

  final String method;
  final ImmutableList<String> rules;

  Part(String method, String... rules) {
    this.method = method;
    this.rules = ImmutableList.copyOf(rules);
  }

  boolean isIn(Inspection inspection) {
    return switch (this) {
      case HEADROOM -> inspection.headroom().isPresent();
      case AGES -> inspection.ages().isPresent();
      case REMEMBERED_SET -> inspection.rememberedSet().isPresent();
      case MARKING -> inspection.marking().isPresent();
    };
  }
}
