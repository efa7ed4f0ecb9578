package io.jvmmemory.behaviour;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.ThreadStack;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A small runtime with a thread, a scope and a class {@code Node}, which a test may replace. */
abstract class RuntimeFixture {
  static final String OBJECT = "Ljava/lang/Object;";

  final List<CollectionEvent> events = new ArrayList<>();
  Jvm jvm;
  Heap heap;
  JvmThread main;
  HandleScope scope;
  RawAccess raw;
  ThreadStack stack;
  JvmClass node;
  JvmField next;
  JvmField value;

  @BeforeEach
  void startDefault() {
    start("generational", "");
  }

  @AfterEach
  void stop() {
    if (jvm != null) {
      jvm.close();
    }
  }

  void start(String collector, String flags) {
    start(Jvm.builder().collector(collector).flags("-Xmx2m " + flags));
  }

  void start(Jvm.Builder builder) {
    stop();
    events.clear();
    jvm = builder.build();
    heap = jvm.heap();
    heap.addListener(events::add);
    main = jvm.newThread("main");
    scope = main.openScope();
    raw = main.raw();
    stack = main.stack();
    node = define(nodeDefinition());
    next = node.field("next");
    value = node.field("value");
  }

  static ClassDefinition nodeDefinition() {
    return ClassDefinition.named("Node").field("next", "LNode;").field("value", "I");
  }

  JvmClass define(ClassDefinition definition) {
    return jvm.methodArea().define(definition);
  }

  JvmClass load(String name) {
    return jvm.methodArea().load(name);
  }

  /** Returns a static method of a class of its own. */
  JvmMethod method(String descriptor, int maxLocals, int maxStack) {
    String owner = "Code" + jvm.methodArea().classes().size();
    return define(ClassDefinition.named(owner).staticMethod("run", descriptor, maxLocals, maxStack))
        .method("run", descriptor);
  }

  Handle newNode(int number) {
    Handle handle = scope.allocate(node);
    handle.setInt(value, number);
    return handle;
  }

  Handle newArray(String arrayClass, int length) {
    return scope.allocateArray(load(arrayClass), length);
  }

  Handle newInts(int... values) {
    Handle array = newArray("[I", values.length);
    for (int i = 0; i < values.length; i++) {
      array.setInt(i, values[i]);
    }
    return array;
  }

  static int[] intsOf(Handle array) {
    return IntStream.range(0, array.length()).map(array::getInt).toArray();
  }

  List<HeapObject> objects() {
    List<HeapObject> objects = new ArrayList<>();
    heap.usage().forEach(space -> heap.forEachObject(space.name(), objects::add));
    return objects;
  }

  /** Returns the values of the nodes in the heap, dead or alive. */
  List<Integer> nodeValues() {
    return objects().stream()
        .filter(object -> object.type().equals(node))
        .map(object -> (int) object.bits(value))
        .toList();
  }

  long usedBytes() {
    return heap.usage().stream().mapToLong(SpaceUsage::usedBytes).sum();
  }
}
