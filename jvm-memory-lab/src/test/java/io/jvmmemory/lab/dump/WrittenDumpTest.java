package io.jvmmemory.lab.dump;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.Root;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.ReferenceKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.netbeans.lib.profiler.heap.FieldValue;
import org.netbeans.lib.profiler.heap.GCRoot;
import org.netbeans.lib.profiler.heap.Heap;
import org.netbeans.lib.profiler.heap.HeapFactory;
import org.netbeans.lib.profiler.heap.Instance;
import org.netbeans.lib.profiler.heap.JavaClass;
import org.netbeans.lib.profiler.heap.JavaFrameGCRoot;
import org.netbeans.lib.profiler.heap.ObjectArrayInstance;
import org.netbeans.lib.profiler.heap.ObjectFieldValue;
import org.netbeans.lib.profiler.heap.PrimitiveArrayInstance;

/** What the model writes, as the reader of NetBeans and VisualVM sees it. */
class WrittenDumpTest {
  private static final long HEAP_END = 9 << 20;

  @TempDir Path directory;

  static Stream<String> collectors() {
    return Jvm.collectors().stream().map(CollectorFactory::name);
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void hasTheModelsObjectsValuesAndRoots(String collector) throws IOException {
    try (Jvm jvm = Jvm.builder().collector(collector).flags("-Xmx8m").build()) {
      fill(jvm);
      long collections = jvm.heap().statistics().collections();
      Path file = directory.resolve("a.hprof");
      jvm.heap().dump(file);
      assertThat(jvm.heap().statistics().collections()).isEqualTo(collections);

      Heap dump = HeapFactory.createHeap(file.toFile());
      Set<Long> expected = compareReachable(jvm, dump);
      Set<Long> found = new HashSet<>();
      for (Iterator<?> all = dump.getAllInstancesIterator(); all.hasNext(); ) {
        found.add(((Instance) all.next()).getInstanceId());
      }
      assertThat(HeapDump.read(file).objects()).isEqualTo(found.size());
      found.removeIf(standIn -> standIn > HEAP_END);
      assertThat(found).hasSizeGreaterThan(100).isEqualTo(expected);

      Map<Long, String> roots = new HashMap<>();
      for (Object root : dump.getGCRoots()) {
        roots.put(((GCRoot) root).getInstance().getInstanceId(), ((GCRoot) root).getKind());
      }
      roots.keySet().removeIf(standIn -> standIn > HEAP_END);
      Map<Long, String> modelRoots = new HashMap<>();
      jvm.heap().roots().forEach(root -> modelRoots.put(root.object().address(), kindOf(root)));
      assertThat(roots).isEqualTo(modelRoots);

      try (Jvm other = Jvm.create("-Xmx8m");
          LoadedHeap again = HeapDump.read(file).load(other)) {
        assertThat(again.danglingReferences()).isZero();
        assertThat(again.census().ids().filter(id -> id < HEAP_END).boxed().toList())
            .hasSize(expected.size())
            .allMatch(expected::contains);
      }
    }
  }

  private static String kindOf(Root root) {
    return switch (root.kind()) {
      case FRAME -> GCRoot.JAVA_FRAME;
      case HANDLE -> GCRoot.JNI_LOCAL;
      case GLOBAL_HANDLE, PIN -> GCRoot.JNI_GLOBAL;
      default -> root.object().mirroredClass().isPresent() ? GCRoot.STICKY_CLASS : GCRoot.UNKNOWN;
    };
  }

  /** Leaves a random graph among garbage, some of it old, and a cycle under way if there can be. */
  private static void fill(Jvm jvm) {
    JvmClassLoader plugin = jvm.methodArea().newLoader("plugin", jvm.methodArea().bootLoader());
    jvm.methodArea()
        .define(ClassDefinition.named("Base").field("left", "Ljava/lang/Object;").field("i", "J"));
    ClassDefinition definition =
        ClassDefinition.named("p.Nöde")
            .extending("Base")
            .field("right", "Ljava/lang/Object;")
            .staticField("first", "Ljava/lang/Object;")
            .staticField("ratio", "D")
            .staticMethod("run", "()V", 1, 1)
            .method("finalize", "()V", 1, 0);
    "ZBCSIFJD"
        .chars()
        .forEach(c -> definition.field(Character.toString(c + 32), Character.toString(c)));
    JvmClass finalizable = jvm.methodArea().define(definition);
    JvmClass node = plugin.define(definition.method("other", "()V", 1, 0));
    JvmThread thread = jvm.newThread("main");
    HandleScope scope = thread.openScope();
    RawAccess raw = thread.raw();
    Handle table = scope.allocateArray(jvm.methodArea().load("[Ljava.lang.Object;"), 100);
    Random random = new Random(1);
    for (int i = 0; i < 600; i++) {
      long object =
          i % 4 == 0
              ? randomArray(jvm, raw, random)
              : raw.allocate(i % 4 == 1 ? node : finalizable);
      for (JvmField field : raw.typeOf(object).instanceFields()) {
        boolean reference = field.type() == ValueType.REFERENCE;
        Bits.set(
            raw,
            object,
            field,
            reference ? raw.getReference(table.raw(), random.nextInt(100)) : random.nextLong());
      }
      raw.setReference(table.raw(), random.nextInt(100), object);
      if (i == 200) {
        jvm.heap().collect();
      } else if (i == 400) {
        jvm.heap().collectYoung();
      }
    }
    scope.references().newReference(ReferenceKind.WEAK, table, scope.references().newQueue());
    raw.newGlobal(raw.intern("größe €"));
    long first = raw.allocate(node);
    raw.setReference(raw.mirror(node), node.field("first"), first);
    raw.setDouble(raw.mirror(node), node.field("ratio"), -0.25);
    thread.stack().push(node.method("run", "()V")).setReference(0, raw.allocate(node));
    scope.loaderObject(plugin).release();
    if (jvm.configuration().capabilities().contains(Capability.INCREMENTAL)) {
      jvm.heap().collectStep();
      jvm.heap().collectStep();
    }
  }

  private static long randomArray(Jvm jvm, RawAccess raw, Random random) {
    ValueType element = ValueType.values()[random.nextInt(8)];
    long array =
        raw.allocateArray(jvm.methodArea().load("[" + element.descriptor()), random.nextInt(9));
    for (int i = 0; i < raw.length(array); i++) {
      Bits.set(raw, array, element, i, random.nextLong());
    }
    return array;
  }

  /** Returns the addresses of what is reachable, without the mirrors. */
  private static Set<Long> compareReachable(Jvm jvm, Heap dump) {
    Deque<HeapObject> pending = new ArrayDeque<>();
    jvm.heap().roots().forEach(root -> pending.add(root.object()));
    Set<HeapObject> seen = new HashSet<>();
    Set<Long> addresses = new HashSet<>();
    while (!pending.isEmpty()) {
      HeapObject object = pending.remove();
      if (!seen.add(object)) {
        continue;
      }
      if (object.mirroredClass().isPresent()) {
        JvmClass type = object.mirroredClass().orElseThrow();
        JavaClass read = dump.getJavaClassByID(object.address());
        assertThat(read.getName()).isEqualTo(type.name());
        assertThat(read.getClassLoader() == null).isEqualTo(type.loader().parent().isEmpty());
        List<JvmField> statics = type.declaredFields().stream().filter(JvmField::isStatic).toList();
        compareFields(object, statics, read.getStaticFieldValues(), pending);
        continue;
      }
      addresses.add(object.address());
      Instance read = dump.getInstanceByID(object.address());
      if (object.type().isArray()) {
        compareElements(object, read, pending);
      } else {
        assertThat(read.getJavaClass().getName()).isEqualTo(object.type().name());
        compareFields(object, object.type().instanceFields(), read.getFieldValues(), pending);
      }
    }
    return addresses;
  }

  private static void compareFields(
      HeapObject object, List<JvmField> fields, List<?> values, Deque<HeapObject> pending) {
    Map<String, String> expected = new HashMap<>();
    for (JvmField field : fields) {
      expected.put(
          field.owner().name() + "." + field.name(),
          field.type() == ValueType.REFERENCE
              ? follow(object.reference(field), pending)
              : text(field.type(), object.bits(field)));
    }
    Map<String, String> read = new HashMap<>();
    for (Object each : values) {
      FieldValue value = (FieldValue) each;
      read.put(
          value.getField().getDeclaringClass().getName() + "." + value.getField().getName(),
          value instanceof ObjectFieldValue reference
              ? idOf(reference.getInstance())
              : value.getValue());
    }
    read.keySet().removeIf(readersOwn -> readersOwn.endsWith("<classLoader>"));
    assertThat(read).isEqualTo(expected);
  }

  private static void compareElements(HeapObject array, Instance read, Deque<HeapObject> pending) {
    ValueType element = array.type().elementType().orElseThrow();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < array.length(); i++) {
      expected.add(
          element == ValueType.REFERENCE
              ? follow(array.reference(i), pending)
              : text(element, array.bits(i)));
    }
    List<?> values =
        read instanceof ObjectArrayInstance references
            ? references.getValues()
            : ((PrimitiveArrayInstance) read).getValues();
    assertThat(
            values.stream().map(v -> v instanceof String text ? text : idOf((Instance) v)).toList())
        .isEqualTo(expected);
  }

