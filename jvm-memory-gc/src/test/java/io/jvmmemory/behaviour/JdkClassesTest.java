package io.jvmmemory.behaviour;

import static java.lang.reflect.Modifier.PUBLIC;
import static java.lang.reflect.Modifier.STATIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.ReferenceKind;
import java.io.IOException;
import java.lang.constant.ClassDesc;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The running JDK's classes as the boot classes, with the layouts that HotSpot 17 gives them. */
class JdkClassesTest {
  private static final ClassSource JDK = ClassSource.runningJdk();

  /** The classes that have injected or padded fields, and some heirs. */
  private static final List<String> UNUSUAL =
      List.of(
          "java.lang.Class",
          "java.lang.ClassLoader",
          "java.net.URLClassLoader",
          "java.lang.InternalError",
          "java.lang.Module",
          "java.lang.StackFrameInfo",
          "java.lang.Thread",
          "java.lang.invoke.MemberName",
          "java.lang.invoke.ResolvedMethodName",
          "java.lang.invoke.MethodHandleNatives$CallSiteContext",
          "java.lang.ref.Reference$ReferenceHandler",
          "java.util.concurrent.ConcurrentHashMap$CounterCell",
          "java.util.concurrent.ForkJoinPool",
          "java.util.concurrent.ForkJoinPool$WorkQueue",
          "java.util.concurrent.ForkJoinWorkerThread$InnocuousForkJoinWorkerThread");

  private static ClassSource recorded;

  @TempDir Path directory;

  private final Jvm jvm = Jvm.builder().flags("-Xmx8m").bootClasses(JDK).build();
  private final MethodArea area = jvm.methodArea();

  @BeforeAll
  static void compile(@TempDir Path output) throws Exception {
    recorded = TestClasses.compile(TestClasses.resource("ObjectLayout.java"), output);
  }

  @AfterEach
  void close() {
    jvm.close();
  }

  private static void assumeJdk17() {
    assumeTrue(Runtime.version().feature() == 17, "other JDKs have other fields and rules");
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "object-layout.tsv", delimiter = '\t', numLinesToSkip = 1)
  void recordedLayouts(String name, int bytes, String fields) {
    if (name.startsWith("java.")) {
      assumeJdk17();
    }
    JvmClass type = area.newLoader("app", area.bootLoader(), recorded).load(name);
    assertThat(type.instanceBytes()).isEqualTo(bytes);
    assertThat(
            type.instanceFields().stream()
                .map(
                    field ->
                        field.owner()
                            + "#"
                            + field.name()
                            + ":"
                            + field.type().descriptor()
                            + "@"
                            + field.offset())
                .collect(Collectors.joining(" ")))
        .isEqualTo(fields.equals("-") ? "" : fields);
  }

  @Test
  void theRuntimeWorksOnTheRealClasses() {
    JvmThread main = jvm.newThread("main");
    JvmClassLoader loader = area.newLoader("app", area.bootLoader(), recorded);
    try (HandleScope scope = main.openScope()) {
      JvmClass classClass = area.load("java.lang.Class");
      Handle key = scope.allocate(loader.load("ObjectLayout$OneByte"));
      Handle ephemeron = scope.references().newEphemeron(key, scope.intern("text"), null);
      Handle weak =
          scope.references().newReference(ReferenceKind.WEAK, key, scope.references().newQueue());
      assertThat(scope.loaderObject(loader).type().classFile()).isPresent();
      main.initialization().begin(classClass);
      loader.close();
      jvm.heap().collect();

      assertThat(scope.mirror(classClass).type()).isSameAs(classClass);
      assertThat(scope.mirror(classClass).getInt(classClass.field("ENUM"))).isEqualTo(0x4000);
      assertThat(scope.references().valueOf(ephemeron).type().classFile()).isPresent();
      assertThat(scope.references().isCleared(weak)).isFalse();
      assertThat(loader.isUnloaded()).isFalse();
    }
    jvm.heap().collect();
    assertThat(loader.isUnloaded()).isTrue();
  }

  @Test
  void contendedCountsOnlyInBootClasses() throws IOException {
    String cell = "java.util.concurrent.ConcurrentHashMap$CounterCell";
    assertThat(
            area.newLoader("app", area.bootLoader())
                .define(JDK.find(cell).orElseThrow())
                .instanceBytes())
        .isEqualTo(24);
    assertThat(area.load(cell).instanceBytes()).isEqualTo(280);
  }

