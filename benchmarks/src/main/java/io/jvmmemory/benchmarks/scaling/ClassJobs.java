package io.jvmmemory.benchmarks.scaling;

import static io.smallrye.classfile.ClassFile.ACC_NATIVE;
import static io.smallrye.classfile.ClassFile.ACC_STATIC;

import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.smallrye.classfile.ClassBuilder;
import io.smallrye.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Jobs of the method area. Each ends by unloading what it has loaded. */
final class ClassJobs {
  private static final String KEPT = "kept";

  private ClassJobs() {}

  /** Defines and links classes that extend {@code Object}. */
  static Job.Run manyInOneLoader(Bench bench) {
    return inNewLoader(
        bench,
        loader -> {
          for (int i = 0; i < bench.size; i++) {
            loader.define(numbered(i)).link();
          }
        });
  }

  /** Defines and links classes that each extend the last, and selects a method in each. */
  static Job.Run deepHierarchy(Bench bench) {
    return inNewLoader(
        bench,
        loader -> {
          JvmClass top = loader.define(numbered(0));
          for (int i = 1; i < bench.size; i++) {
            JvmClass type = loader.define(numbered(i).extending("C" + (i - 1)));
            type.link();
            JvmClass selected = type.selectVirtual(top.method("run", "()V")).owner();
            Expect.equal("overriders selected", 1, selected.equals(type) ? 1 : 0);
          }
        });
  }

  /** Defines one class file with many methods, and resolves a reference to each. */
  static Job.Run resolution(Bench bench) {
    ClassDesc name = ClassDesc.of("Wide");
    byte[] file = ClassFile.of().build(name, type -> addMethods(type, name, bench.size));
    return inNewLoader(
        bench,
        loader -> {
          RuntimeConstantPool pool = loader.define(file).constantPool();
          int resolved = 0;
          for (int index = 1; index < pool.size(); index++) {
            if (pool.symbol(index) instanceof Constant.MethodRef) {
              resolved += pool.resolveMethod(index).isStatic() ? 1 : 0;
            }
          }
          Expect.equal("methods resolved", bench.size, resolved);
        });
  }

  private static void addMethods(ClassBuilder type, ClassDesc name, int count) {
    MethodTypeDesc descriptor = MethodTypeDesc.ofDescriptor("()V");
    for (int i = 0; i < count; i++) {
      type.withMethod("m" + i, descriptor, ACC_STATIC | ACC_NATIVE, method -> {});
      type.constantPool().methodRefEntry(name, "m" + i, descriptor);
    }
  }

  /** Collects while each loader is kept only by a static of the next, and again when none is. */
  static Job.Run chainOfLoaders(Bench bench) {
    return () -> {
      try (HandleScope scope = bench.thread.openScope()) {
        Handle last = null;
        for (int i = 0; i < bench.size; i++) {
          Handle keeper = newKeeper(bench, scope, last);
          if (last != null) {
            last.release();
          }
          last = keeper;
        }
        expectLoadersLeft(bench, bench.size);
      }
      expectLoadersLeft(bench, 0);
    };
  }

  /** Returns an object that keeps {@code kept} through its class, whose loader is closed. */
  static Handle newKeeper(Bench bench, HandleScope scope, @Nullable Handle kept) {
    try (JvmClassLoader loader = bench.newLoader()) {
      JvmClass type = loader.define(numbered(0));
      Handle mirror = scope.mirror(type);
      mirror.set(type.field(KEPT), kept);
      mirror.release();
      return scope.allocate(type);
    }
  }

  private static ClassDefinition numbered(int number) {
    return ClassDefinition.named("C" + number)
        .staticField(KEPT, "Ljava/lang/Object;")
        .field("count", "I")
        .method("run", "()V", 1, 0)
        .method("own" + number, "()V", 1, 0);
  }

  private static Job.Run inNewLoader(Bench bench, Consumer<JvmClassLoader> work) {
    return () -> {
      try (JvmClassLoader loader = bench.newLoader()) {
        work.accept(loader);
      }
      expectLoadersLeft(bench, 0);
    };
  }

  private static void expectLoadersLeft(Bench bench, int count) {
    bench.jvm.heap().collect();
    Expect.equal("loaders beside boot", count, bench.jvm.methodArea().loaders().size() - 1);
  }
}
