package io.jvmmemory.lab.report.steps;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.LocalVariable;
import io.jvmmemory.interpreter.Program;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.CodeElement;
import io.smallrye.classfile.Instruction;
import io.smallrye.classfile.attribute.CodeAttribute;
import io.smallrye.classfile.instruction.BranchInstruction;
import io.smallrye.classfile.instruction.ConstantInstruction;
import io.smallrye.classfile.instruction.FieldInstruction;
import io.smallrye.classfile.instruction.IncrementInstruction;
import io.smallrye.classfile.instruction.InvokeDynamicInstruction;
import io.smallrye.classfile.instruction.InvokeInstruction;
import io.smallrye.classfile.instruction.LoadInstruction;
import io.smallrye.classfile.instruction.NewMultiArrayInstruction;
import io.smallrye.classfile.instruction.NewObjectInstruction;
import io.smallrye.classfile.instruction.NewPrimitiveArrayInstruction;
import io.smallrye.classfile.instruction.NewReferenceArrayInstruction;
import io.smallrye.classfile.instruction.StoreInstruction;
import io.smallrye.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The source and the bytecode of the methods that have been seen. */
final class Listings {
  /** The most text of all source files together. Methods of further files show only bytecode. */
  private static final int MAX_SOURCE_CHARS = 200_000;

  /** What a method is called in the recording, and the names of its locals. */
  record Known(String key, List<LocalVariable> variables) {}

  /** A method, whose {@code source} is the key of its text, or empty. */
  record Listing(String name, String file, String source, List<Bytecode> code) {}

  /** An instruction, whose line is 0 if that is not known. */
  record Bytecode(int pc, int line, String text) {}

  private final Program program;
  private final Map<JvmMethod, Known> methods = new HashMap<>();
  private final Map<String, String> sourceKeys = new HashMap<>();
  private final Map<String, Object> unwritten = new LinkedHashMap<>();
  private int sourceChars;

  Listings(Program program) {
    this.program = program;
  }

  Known of(JvmMethod method) {
    Known known = methods.get(method);
    if (known == null) {
      known = new Known("m" + methods.size(), program.localVariables(method));
      methods.put(method, known);
      JvmClass owner = method.owner();
      String file = owner.classFile().flatMap(type -> type.sourceFile()).orElse("");
      String source = program.source(owner).map(this::keyOf).orElse("");
      unwritten.put(
          known.key(), new Listing(nameOf(method), Text.shortened(file), source, codeOf(method)));
    }
    return known;
  }

  /** Returns the listings and sources that are new since the last call, by their keys. */
  Map<String, Object> takeNew() {
    Map<String, Object> taken = new LinkedHashMap<>(unwritten);
    unwritten.clear();
    return taken;
  }

  static String nameOf(JvmMethod method) {
    return Text.name(method.owner()) + "." + Text.shortened(method.name());
  }

  private String keyOf(String source) {
    if (!sourceKeys.containsKey(source) && source.length() <= MAX_SOURCE_CHARS - sourceChars) {
      sourceChars += source.length();
      String key = "s" + sourceKeys.size();
      sourceKeys.put(source, key);
      unwritten.put(key, source.lines().toList());
    }
    return sourceKeys.getOrDefault(source, "");
  }

  private static List<Bytecode> codeOf(JvmMethod method) {
    return method.owner().classFile().stream()
        .flatMap(file -> ClassFile.of().parse(file.bytes()).methods().stream())
        .filter(model -> model.methodName().equalsString(method.name()))
        .filter(model -> model.methodType().equalsString(method.descriptor()))
        .flatMap(model -> model.code().stream())
        .flatMap(code -> disassemble(method, (CodeAttribute) code).stream())
        .toList();
  }

  private static List<Bytecode> disassemble(JvmMethod method, CodeAttribute code) {
    List<Bytecode> listing = new ArrayList<>();
    int pc = 0;
    try {
      for (CodeElement element : code) {
        if (element instanceof Instruction instruction) {
          String mnemonic = instruction.opcode().name().toLowerCase(Locale.ROOT);
          String operand = instruction.sizeInBytes() == 1 ? "" : operandOf(instruction, code);
          listing.add(
              new Bytecode(pc, method.lineAt(pc).orElse(0), (mnemonic + " " + operand).strip()));
          pc += instruction.sizeInBytes();
        }
      }
    } catch (IllegalArgumentException e) {
      // The library is stricter than the verifier about what a method never reaches.
      listing.add(new Bytecode(pc, 0, "the rest cannot be read"));
    }
    return listing;
  }

  private static String operandOf(Instruction instruction, CodeAttribute code) {
    if (instruction instanceof LoadInstruction load) {
      return String.valueOf(load.slot());
    } else if (instruction instanceof StoreInstruction store) {
      return String.valueOf(store.slot());
    } else if (instruction instanceof IncrementInstruction increment) {
      return increment.slot() + ", " + increment.constant();
    } else if (instruction instanceof BranchInstruction branch) {
      return String.valueOf(code.labelToBci(branch.target()));
    } else if (instruction instanceof ConstantInstruction constant) {
      return constantText(constant.constantValue());
    } else if (instruction instanceof FieldInstruction field) {
      return member(field.owner().asSymbol(), field.name().stringValue());
    } else if (instruction instanceof InvokeInstruction invoke) {
      return member(invoke.owner().asSymbol(), invoke.name().stringValue());
    } else if (instruction instanceof InvokeDynamicInstruction site) {
      return Text.shortened(site.name().stringValue());
    } else if (instruction instanceof NewObjectInstruction object) {
      return nameOf(object.className().asSymbol());
    } else if (instruction instanceof NewPrimitiveArrayInstruction array) {
      return nameOf(array.typeKind().upperBound());
    } else if (instruction instanceof NewReferenceArrayInstruction array) {
      return nameOf(array.componentType().asSymbol());
    } else if (instruction instanceof NewMultiArrayInstruction array) {
      return nameOf(array.arrayType().asSymbol()) + ", " + array.dimensions();
    } else if (instruction instanceof TypeCheckInstruction check) {
      return nameOf(check.type().asSymbol());
    }
    return "";
  }

  private static String constantText(Object constant) {
    if (constant instanceof String text) {
      return Text.quoted(text, '"');
    }
    return constant instanceof ClassDesc type
        ? nameOf(type) + ".class"
        : Text.shortened(constant.toString());
  }

  private static String member(ClassDesc owner, String name) {
    return nameOf(owner) + "." + Text.shortened(name);
  }

  private static String nameOf(ClassDesc type) {
    return Text.className(type.displayName());
  }
}