  @Test
  void unusualAndRandomClassesHaveTheirRealSizes() throws Exception {
    assumeJdk17();
    assertThat(differingSizes(UNUSUAL, 1000)).isEmpty();
  }

  @Test
  @Tag("acceptance")
  void everyClassOfJavaBaseLoadsLinksAndResolves() throws IOException {
    List<String> names = javaBase();
    List<String> failures = new ArrayList<>();
    int references = 0;
    for (String name : names) {
      JvmClass type = area.load(name);
      type.link();
      RuntimeConstantPool pool = type.constantPool();
      for (int index = 0; index < pool.size(); index++) {
        try {
          if (pool.symbol(index) instanceof Constant.MethodRef) {
            pool.resolveMethod(index);
            references++;
          } else if (pool.symbol(index) instanceof Constant.FieldRef) {
            pool.resolveField(index);
            references++;
          }
        } catch (LinkageException e) {
          failures.add(name + ": " + e.getMessage());
        }
      }
    }
    System.out.println(
        "java.base: " + names.size() + " classes, " + references + " member references");
    assertThat(names).hasSizeGreaterThan(6000);
    // The JDK spins these classes as it runs, so they have no files.
    failures.removeIf(
        failure ->
            failure.contains("NoClassDefFoundError: java.lang.invoke.BoundMethodHandle$Species_"));
    assertThat(failures).isEmpty();
  }

  @Test
  @Tag("acceptance")
  void everyClassOfJavaBaseHasItsRealSize() throws Exception {
    assumeJdk17();
    // Flight Recorder adds fields to event classes as it loads them.
    JvmClass event = area.load("jdk.internal.event.Event");
    List<String> differing = differingSizes(javaBase(), 20_000);
    System.out.println("Sizes that differ: " + differing);
    assertThat(differing).allMatch(name -> area.load(name).isSubtypeOf(event));
  }

  private static List<String> javaBase() throws IOException {
    try (ModuleReader reader = ModuleFinder.ofSystem().find("java.base").orElseThrow().open();
        Stream<String> files = reader.list()) {
      return files
          .filter(file -> file.endsWith(".class") && !file.equals("module-info.class"))
          .map(file -> file.substring(0, file.lastIndexOf('.')).replace('/', '.'))
          .toList();
    }
  }

  /** Returns which of these classes, and of some random ones, have another size in a real JVM. */
  private List<String> differingSizes(List<String> jdkClasses, int randomClasses) throws Exception {
    TestClasses classes = randomHierarchies(randomClasses);
    classes.writeTo(directory);
    List<String> names = new ArrayList<>(jdkClasses);
    names.addAll(classes.files.keySet());
    Process probe =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                directory.toString(),
                TestClasses.resource("InstanceSizes.java").toString(),
                Files.write(directory.resolve("names"), names).toString())
            .start();
    List<String> sizes = probe.inputReader().lines().toList();
    assertThat(probe.waitFor()).as("%s", probe.errorReader().lines().toList()).isZero();
    JvmClassLoader loader = area.newLoader("random", area.bootLoader(), classes);
    return IntStream.range(0, names.size())
        .filter(i -> loader.load(names.get(i)).instanceBytes() != Integer.parseInt(sizes.get(i)))
        .mapToObj(names::get)
        .toList();
  }

  private static TestClasses randomHierarchies(int count) {
    List<String> roots =
        List.of(
            "java.lang.Object",
            "java.lang.Object",
            "java.lang.Thread",
            "java.lang.ClassLoader",
            "java.util.HashMap");
    List<String> types =
        List.of("Z", "B", "C", "S", "I", "F", "J", "D", "[I", "Ljava/lang/Object;");
    SplittableRandom random = new SplittableRandom(17);
    TestClasses classes = new TestClasses();
    for (int i = 0; i < count; i++) {
      String superclass =
          i % 8 == 0
              ? roots.get(random.nextInt(roots.size()))
              : "R" + (i - 1 - random.nextInt(Math.min(2, i % 8)));
      classes.add(
          "R" + i,
          PUBLIC,
          superclass,
          builder -> {
            for (int field = random.nextInt(6); field > 0; field--) {
              builder.withField(
                  "f" + field,
                  ClassDesc.ofDescriptor(types.get(random.nextInt(types.size()))),
                  random.nextInt(8) == 0 ? STATIC : 0);
            }
          });
    }
    return classes;
  }
}
