package io.jvmmemory.impl.classfile;

import io.jvmmemory.classes.LineNumber;
import io.jvmmemory.classes.LocalVariable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalInt;

/** A method's {@code Code} attribute (JVMS 4.7.3). */
public final class MethodCode {
  /** The code of a method that is native, abstract or not from a class file. */
  public static final MethodCode NONE = new MethodCode(new byte[0], List.of(), List.of());

  private static final byte RETURN = (byte) 0xb1;
  private static final byte INVOKEDYNAMIC = (byte) 0xba;

  private final byte[] bytecode;
  private final List<LineNumber> lineNumbers;
  private final List<LocalVariable> localVariables;

  MethodCode(byte[] bytecode, List<LineNumber> lineNumbers, List<LocalVariable> localVariables) {
    this.bytecode = bytecode;
    this.lineNumbers = List.copyOf(lineNumbers);
    this.localVariables = List.copyOf(localVariables);
  }

  public byte[] copyOfBytecode() {
    return bytecode.clone();
  }

  public int length() {
    return bytecode.length;
  }

  public boolean onlyReturns() {
    return bytecode.length == 1 && bytecode[0] == RETURN;
  }

  /** Returns the pool index of the {@code invokedynamic} at {@code pc}, or 0 if none is there. */
  public int callSiteIndex(int pc) {
    return pc >= 0 && pc < bytecode.length - 2 && bytecode[pc] == INVOKEDYNAMIC
        ? ByteBuffer.wrap(bytecode).getChar(pc + 1)
        : 0;
  }

  public List<LineNumber> lineNumbers() {
    return lineNumbers;
  }

  /** Returns the line of the entry that starts nearest before {@code pc}. They are in any order. */
  public OptionalInt lineAt(int pc) {
    LineNumber best = null;
    for (LineNumber entry : lineNumbers) {
      if (entry.startPc() == pc) {
        return OptionalInt.of(entry.line());
      }
      if (entry.startPc() < pc && (best == null || entry.startPc() >= best.startPc())) {
        best = entry;
      }
    }
    return best == null || pc >= bytecode.length
        ? OptionalInt.empty()
        : OptionalInt.of(best.line());
  }

  public List<LocalVariable> localVariables() {
    return localVariables;
  }
}
