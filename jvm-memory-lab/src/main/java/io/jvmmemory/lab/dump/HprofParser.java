package io.jvmmemory.lab.dump;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * One pass over the records of a dump, which checks that each is whole and notes where it is. They
 * may come in any order, so what they say of each other is left to {@link DumpGraph}.
 */
final class HprofParser {
  static final String MAGIC = "JAVA PROFILE ";

  static final int CLASS_DUMP = 0x20;
  static final int INSTANCE_DUMP = 0x21;
  static final int OBJECT_ARRAY_DUMP = 0x22;
  static final int PRIMITIVE_ARRAY_DUMP = 0x23;

  private static final List<String> HEADERS = List.of(MAGIC + "1.0.1\0", MAGIC + "1.0.2\0");

  private static final int UTF8 = 0x01;
  private static final int LOAD_CLASS = 0x02;
  private static final int HEAP_DUMP = 0x0c;
  private static final int LAST_PROFILING_RECORD = 0x0e;
  private static final int HEAP_DUMP_SEGMENT = 0x1c;
  private static final int HEAP_DUMP_END = 0x2c;

  private static final int ROOT_JNI_GLOBAL = 0x01;
  private static final int ROOT_JNI_LOCAL = 0x02;
  private static final int ROOT_JAVA_FRAME = 0x03;
  private static final int ROOT_NATIVE_STACK = 0x04;
  private static final int ROOT_STICKY_CLASS = 0x05;
  private static final int ROOT_THREAD_BLOCK = 0x06;
  private static final int ROOT_MONITOR_USED = 0x07;
  private static final int ROOT_THREAD_OBJECT = 0x08;
  private static final int ROOT_UNKNOWN = 0xff;

  private static final int REFERENCE_TYPE = 2;
  private static final int FIRST_PRIMITIVE_TYPE = 4;
  private static final List<ValueType> PRIMITIVE_TYPES =
      List.of(
          ValueType.BOOLEAN,
          ValueType.CHAR,
          ValueType.FLOAT,
          ValueType.DOUBLE,
          ValueType.BYTE,
          ValueType.SHORT,
          ValueType.INT,
          ValueType.LONG);

  private static final int MAX_NAME_BYTES = 0xffff;

  private record Text(long offset, long length) {}

  final DumpBytes bytes;
  final ObjectIndex index = new ObjectIndex();
  final Map<Long, DumpClass> classes = new LinkedHashMap<>();

  /** The ids in root records, and those that classes refer to other than by a static field. */
  final LongStream.Builder roots = LongStream.builder();

  private final Map<Long, Text> texts = new HashMap<>();
  private final Map<Long, Long> classNameIds = new HashMap<>();

  private int idBytes;
  private long position;

  // The innermost record that is being read, and the end of the outermost.
  private long start;
  private long limit = Long.MAX_VALUE;

  /** What the objects so far need at least, to refuse a dump that is too large at once. */
  private long leastBytes;

  HprofParser(DumpBytes bytes) {
    this.bytes = bytes;
  }

  void parse() {
    parseHeader();
    boolean complete = false;
    while (bytes.has(position + 1)) {
      start = position;
      limit = Long.MAX_VALUE;
      int tag = (int) number(1);
      if (tag == 0 || (tag > LAST_PROFILING_RECORD && !isSegmentOrEnd(tag))) {
        throw corrupt("unknown record 0x" + Integer.toHexString(tag));
      }
      skip(4); // the time
      long length = number(4);
      limit = position + length;
      switch (tag) {
        case UTF8 -> texts.put(id(), new Text(position, limit - position));
        case LOAD_CLASS -> parseLoadClass();
        case HEAP_DUMP, HEAP_DUMP_SEGMENT -> {
          if (complete) {
            throw corrupt("a second heap dump starts, and a file may hold only one");
          }
          parseHeap();
          complete = tag == HEAP_DUMP;
        }
        case HEAP_DUMP_END -> complete = true;
        default -> {} // Stack traces and profiles keep nothing alive.
      }
      skip(limit - position);
    }
    if (!complete) {
      throw bytes.error(position, "truncated: the file ends before its heap dump does");
    }
  }

  private static boolean isSegmentOrEnd(int tag) {
    return tag == HEAP_DUMP_SEGMENT || tag == HEAP_DUMP_END;
  }

  private void parseHeader() {
    int length = HEADERS.get(0).length();
    String header =
        new String(bytes.copy(0, bytes.has(length) ? length : (int) bytes.size()), ISO_8859_1);
    if (HEADERS.stream().noneMatch(known -> known.startsWith(header))) {
      throw corrupt(
          header.startsWith(MAGIC + "1.0.3")
              ? "this is Android's format: convert it with hprof-conv"
              : "not an HPROF file of version 1.0.1 or 1.0.2");
    }
    skip(length);
    long size = number(4);
    if (size != Integer.BYTES && size != Long.BYTES) {
      throw bytes.error(length, "ids have 4 or 8 bytes, not " + size);
    }
    idBytes = (int) size;
    skip(8); // the time
  }

  private void parseLoadClass() {
    skip(4); // the serial number
    long classId = id();
    skip(4); // the stack trace
    classNameIds.put(classId, id());
  }

  private void parseHeap() {
    while (position < limit) {
      start = position;
      int tag = (int) number(1);
      switch (tag) {
        case ROOT_UNKNOWN, ROOT_STICKY_CLASS, ROOT_MONITOR_USED -> parseRoot(0);
        case ROOT_JNI_GLOBAL -> parseRoot(idBytes);
        case ROOT_NATIVE_STACK, ROOT_THREAD_BLOCK -> parseRoot(4);
        case ROOT_JNI_LOCAL, ROOT_JAVA_FRAME, ROOT_THREAD_OBJECT -> parseRoot(8);
        case CLASS_DUMP -> parseClass();
        case INSTANCE_DUMP -> parseInstance();
        case OBJECT_ARRAY_DUMP, PRIMITIVE_ARRAY_DUMP -> parseArray(tag);
        default -> throw corrupt("unknown heap record 0x" + Integer.toHexString(tag));
      }
    }
  }

