package io.jvmmemory.impl.dump;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.jvmmemory.classes.ValueType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * The framing of an HPROF 1.0.2 file with 8-byte ids. Heap records are gathered into segments, and
 * one that is larger than the buffer has a segment to itself, so nothing is written twice.
 */
final class HprofOutput {
  static final int ID_BYTES = 8;

  /** The most that a segment's unsigned length can say. */
  static final long MAX_SEGMENT_BYTES = 0xffff_ffffL;

  /** The serial number of the stack trace with no frames, which objects and classes name. */
  static final int NO_TRACE = 1;

  private static final int HEAP_DUMP_SEGMENT = 0x1c;
  private static final int HEAP_DUMP_END = 0x2c;
  private static final int RECORD_HEADER_BYTES = 9;
  private static final int NO_SEGMENT = -1;

  private final OutputStream out;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 20);

  /** Where in the buffer the values of the segment that may still grow start. */
  private int segmentStart = NO_SEGMENT;

  HprofOutput(OutputStream out) throws IOException {
    this.out = out;
    bytes("JAVA PROFILE 1.0.2\0".getBytes(US_ASCII)).u4(ID_BYTES).u8(System.currentTimeMillis());
  }

  /** Returns the size of a value in the file. */
  static int sizeOf(ValueType type) {
    return type == ValueType.REFERENCE ? ID_BYTES : type.bytes();
  }

  /** Starts a record outside the heap dump, whose body has {@code length} bytes. */
  HprofOutput record(int tag, long length) throws IOException {
    return u1(tag).u4(0).u4((int) length);
  }

  /** Starts a record of the heap dump, which has {@code length} bytes after its tag. */
  HprofOutput heapRecord(int tag, long length) throws IOException {
    if (segmentStart == NO_SEGMENT || length >= buffer.remaining()) {
      flush();
      record(HEAP_DUMP_SEGMENT, 1 + length);
      segmentStart = length < buffer.remaining() ? RECORD_HEADER_BYTES : NO_SEGMENT;
    }
    return u1(tag);
  }

  void finish() throws IOException {
    flush();
    record(HEAP_DUMP_END, 0);
    flush();
  }

  HprofOutput type(ValueType type) throws IOException {
    return u1(
        switch (type) {
          case REFERENCE -> 2;
          case BOOLEAN -> 4;
          case CHAR -> 5;
          case FLOAT -> 6;
          case DOUBLE -> 7;
          case BYTE -> 8;
          case SHORT -> 9;
          case INT -> 10;
          case LONG -> 11;
        });
  }

  /** Writes the bits of a primitive, or an id. */
  HprofOutput value(ValueType type, long bits) throws IOException {
    return switch (sizeOf(type)) {
      case 1 -> u1((int) bits);
      case 2 -> u2((int) bits);
      case 4 -> u4((int) bits);
      default -> u8(bits);
    };
  }

  HprofOutput id(long id) throws IOException {
    return u8(id);
  }

  HprofOutput bytes(byte[] bytes) throws IOException {
    for (byte value : bytes) {
      u1(value);
    }
    return this;
  }

  HprofOutput u1(int value) throws IOException {
    roomFor(1).put((byte) value);
    return this;
  }

  HprofOutput u2(int value) throws IOException {
    roomFor(2).putShort((short) value);
    return this;
  }

  HprofOutput u4(int value) throws IOException {
    roomFor(4).putInt(value);
    return this;
  }

  private HprofOutput u8(long value) throws IOException {
    roomFor(8).putLong(value);
    return this;
  }

  private ByteBuffer roomFor(int bytes) throws IOException {
    if (buffer.remaining() < bytes) {
      flush();
    }
    return buffer;
  }

  private void flush() throws IOException {
    if (segmentStart != NO_SEGMENT) {
      buffer.putInt(segmentStart - Integer.BYTES, buffer.position() - segmentStart);
      segmentStart = NO_SEGMENT;
    }
    out.write(buffer.array(), 0, buffer.position());
    buffer.clear();
  }
}
