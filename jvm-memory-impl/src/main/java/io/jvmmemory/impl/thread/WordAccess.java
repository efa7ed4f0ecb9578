package io.jvmmemory.impl.thread;

import static io.jvmmemory.classes.ValueType.INT;
import static io.jvmmemory.collector.Memory.CLASS_WORD;
import static io.jvmmemory.collector.Memory.ELEMENTS_WORD;
import static io.jvmmemory.collector.Memory.LENGTH_WORD;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.impl.classes.Ancestors;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.RuntimeField;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Mutator;
import io.jvmmemory.impl.heap.MutatorThread;
import io.jvmmemory.impl.heap.Primitives;

/**
 * The fast paths for the fields and elements of objects at known addresses, small enough to be
 * inlined. Whatever they do not recognise goes to {@link CheckedAccess}.
 */
abstract class WordAccess extends Mutator {
  final long tag;
  final Ancestors ancestors;
  final Primitives primitives;
  final CheckedAccess checked;

  WordAccess(HeapCore core, CheckedAccess checked, MutatorThread thread, boolean forRuntime) {
    super(core, thread, forRuntime);
    tag = core.classes().tag();
    ancestors = core.classes().ancestors();
    primitives = core.primitives();
    this.checked = checked;
  }

  /** Returns true only if {@code object} has this plain field, of the type with this ordinal. */
  final boolean has(int object, RuntimeField field, int ordinal) {
    int classId = words[object + CLASS_WORD];
    return field.matches(tag, ordinal, classId) || inherits(classId, field, ordinal);
  }

  private boolean inherits(int classId, RuntimeField field, int ordinal) {
    return field.matches(tag, ordinal, ancestors.at(classId, field.ownerDepth()));
  }

  final int loadWord(int object, RuntimeField field, int ordinal, ValueType type) {
    return has(object, field, ordinal)
        ? words[object + field.word()]
        : loadOther(object, field, type);
  }

  private int loadOther(int object, RuntimeField field, ValueType type) {
    return (int)
        (type == INT && has(object, field, RuntimeField.NARROW)
            ? primitives.load(Primitives.at(object, field.offset()), field.type())
            : checked.load(object, field, type));
  }

  final int loadWord(int array, int index, int classId, ValueType type) {
    return words[array + CLASS_WORD] == classId
        ? words[element(array, index, 0)]
        : (int) checked.load(array, index, type);
  }

  final void storeWord(int object, RuntimeField field, int ordinal, ValueType type, int value) {
    if (has(object, field, ordinal)) {
      words[object + field.word()] = value;
    } else {
      storeOther(object, field, type, value);
    }
  }

  private void storeOther(int object, RuntimeField field, ValueType type, int value) {
    if (type == INT && has(object, field, RuntimeField.NARROW)) {
      primitives.store(Primitives.at(object, field.offset()), field.type(), value);
    } else {
      checked.store(object, field, type, value);
    }
  }

  final void storeWord(int array, int index, int classId, ValueType type, int value) {
    if (words[array + CLASS_WORD] == classId) {
      words[element(array, index, 0)] = value;
    } else {
      checked.store(array, index, type, value);
    }
  }

  final long loadPair(int object, RuntimeField field, int ordinal, ValueType type) {
    return has(object, field, ordinal)
        ? Primitives.loadLong(words, object + field.word())
        : checked.load(object, field, type);
  }

  final long loadPair(int array, int index, int classId, ValueType type) {
    return words[array + CLASS_WORD] == classId
        ? Primitives.loadLong(words, element(array, index, 1))
        : checked.load(array, index, type);
  }

  final void storePair(int object, RuntimeField field, int ordinal, ValueType type, long value) {
    if (has(object, field, ordinal)) {
      Primitives.storeLong(words, object + field.word(), value);
    } else {
      checked.store(object, field, type, value);
    }
  }

  final void storePair(int array, int index, int classId, ValueType type, long value) {
    if (words[array + CLASS_WORD] == classId) {
      Primitives.storeLong(words, element(array, index, 1), value);
    } else {
      checked.store(array, index, type, value);
    }
  }

  /** Copies elements. Whole words of two primitive arrays of one class need no more than a move. */
  final void copy(int source, int from, int destination, int to, int count) {
    int classId = words[source + CLASS_WORD];
    if (ClassTable.isPrimitiveArray(classId) && classId == words[destination + CLASS_WORD]) {
      int shift = ClassTable.elementShift(classId);
      if (((from | to | count) << shift & 3) == 0
          && holds(source, from, count)
          && holds(destination, to, count)) {
        System.arraycopy(
            words,
            source + ELEMENTS_WORD + wordsOf(from, shift),
            words,
            destination + ELEMENTS_WORD + wordsOf(to, shift),
            wordsOf(count, shift));
        return;
      }
    }
    checked.copyElements(source, from, destination, to, count);
  }

  private boolean holds(int array, int start, int count) {
    return CheckedAccess.isRange(start, count, words[array + LENGTH_WORD]);
  }

  private static int wordsOf(int elements, int shift) {
    return (int) ((long) elements << shift >>> 2);
  }

  /** Returns the first word of an element that takes {@code 1 << wordShift} words. */
  final int element(int array, int index, int wordShift) {
    return array
        + ELEMENTS_WORD
        + (CheckedAccess.checkIndex(index, words[array + LENGTH_WORD]) << wordShift);
  }
}