  private static String follow(HeapObject target, Deque<HeapObject> pending) {
    if (target == null) {
      return "null";
    }
    pending.add(target);
    return Long.toString(target.address());
  }

  private static String idOf(Instance instance) {
    return instance == null ? "null" : Long.toString(instance.getInstanceId());
  }

  private static String text(ValueType type, long bits) {
    return switch (type) {
      case BOOLEAN -> Boolean.toString(bits != 0);
      case CHAR -> Character.toString((char) bits);
      case FLOAT -> Float.toString(Float.intBitsToFloat((int) bits));
      case DOUBLE -> Double.toString(Double.longBitsToDouble(bits));
      default -> Long.toString(bits);
    };
  }

  @Test
  void aFramesRootNamesItsThreadAndDepth() throws IOException {
    try (Jvm jvm = Jvm.builder().flags("-Xmx4m").shared().build()) {
      JvmClass type =
          jvm.methodArea()
              .define(
                  ClassDefinition.named("Job")
                      .staticMethod("run", "()V", 1, 0)
                      .nativeMethod("park", "()V"));
      jvm.newThread("idle");
      JvmThread thread = jvm.newThread("wörker");
      try (JvmThread.Entry entry = thread.enter()) {
        thread.stack().push(type.method("run", "()V")).setReference(0, thread.raw().allocate(type));
        thread.stack().push(type.method("park", "()V"));
      }
      Heap dump = dump(jvm);

      Instance job = (Instance) dump.getJavaClassByName("Job").getInstances().get(0);
      JavaFrameGCRoot root = (JavaFrameGCRoot) dump.getGCRoot(job);
      assertThat(root.getFrameNumber()).isEqualTo(1);
      assertThat(root.getThreadGCRoot().getStackTrace())
          .extracting(
              frame ->
                  frame.getClassName() + "." + frame.getMethodName() + " " + frame.isNativeMethod())
          .containsExactly("Job.park true", "Job.run false");
      Object name = root.getThreadGCRoot().getInstance().getValueOfField("name");
      List<?> letters = ((PrimitiveArrayInstance) name).getValues();
      assertThat(letters).isEqualTo(List.of("w", "ö", "r", "k", "e", "r"));
    }
  }

