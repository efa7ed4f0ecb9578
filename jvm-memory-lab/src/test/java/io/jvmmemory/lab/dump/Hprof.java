package io.jvmmemory.lab.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;

/** Builds the bytes of a dump by hand. */
final class Hprof {
  static final int REFERENCE = 2;
  static final int BYTE = 8;
  static final int INT = 10;
  static final int LONG = 11;

  final int idBytes;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  Hprof(int idBytes) {
    this.idBytes = idBytes;
  }

  Hprof header() {
    bytes.writeBytes("JAVA PROFILE 1.0.2\0".getBytes(UTF_8));
    return put(4, idBytes).put(8, 0);
  }

  Hprof put(int size, long... values) {
    for (long value : values) {
      for (int i = size - 1; i >= 0; i--) {
        bytes.write((int) (value >>> (8 * i)));
      }
    }
    return this;
  }

  Hprof ids(long... ids) {
    return put(idBytes, ids);
  }

  Hprof record(int tag, long length) {
    return put(1, tag).put(4, 0, length);
  }

  Hprof record(int tag, Hprof body) {
    record(tag, body.bytes.size()).bytes.writeBytes(body.toBytes());
    return this;
  }

  Hprof name(long id, String name) {
    Hprof body = new Hprof(idBytes).ids(id);
    body.bytes.writeBytes(name.getBytes(UTF_8));
    return record(0x01, body);
  }

  Hprof className(long classId, String name) {
    return name(classId, name)
        .record(0x02, new Hprof(idBytes).put(4, 0).ids(classId).put(4, 0).ids(classId));
  }

  /** Writes a class up to its count of statics. */
  Hprof startClass(long id, long superclass, long loader) {
    return put(1, 0x20).ids(id).put(4, 0).ids(superclass, loader, 0, 0, 0, 0).put(4, 0).put(2, 0);
  }

  Hprof field(long nameId, int type) {
    return ids(nameId).put(1, type);
  }

  /** Writes an instance up to its values. */
  Hprof startInstance(long id, long classId, int valueBytes) {
    return put(1, 0x21).ids(id).put(4, 0).ids(classId).put(4, valueBytes);
  }

  /** Writes a primitive array up to its elements. */
  Hprof startArray(long id, int type, long length) {
    return put(1, 0x23).ids(id).put(4, 0, length).put(1, type);
  }

  byte[] toBytes() {
    return bytes.toByteArray();
  }

  static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }
}
