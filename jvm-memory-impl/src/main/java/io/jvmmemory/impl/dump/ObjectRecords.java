package io.jvmmemory.impl.dump;

import static io.jvmmemory.impl.dump.HprofOutput.ID_BYTES;
import static io.jvmmemory.impl.dump.HprofOutput.NO_TRACE;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.impl.classes.ArrayClass;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Primitives;
import java.io.IOException;

/** Writes instances and arrays. */
final class ObjectRecords {
  private static final int OBJECT_ARRAY_DUMP = 0x22;
  private static final int PRIMITIVE_ARRAY_DUMP = 0x23;

  private ObjectRecords() {}

  /** Returns the bits of the primitive at a byte address, or the id that is there. */
  static long valueAt(HeapCore core, long address, ValueType type) {
    long value = core.primitives().load(address, type);
    return type == ValueType.REFERENCE ? Ids.of((int) value) : value;
  }

  static void write(HprofOutput out, HeapCore core, DumpedClasses classes, int object)
      throws IOException {
    RuntimeClass type = core.classes().classOf(object);
    ClassRecord record = classes.of(type);
    if (type instanceof ArrayClass array) {
      ValueType element = array.element();
      int length = core.memory().load(object + Memory.LENGTH_WORD);
      int written = startArray(out, Ids.of(object), element, record.id, length);
      int first = element.bytes() == 1 ? writeWordsOfBytes(out, core.memory(), object, written) : 0;
      for (int i = first; i < written; i++) {
        out.value(
            element, valueAt(core, Primitives.elementAt(object, i, array.elementShift()), element));
      }
      return;
    }
    record.startInstance(out, Ids.of(object));
    for (ClassRecord part = record; part != null; part = part.superclass) {
      for (ClassRecord.Field field : part.fields) {
        out.value(field.type(), valueAt(core, Primitives.at(object, field.offset()), field.type()));
      }
    }
  }

  /** Most of a large dump is bytes. Returns how many of {@code count} lie in whole words. */
  private static int writeWordsOfBytes(HprofOutput out, Memory memory, int array, int count)
      throws IOException {
    int words = count / Memory.WORD_BYTES;
    for (int i = 0; i < words; i++) {
      out.u4(Integer.reverseBytes(memory.load(array + Memory.ELEMENTS_WORD + i)));
    }
    return words * Memory.WORD_BYTES;
  }

  /**
   * Writes all of an array's record but its elements, and returns how many must follow. As by
   * HotSpot, an array is cut short if no segment can hold it.
   */
  static int startArray(HprofOutput out, long id, ValueType element, long classId, int length)
      throws IOException {
    boolean references = element == ValueType.REFERENCE;
    int headerBytes = ID_BYTES + 8 + (references ? ID_BYTES : 1);
    long size = HprofOutput.sizeOf(element);
    int count = (int) Math.min(length, (HprofOutput.MAX_SEGMENT_BYTES - 1 - headerBytes) / size);
    out.heapRecord(
        references ? OBJECT_ARRAY_DUMP : PRIMITIVE_ARRAY_DUMP, headerBytes + count * size);
    out.id(id).u4(NO_TRACE).u4(count);
    if (references) {
      out.id(classId);
    } else {
      out.type(element);
    }
    return count;
  }
}
