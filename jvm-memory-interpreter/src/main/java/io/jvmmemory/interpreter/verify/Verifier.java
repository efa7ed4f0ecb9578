package io.jvmmemory.interpreter.verify;

import io.jvmmemory.classes.JvmClass;
import io.smallrye.classfile.ClassBuilder;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.ClassFile.ClassHierarchyResolverOption;
import io.smallrye.classfile.ClassHierarchyResolver;
import io.smallrye.classfile.ClassModel;
import io.smallrye.classfile.CodeElement;
import io.smallrye.classfile.CodeModel;
import io.smallrye.classfile.MethodModel;
import io.smallrye.classfile.constantpool.ConstantPoolBuilder;
import io.smallrye.classfile.instruction.DiscontinuedInstruction;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Verifies one class. The library's verifier needs stack maps and passes over bridge methods, so a
 * class that lacks the former or has the latter is verified as a copy in which that is mended.
 */
public final class Verifier {
  /** Files of this version should have stack maps, and those of later versions must. */
  private static final int STACK_MAP_VERSION = 50;

  private final ClassModel model;
  private final boolean infersStackMaps;

  private Verifier(byte[] classFile) {
    model = ClassFile.of(ClassFile.DebugElementsOption.DROP_DEBUG).parse(classFile);
    infersStackMaps = model.majorVersion() <= STACK_MAP_VERSION;
  }

  /**
   * Verifies a class that came from a class file.
   *
   * @param finder gives a class that this one names, if that can be had now
   */
  public static Verdict verify(JvmClass type, Function<String, Optional<JvmClass>> finder) {
    Verifier verifier = new Verifier(type.classFile().orElseThrow().bytes());
    Hierarchy hierarchy = new Hierarchy(type, finder);
    String error = verifier.firstError(hierarchy);
    boolean exact = hierarchy.wasComplete();
    if (error != null && !exact) {
      // A class that was not found may be the very subclass that is needed.
      error = verifier.firstError(Hierarchy.PERMISSIVE);
    }
    return new Verdict(error, exact && !verifier.infersStackMaps);
  }

  private @Nullable String firstError(ClassHierarchyResolver hierarchy) {
    String name = model.thisClass().asInternalName();
    ClassFile library = ClassFile.of(ClassHierarchyResolverOption.of(hierarchy));
    try {
      for (VerifyError error : library.verify(needsCopy() ? copy(library) : model)) {
        String message = String.valueOf(error.getMessage());
        // The rest is about the format, which the method area has checked as strictly as a JVM.
        if (message.contains(" in " + name + "::")) {
          return message;
        } else if (message.startsWith("java.") || message.startsWith("io.smallrye.")) {
          return malformed(message.substring(message.indexOf(' ') + 1));
        }
      }
      return null;
    } catch (RuntimeException e) {
      return malformed(e.getMessage());
    } catch (StackOverflowError e) {
      return malformed("its annotations are nested too deeply");
    }
  }

  /** The library appends a listing of the method to some messages. */
  private String malformed(@Nullable String problem) {
    String name = model.thisClass().asInternalName();
    return "Malformed code in " + name + ": " + String.valueOf(problem).split("\n", 2)[0];
  }

  private boolean needsCopy() {
    for (MethodModel method : model.methods()) {
      if ((method.flags().flagsMask() & ClassFile.ACC_BRIDGE) != 0) {
        return true;
      }
    }
    return infersStackMaps;
  }

  private ClassModel copy(ClassFile library) {
    return library.parse(
        library.build(model.thisClass(), ConstantPoolBuilder.of(model), this::copyInto));
  }

  private void copyInto(ClassBuilder copy) {
    copy.withVersion(Math.max(model.majorVersion(), STACK_MAP_VERSION + 1), 0);
    copy.withFlags(model.flags().flagsMask()).withInterfaces(model.interfaces());
    model.superclass().ifPresent(copy::withSuperclass);
    model.fields().forEach(copy::with);
    for (MethodModel method : model.methods()) {
      CodeModel code = method.code().orElse(null);
      if (code != null && !(infersStackMaps && hasSubroutines(code))) {
        int flags = method.flags().flagsMask() & ~ClassFile.ACC_BRIDGE;
        // Before version 51 the initializer's flags mean nothing.
        flags |= method.methodName().equalsString("<clinit>") ? ClassFile.ACC_STATIC : 0;
        if (infersStackMaps) {
          copy.withMethodBody(
              method.methodName(), method.methodType(), flags, to -> code.forEach(to));
        } else {
          copy.withMethod(method.methodName(), method.methodType(), flags, to -> to.with(code));
        }
      }
    }
  }

  /**
   * Stack maps cannot describe {@code jsr} and {@code ret}, which leaves the checks at run time.
   */
  private static boolean hasSubroutines(CodeModel code) {
    for (CodeElement element : code) {
      if (element instanceof DiscontinuedInstruction) {
        return true;
      }
    }
    return false;
  }
}
