package io.jvmmemory.interpreter.guest;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/** Standard output (1) or standard error (2). */
final class StandardOutput extends OutputStream {
  private final int descriptor;

  StandardOutput(int descriptor) {
    this.descriptor = descriptor;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    writeBytes(descriptor, bytes, offset, length);
  }

  private static native void writeBytes(int descriptor, byte[] bytes, int offset, int length)
      throws IOException;
}
