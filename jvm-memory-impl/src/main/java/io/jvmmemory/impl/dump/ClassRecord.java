package io.jvmmemory.impl.dump;

import static io.jvmmemory.impl.dump.HprofOutput.ID_BYTES;
import static io.jvmmemory.impl.dump.HprofOutput.NO_TRACE;

import io.jvmmemory.classes.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class as the dump describes it: one of the model's, or one for stand-ins. */
final class ClassRecord {
  private static final int LOAD_CLASS = 0x02;
  private static final int CLASS_DUMP = 0x20;
  private static final int INSTANCE_DUMP = 0x21;
  private static final int MAX_STATICS = 0xffff;

  /** An instance field, {@code offset} bytes into an object of the model. */
  record Field(long nameId, ValueType type, int offset) {}

  private record Static(long nameId, ValueType type, long value) {}

  final int serial;
  final long id;
  final @Nullable ClassRecord superclass;
  final List<Field> fields;
  long loaderId;

  private final long nameId;
  private final List<Static> statics = new ArrayList<>();

  /** The size in the file of an instance's fields, inherited ones included. */
  final int valueBytes;

  ClassRecord(
      int serial, long id, long nameId, @Nullable ClassRecord superclass, List<Field> fields) {
    this.serial = serial;
    this.id = id;
    this.nameId = nameId;
    this.superclass = superclass;
    this.fields = fields;
    valueBytes =
        fields.stream().mapToInt(field -> HprofOutput.sizeOf(field.type())).sum()
            + (superclass == null ? 0 : superclass.valueBytes);
  }

  /** Adds a static. Those of a class always fit, but what is shown as one after them may not. */
  void addStatic(long fieldNameId, ValueType type, long value) {
    if (statics.size() < MAX_STATICS) {
      statics.add(new Static(fieldNameId, type, value));
    }
  }

  void writeName(HprofOutput out) throws IOException {
    out.record(LOAD_CLASS, 8 + 2 * ID_BYTES).u4(serial).id(id).u4(NO_TRACE).id(nameId);
  }

  void write(HprofOutput out) throws IOException {
    long length = 7 * ID_BYTES + 14 + (long) (statics.size() + fields.size()) * (ID_BYTES + 1);
    length += statics.stream().mapToLong(field -> HprofOutput.sizeOf(field.type())).sum();
    out.heapRecord(CLASS_DUMP, length).id(id).u4(NO_TRACE);
    out.id(superclass == null ? 0 : superclass.id).id(loaderId);
    out.id(0).id(0).id(0).id(0); // signers, a protection domain, and two that are reserved
    out.u4(valueBytes).u2(0); // no constant pool, as from HotSpot
    out.u2(statics.size());
    for (Static field : statics) {
      out.id(field.nameId()).type(field.type()).value(field.type(), field.value());
    }
    out.u2(fields.size());
    for (Field field : fields) {
      out.id(field.nameId()).type(field.type());
    }
  }

  /** Writes all of an instance's record but its {@link #valueBytes}. */
  void startInstance(HprofOutput out, long objectId) throws IOException {
    out.heapRecord(INSTANCE_DUMP, 2L * ID_BYTES + 8 + valueBytes);
    out.id(objectId).u4(NO_TRACE).id(id).u4(valueBytes);
  }
}
