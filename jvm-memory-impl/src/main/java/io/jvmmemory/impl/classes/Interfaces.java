package io.jvmmemory.impl.classes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every superinterface of a class: in order, and in a table that is searched by class id. */
final class Interfaces {
  static final Interfaces NONE = new Interfaces(0);

  private static final int GOLDEN_RATIO = 0x9E3779B9;

  private final List<RuntimeClass> inOrder = new ArrayList<>();

  /** Open addressing. At most half the entries are in use. */
  private @Nullable RuntimeClass[] table;

  private Interfaces(int expected) {
    table = new RuntimeClass[Integer.highestOneBit(Math.max(1, expected)) << 2];
  }

  /** Returns those of a subclass: its direct ones depth first, and then these. */
  Interfaces with(List<RuntimeClass> direct) {
    if (direct.isEmpty()) {
      return this;
    }
    Interfaces all = new Interfaces(inOrder.size() + direct.size());
    for (RuntimeClass type : direct) {
      all.add(type);
      type.supertypes().allInterfaces().forEach(all::add);
    }
    inOrder.forEach(all::add);
    return all;
  }

  List<RuntimeClass> asList() {
    return Collections.unmodifiableList(inOrder);
  }

  boolean contains(RuntimeClass type) {
    return table[placeOf(type)] != null;
  }

  private void add(RuntimeClass type) {
    if (contains(type)) {
      return;
    }
    inOrder.add(type);
    if (2 * inOrder.size() > table.length) {
      table = new RuntimeClass[2 * table.length];
      inOrder.forEach(each -> table[placeOf(each)] = each);
    } else {
      table[placeOf(type)] = type;
    }
  }

  /** Returns where {@code type} is, or else the empty entry where it would go. */
  private int placeOf(RuntimeClass type) {
    int mask = table.length - 1;
    int place = (type.id() * GOLDEN_RATIO) >>> Integer.numberOfLeadingZeros(mask);
    while (table[place] != type && table[place] != null) {
      place = (place + 1) & mask;
    }
    return place;
  }
}