  private void parseRoot(int detailBytes) {
    roots.add(id());
    skip(detailBytes);
  }

  private void parseClass() {
    long id = id();
    skip(4); // the stack trace
    long superclassId = id();
    roots.add(id()).add(id()).add(id()); // the loader, signers and protection domain
    skip(2L * idBytes + 4); // two reserved ids, and an instance size that writers disagree on
    for (long constants = number(2); constants > 0; constants--) {
      skip(2);
      ValueType type = type();
      long value = number(sizeOf(type));
      if (type == ValueType.REFERENCE) {
        roots.add(value);
      }
    }
    List<DumpClass.Field> statics = new ArrayList<>();
    for (long count = number(2); count > 0; count--) {
      DumpClass.Field field = new DumpClass.Field(id(), type(), position);
      statics.add(field);
      skip(sizeOf(field.type()));
    }
    List<DumpClass.Field> fields = new ArrayList<>();
    long valueBytes = 0;
    for (long count = number(2); count > 0; count--) {
      DumpClass.Field field = new DumpClass.Field(id(), type(), valueBytes);
      fields.add(field);
      valueBytes += sizeOf(field.type());
    }
    // A class that is described again adds nothing.
    if (classes.putIfAbsent(id, new DumpClass(start, id, superclassId, statics, fields)) == null) {
      add(id, 0);
    }
  }

  private void parseInstance() {
    long id = id();
    skip(4L + idBytes); // the stack trace and the class
    long valueBytes = number(4);
    checkWithinRecord(valueBytes);
    add(id, valueBytes / 2);
    skip(valueBytes);
  }

  private void parseArray(int tag) {
    long id = id();
    skip(4); // the stack trace
    long length = number(4);
    ValueType element = ValueType.REFERENCE;
    if (tag == OBJECT_ARRAY_DUMP) {
      skip(idBytes); // the class
    } else {
      element = type();
    }
    if (length > Integer.MAX_VALUE
        || (tag == PRIMITIVE_ARRAY_DUMP && element == ValueType.REFERENCE)) {
      throw corrupt("no array has this length and type");
    }
    checkWithinRecord(length * sizeOf(element));
    add(id, length * element.bytes());
    skip(length * sizeOf(element));
  }

  private void add(long id, long payloadBytes) {
    if (id == 0 || !index.add(id, start)) {
      throw corrupt("the id 0x" + Long.toHexString(id) + " is null, or that of an earlier object");
    }
    leastBytes += Math.max(DumpGraph.HEADER_BYTES + payloadBytes, DumpGraph.SMALLEST_OBJECT_BYTES);
    if (leastBytes > Memory.MAX_BYTES) {
      throw corrupt(
          "the objects up to here outgrow the largest heap, -Xmx" + (Memory.MAX_BYTES >> 20) + "m");
    }
  }

  int idBytes() {
    return idBytes;
  }

  /** Returns the size of a value in the file. */
  int sizeOf(ValueType type) {
    return type == ValueType.REFERENCE ? idBytes : type.bytes();
  }

  /** Returns the type of a primitive array's elements, for a code that the pass has accepted. */
  static ValueType primitiveType(long code) {
    return PRIMITIVE_TYPES.get((int) code - FIRST_PRIMITIVE_TYPE);
  }

  /** Returns the name of a class as the dump spells it. */
  String nameOf(DumpClass type) {
    return name(classNameIds.getOrDefault(type.id(), 0L), type);
  }

  /** Returns a name that the record of {@code user} refers to. */
  String name(long id, DumpClass user) {
    Text text = texts.get(id);
    if (text == null || text.length() > MAX_NAME_BYTES) {
      throw bytes.error(
          user.offset(), "the name of this class or of a field is missing or too long");
    }
    byte[] encoded = bytes.copy(text.offset(), (int) text.length());
    ByteBuffer counted =
        ByteBuffer.allocate(2 + encoded.length).putShort((short) encoded.length).put(encoded);
    try {
      return new DataInputStream(new ByteArrayInputStream(counted.array())).readUTF();
    } catch (IOException notModifiedUtf8) {
      // HotSpot writes names as class files have them, and other tools in standard UTF-8.
      return new String(encoded, UTF_8);
    }
  }

  private ValueType type() {
    long code = number(1);
    if (code == REFERENCE_TYPE) {
      return ValueType.REFERENCE;
    }
    if (code < FIRST_PRIMITIVE_TYPE || code >= FIRST_PRIMITIVE_TYPE + PRIMITIVE_TYPES.size()) {
      throw corrupt("unknown type " + code);
    }
    return primitiveType(code);
  }

  private long id() {
    return number(idBytes);
  }

  private long number(int size) {
    skip(size);
    return bytes.get(position - size, size);
  }

  private void skip(long count) {
    checkWithinRecord(count);
    position += count;
    if (!bytes.has(position)) {
      throw bytes.error(
          bytes.size(), "truncated: the file ends within the record at offset " + start);
    }
  }

  private void checkWithinRecord(long count) {
    if (position + count > limit) {
      throw corrupt("this record runs past offset " + limit + ", where it or its segment ends");
    }
  }

  private DumpException corrupt(String problem) {
    return bytes.error(start, problem);
  }
}
