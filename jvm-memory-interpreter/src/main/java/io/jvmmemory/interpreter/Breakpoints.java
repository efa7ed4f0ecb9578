package io.jvmmemory.interpreter;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.LineNumber;
import io.jvmmemory.interpreter.code.Code;
import io.jvmmemory.interpreter.vm.GuestThread;
import io.jvmmemory.interpreter.vm.Machine;
import java.util.HashSet;
import java.util.Set;

/** Puts breakpoints on lines into the code of methods, whether that exists yet or not. */
final class Breakpoints {
  private record Line(String sourceFile, int number) {}

  private final Machine machine;
  private final Set<Line> lines = new HashSet<>();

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
    machine.methods.observe(code -> lines.forEach(each -> apply(each, code, true)));
    for (JvmClass type : machine.jvm.methodArea().classes()) {
      for (JvmMethod method : type.declaredMethods()) {
        if (machine.jvm.codeCache().find(method) instanceof Code code) {
          apply(line, code, on);
        }
      }
    }
    machine.scheduler.threads().forEach(GuestThread::refresh);
  }

  private static void apply(Line line, Code code, boolean on) {
    String file = code.method.owner().classFile().flatMap(ClassFile::sourceFile).orElse(null);
    if (line.sourceFile().equals(file)) {
      for (LineNumber entry : code.method.lineNumbers()) {
        if (entry.line() == line.number()) {
          code.setBreakpoint(entry.startPc(), on);
        }
      }
    }
  }
}
