package io.jvmmemory.behaviour;

import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.reflect.Modifier.ABSTRACT;
import static java.lang.reflect.Modifier.INTERFACE;
import static java.lang.reflect.Modifier.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.jvmmemory.error.LinkageException;
import io.smallrye.classfile.ClassBuilder;
import io.smallrye.classfile.ClassFile;
import java.io.IOException;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;

/** Class files that a test makes up, for the model and the host JVM to load alike. */
final class TestClasses implements ClassSource {
  static final MethodTypeDesc VOID = MethodTypeDesc.of(CD_void);
  static final int AN_INTERFACE = PUBLIC | INTERFACE | ABSTRACT;

  final Map<String, byte[]> files = new LinkedHashMap<>();

  TestClasses add(String name, int flags, String superclass, Consumer<ClassBuilder> body) {
    files.put(
        name,
        ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS)
            .build(
                ClassDesc.of(name),
                builder ->
                    body.accept(
                        builder
                            .withVersion(61, 0)
                            .withFlags(flags)
                            .withSuperclass(ClassDesc.of(superclass)))));
    return this;
  }

  TestClasses add(String name, int flags, String superclass) {
    return add(name, flags, superclass, builder -> {});
  }

  TestClasses add(String name, Consumer<ClassBuilder> body) {
    return add(name, PUBLIC, "java.lang.Object", body);
  }

  @Override
  public Optional<byte[]> find(String name) {
    return Optional.ofNullable(files.get(name));
  }

  ClassLoader newHostLoader() {
    return new ClassLoader(null) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = find(name).orElseThrow(() -> new ClassNotFoundException(name));
        return defineClass(name, bytes, 0, bytes.length);
      }
    };
  }

  void writeTo(Path directory) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = directory.resolve(file.getKey().replace('.', '/') + ".class");
      Files.createDirectories(path.getParent());
      Files.write(path, file.getValue());
    }
  }

  /**
   * Returns what {@code action} does, or the kind of its linkage error in the model or the host.
   */
  static String outcome(Callable<?> action) {
    try {
      return String.valueOf(action.call());
    } catch (LinkageException e) {
      return e.kind().getSimpleName();
    } catch (LinkageError e) {
      return e.getClass().getSimpleName();
    } catch (InvocationTargetException e) {
      return e.getCause().getClass().getSimpleName();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  /** Compiles a source file with all debugging tables, and returns its classes. */
  static ClassSource compile(Path source, Path output) throws IOException {
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-g",
                    "-proc:none",
                    "--release",
                    "17",
                    "-d",
                    output.toString(),
                    source.toString()))
        .isZero();
    return ClassSource.directory(output);
  }

  static Path resource(String name) throws Exception {
    return Path.of(TestClasses.class.getResource(name).toURI());
  }

  /** Returns the index of the first entry of a class's pool that is of a kind and passes a test. */
  static <C extends Constant> int indexOf(JvmClass type, Class<C> kind, Predicate<C> test) {
    RuntimeConstantPool pool = type.constantPool();
    return IntStream.range(0, pool.size())
        .filter(i -> kind.isInstance(pool.symbol(i)) && test.test(kind.cast(pool.symbol(i))))
        .findFirst()
        .orElseThrow();
  }
}
