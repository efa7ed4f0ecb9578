package io.jvmmemory.impl.classfile;

import static com.google.common.base.Preconditions.checkArgument;

import io.jvmmemory.classes.ExceptionHandler;
import io.jvmmemory.classes.LineNumber;
import io.jvmmemory.classes.LocalVariable;
import io.smallrye.classfile.Attribute;
import io.smallrye.classfile.attribute.CodeAttribute;
import io.smallrye.classfile.attribute.LineNumberInfo;
import io.smallrye.classfile.attribute.LineNumberTableAttribute;
import io.smallrye.classfile.attribute.LocalVariableInfo;
import io.smallrye.classfile.attribute.LocalVariableTableAttribute;
import io.smallrye.classfile.instruction.ExceptionCatch;
import java.util.ArrayList;
import java.util.List;

/** Reads and checks one {@code Code} attribute (JVMS 4.7.3). It does not verify the bytecode. */
final class CodeParser {
  private static final int MAX_CODE_BYTES = 65_535;

  private final String method;
  private final CodeAttribute code;
  private final ConstantPoolParser pool;

  CodeParser(String method, CodeAttribute code, ConstantPoolParser pool) {
    this.method = method;
    this.code = code;
    this.pool = pool;
    checkArgument(
        code.codeLength() > 0 && code.codeLength() <= MAX_CODE_BYTES,
        "%s has %s bytes of code",
        method,
        code.codeLength());
  }

  List<ExceptionHandler> exceptionHandlers() {
    List<ExceptionHandler> handlers = new ArrayList<>();
    for (ExceptionCatch entry : code.exceptionHandlers()) {
      int handlerPc = code.labelToBci(entry.handler());
      checkArgument(handlerPc < code.codeLength(), "%s has a handler outside its code", method);
      handlers.add(
          new ExceptionHandler(
              code.labelToBci(entry.tryStart()),
              code.labelToBci(entry.tryEnd()),
              handlerPc,
              entry.catchType().map(pool::className).orElse(null)));
    }
    return handlers;
  }

  MethodCode code() {
    List<LineNumber> lines = new ArrayList<>();
    List<LocalVariable> variables = new ArrayList<>();
    for (Attribute<?> attribute : code.attributes()) {
      if (attribute instanceof LineNumberTableAttribute table) {
        table.lineNumbers().forEach(entry -> lines.add(lineNumber(entry)));
      } else if (attribute instanceof LocalVariableTableAttribute table) {
        table.localVariables().forEach(entry -> variables.add(localVariable(entry)));
      }
    }
    return new MethodCode(code.codeArray(), lines, variables);
  }

  private LineNumber lineNumber(LineNumberInfo entry) {
    checkArgument(entry.startPc() < code.codeLength(), "%s has a line outside its code", method);
    return new LineNumber(entry.startPc(), entry.lineNumber());
  }

  private LocalVariable localVariable(LocalVariableInfo entry) {
    String descriptor = pool.fieldDescriptor(entry.type());
    int endPc = entry.startPc() + entry.length();
    int slots = Descriptors.typeOf(descriptor.charAt(0)).bytes() == Long.BYTES ? 2 : 1;
    checkArgument(
        entry.startPc() < code.codeLength()
            && endPc <= code.codeLength()
            && entry.slot() + slots <= code.maxLocals(),
        "%s has a local variable outside its code or frame",
        method);
    return new LocalVariable(
        entry.startPc(), endPc, entry.slot(), pool.fieldName(entry.name()), descriptor);
  }
}
