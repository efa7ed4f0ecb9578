package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Places fields as HotSpot 17 does, and remembers the gaps for a subclass to fill. */
final class FieldLayout {
  private static final int HEADER_BYTES = 12;
  private static final int OBJECT_ALIGNMENT = 8;
  private static final int CONTENDED_PADDING = 128;

  private static final Comparator<RuntimeField> LARGEST_FIRST =
      Comparator.comparingInt(field -> -field.type().bytes());

  private record Gap(int start, int end) {}

  private final List<Gap> gaps;
  private final BitSet slots;
  private int end;
  private int endOfLastField;

  /** Set from the first padding on, here and in every subclass: fields then fill no gaps. */
  private boolean padded;

  private FieldLayout(List<Gap> gaps, BitSet slots, int end) {
    this.gaps = new ArrayList<>(gaps);
    this.slots = (BitSet) slots.clone();
    this.end = end;
    endOfLastField = end;
  }

  /** Returns the layout of an object with no fields. */
  static FieldLayout header() {
    return new FieldLayout(List.of(), new BitSet(), HEADER_BYTES);
  }

  /**
   * Returns the layout of a subclass: its primitives from largest to smallest, then its references,
   * then likewise each group of {@code @Contended} fields between paddings.
   */
  FieldLayout withInstanceFields(List<RuntimeField> fields, boolean contended) {
    if (fields.isEmpty() && !contended && !padded) {
      return this;
    }
    FieldLayout layout = new FieldLayout(gaps, slots, endOfLastField);
    if (padded) {
      layout.pad();
    }
    if (contended) {
      layout.pad();
    }
    List<RuntimeField> plain = new ArrayList<>();
    Map<Object, List<RuntimeField>> groups = new LinkedHashMap<>();
    for (RuntimeField field : fields) {
      String group = field.contentionGroup();
      // A field that names no group is one of its own.
      (group == null
              ? plain
              : groups.computeIfAbsent(
                  group.isEmpty() ? field : group, unused -> new ArrayList<>()))
          .add(field);
    }
    layout.place(plain);
    for (List<RuntimeField> group : groups.values()) {
      layout.pad();
      layout.place(group);
    }
    if (contended || !groups.isEmpty()) {
      layout.pad();
    }
    return layout;
  }

  /**
   * Returns the layout of a mirror: this whole {@code Class} object, the references, the
   * primitives.
   */
  FieldLayout withStaticFields(List<RuntimeField> fields) {
    FieldLayout layout = new FieldLayout(List.of(), slots, bytes());
    layout.placeReferences(fields);
    layout.placePrimitives(fields);
    return layout;
  }

  int bytes() {
    return alignUp(end, OBJECT_ALIGNMENT);
  }

  int words() {
    return bytes() / Memory.WORD_BYTES;
  }

  /** Returns the offsets, in words, of the references. */
  BitSet slots() {
    return slots;
  }

  private void pad() {
    padded = true;
    gaps.clear();
    end += CONTENDED_PADDING;
  }

  private void place(List<RuntimeField> fields) {
    placePrimitives(fields);
    placeReferences(fields);
  }

  private void placePrimitives(List<RuntimeField> fields) {
    List<RuntimeField> sorted = new ArrayList<>(fields);
    sorted.sort(LARGEST_FIRST);
    for (RuntimeField field : sorted) {
      if (field.type() != ValueType.REFERENCE) {
        field.place(take(field.type().bytes()));
      }
    }
  }

  private void placeReferences(List<RuntimeField> fields) {
    for (RuntimeField field : fields) {
      if (field.type() == ValueType.REFERENCE) {
        field.place(take(ValueType.REFERENCE.bytes()));
        slots.set(field.word());
      }
    }
  }

  /**
   * Takes aligned room from the smallest gap that has it, the last of equals, or else from the end.
   */
  private int take(int size) {
    int best = -1;
    int bestSize = Integer.MAX_VALUE;
    for (int i = 0; i < gaps.size(); i++) {
      Gap gap = gaps.get(i);
      if (alignUp(gap.start, size) + size <= gap.end && gap.end - gap.start <= bestSize) {
        best = i;
        bestSize = gap.end - gap.start;
      }
    }
    if (best < 0) {
      int offset = alignUp(end, size);
      addGap(gaps.size(), end, offset);
      end = offset + size;
      endOfLastField = end;
      return offset;
    }
    Gap gap = gaps.remove(best);
    int offset = alignUp(gap.start, size);
    addGap(best, offset + size, gap.end);
    addGap(best, gap.start, offset);
    return offset;
  }

  private void addGap(int index, int from, int to) {
    if (from < to && !padded) {
      gaps.add(index, new Gap(from, to));
    }
  }

  private static int alignUp(int offset, int alignment) {
    return (offset + alignment - 1) & -alignment;
  }
}
