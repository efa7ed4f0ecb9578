package io.jvmmemory.interpreter.guest;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** Standard input. */
final class StandardInput extends InputStream {
  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    return readBytes(bytes, offset, length);
  }

  @Override
  public native int available() throws IOException;

  private static native int readBytes(byte[] bytes, int offset, int length) throws IOException;
}
