package io.jvmmemory.interpreter;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.LineNumber;
import io.jvmmemory.interpreter.code.Code;
import io.jvmmemory.interpreter.vm.GuestThread;
import io.jvmmemory.interpreter.vm.Machine;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** Puts breakpoints into the code of methods, whether that exists yet or not. */
final class Breakpoints {
  private record Line(String sourceFile, int number) {}

  private final Machine machine;
  private final Set<Line> lines = new HashSet<>();
  private boolean throughoutProgram;

  Breakpoints(Machine machine) {
    this.machine = machine;
  }

  void set(String sourceFile, int number, boolean on) {
    Line line = new Line(sourceFile, number);
    if (on) {
      lines.add(line);
    } else {
      lines.remove(line);
    }
    applyToAll();
  }

  void setThroughoutProgram(boolean on) {
    throughoutProgram = on;
    applyToAll();
  }

  private void applyToAll() {
    machine.methods.observe(this::apply);
    for (JvmClass type : machine.jvm.methodArea().classes()) {
      for (JvmMethod method : type.declaredMethods()) {
        if (machine.jvm.codeCache().find(method) instanceof Code code) {
          apply(code);
        }
      }
    }
    machine.scheduler.threads().forEach(GuestThread::refresh);
  }

  private void apply(Code code) {
    JvmClass owner = code.method.owner();
    BitSet pcs = new BitSet(0);
    if (throughoutProgram && Program.owns(owner)) {
      pcs.set(0, code.method.bytecode().length);
    } else if (!lines.isEmpty()) {
      String file = owner.classFile().flatMap(ClassFile::sourceFile).orElse("");
      for (LineNumber entry : code.method.lineNumbers()) {
        if (lines.contains(new Line(file, entry.line()))) {
          pcs.set(entry.startPc());
        }
      }
    }
    code.setBreakpoints(pcs);
  }
}