  @Test
  void recordsOfAnySizeCrossSegments() throws IOException {
    try (Jvm jvm = Jvm.create("-Xmx32m")) {
      JvmThread thread = jvm.newThread("main");
      HandleScope scope = thread.openScope();
      List<Handle> arrays = new ArrayList<>();
      for (int length :
          new int[] {1, 700_000, 700_001, 3_000_001, 2, 1_048_548, 1_048_549, 1_048_550, 3}) {
        Handle array = scope.allocateArray(jvm.methodArea().load("[B"), length);
        thread.raw().setInt(array.raw(), length - 1, -7);
        arrays.add(array);
      }
      Heap dump = dump(jvm);
      for (Handle array : arrays) {
        HeapObject object = jvm.heap().inspect(array);
        PrimitiveArrayInstance read =
            (PrimitiveArrayInstance) dump.getInstanceByID(object.address());
        assertThat(read.getLength()).isEqualTo(object.length());
        assertThat(read.getValues().get(object.length() - 1)).isEqualTo("-7");
      }
      assertThat(HeapDump.read(directory.resolve("a.hprof")).heapBytes()).isGreaterThan(7_500_000);
    }
  }

  @Test
  void aLoaderThatOnlyAnInstanceKeepsIsNoRoot() throws IOException {
    try (Jvm jvm = Jvm.create("-Xmx4m")) {
      HandleScope scope = jvm.newThread("main").openScope();
      try (JvmClassLoader loader =
          jvm.methodArea().newLoader("old", jvm.methodArea().bootLoader())) {
        scope.allocate(loader.define(ClassDefinition.named("Leak").staticField("count", "I")));
      }
      Heap dump = dump(jvm);
      JavaClass leak = dump.getJavaClassByName("Leak");
      assertThat(leak.getClassLoader().getJavaClass().getSuperClass().getName())
          .isEqualTo("java.lang.ClassLoader");
      assertThat(leak.getClassLoader().isGCRoot()).isFalse();
      assertThat(dump.getInstanceByID(leak.getJavaClassId()).isGCRoot()).isFalse();
    }
  }

  @Test
  void aFailureLeavesNoFileAndNoneIsWrittenInPlace() throws IOException {
    Path file = Files.writeString(directory.resolve("a.hprof"), "old");
    try (Jvm jvm = Jvm.create("-Xmx4m")) {
      assertThatThrownBy(() -> jvm.heap().dump(directory))
          .hasMessageContaining("Not a regular file");
      Path tooLong = directory.resolve("x".repeat(300));
      assertThatThrownBy(() -> jvm.heap().dump(tooLong)).isInstanceOf(IOException.class);
      assertThat(directory.toFile().list()).containsExactly("a.hprof");
      Path sameFile = Files.createLink(directory.resolve("link"), file);
      jvm.heap().dump(file);
      assertThat(sameFile).hasContent("old");
      assertThat(HeapDump.read(file).classes()).isPositive();
    }
  }

  private Heap dump(Jvm jvm) throws IOException {
    Path file = directory.resolve("a.hprof");
    jvm.heap().dump(file);
    return HeapFactory.createHeap(file.toFile());
  }
}
