package io.jvmmemory.impl.classfile;

import static com.google.common.base.Preconditions.checkArgument;

import io.jvmmemory.error.LinkageException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/**
 * The checks of a class file as a whole: its magic number, version and length (JVMS 4.1 and 4.8).
 */
final class Envelope {
  private static final int MAGIC = 0xCAFEBABE;
  private static final int OLDEST_VERSION = 45;
  private static final int FIRST_WITH_PREVIEWS = 56;

  /** The size of a pool entry after its tag, by tag. Text has a length of its own. */
  private static final int[] ENTRY_BYTES = {
    -1, 0, -1, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, -1, -1, 3, 2, 4, 4, 2, 2
  };

  private final ByteBuffer file;

  private Envelope(byte[] bytes) {
    file = ByteBuffer.wrap(bytes);
  }

  /** Throws {@link IllegalArgumentException} for a malformed file. */
  static void check(byte[] bytes, String description, int latestVersion) {
    try {
      Envelope envelope = new Envelope(bytes);
      envelope.checkHeader(description, latestVersion);
      envelope.checkLength();
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException("it is truncated", e);
    }
  }

  private void checkHeader(String description, int latestVersion) {
    checkArgument(file.getInt() == MAGIC, "it does not start with 0xCAFEBABE");
    int minor = file.getChar();
    int major = file.getChar();
    if (major < OLDEST_VERSION
        || major > latestVersion
        || (major >= FIRST_WITH_PREVIEWS && minor != 0)) {
      throw new LinkageException(
          UnsupportedClassVersionError.class,
          description
              + " has version "
              + major
              + "."
              + minor
              + ", but only "
              + OLDEST_VERSION
              + " to "
              + latestVersion
              + " without preview features can be loaded");
    }
  }

  /** The library reads lazily, so it would notice neither a short file nor a long one. */
  private void checkLength() {
    int entries = file.getChar();
    int index = 1;
    while (index < entries) {
      int tag = Byte.toUnsignedInt(file.get());
      checkArgument(
          tag < ENTRY_BYTES.length && ENTRY_BYTES[tag] >= 0,
          "constant %s has the unknown tag %s",
          index,
          tag);
      skip(ENTRY_BYTES[tag] == 0 ? file.getChar() : ENTRY_BYTES[tag]);
      index += ENTRY_BYTES[tag] == Long.BYTES ? 2 : 1;
    }
    checkArgument(index == entries, "its constant pool has the wrong size");
    skip(3 * Short.BYTES); // Flags, this class and superclass
    skip(file.getChar() * Short.BYTES); // Interfaces
    skipMembers();
    skipMembers();
    skipAttributes();
    checkArgument(!file.hasRemaining(), "it has extra bytes at its end");
  }

  private void skipMembers() {
    for (int count = file.getChar(); count > 0; count--) {
      skip(3 * Short.BYTES); // Flags, name and descriptor
      skipAttributes();
    }
  }

  private void skipAttributes() {
    for (int count = file.getChar(); count > 0; count--) {
      skip(Short.BYTES);
      skip(file.getInt());
    }
  }

  private void skip(int bytes) {
    if (bytes < 0 || bytes > file.remaining()) {
      throw new BufferUnderflowException();
    }
    file.position(file.position() + bytes);
  }
}
