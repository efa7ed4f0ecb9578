package io.jvmmemory.interpreter.code;

import io.jvmmemory.error.LinkageException;

/** Reads a method's bytecode, and refuses to leave it. */
final class Cursor {
  private final Code code;
  int position;

  Cursor(Code code, int position) {
    this.code = code;
    this.position = position;
  }

  int u1() {
    if (position >= code.bytecode.length) {
      throw malformed("Control runs off the end of the code");
    }
    return Byte.toUnsignedInt(code.bytecode[position++]);
  }

  /** Returns the next byte without moving, or -1 at the end. */
  int peek() {
    return position < code.bytecode.length ? Byte.toUnsignedInt(code.bytecode[position]) : -1;
  }

  int u2() {
    return u1() << Byte.SIZE | u1();
  }

  int s1() {
    return (byte) u1();
  }

  int s2() {
    return (short) u2();
  }

  int s4() {
    return u2() << Short.SIZE | u2();
  }

  /** Returns the PC that is {@code offset} from {@code pc}. */
  int target(int pc, int offset) {
    if (offset < -pc || offset >= code.bytecode.length - pc) {
      throw malformed("A jump leaves the code");
    }
    return pc + offset;
  }

  /** Returns {@code count} if that many entries of four bytes can follow. */
  int entries(long count) {
    if (count < 0 || count > (code.bytecode.length - position) / Integer.BYTES) {
      throw malformed("A switch has " + count + " cases");
    }
    return (int) count;
  }

  LinkageException malformed(String problem) {
    return new LinkageException(VerifyError.class, problem + " in " + code.method);
  }
}
