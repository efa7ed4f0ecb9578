package io.jvmmemory.lab.report.steps;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.lab.report.steps.Identities.Identity;
import io.jvmmemory.thread.JvmThread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the statics of the program's classes. It follows their mirrors, so it can in a pause. */
final class Statics {
  private static final int MAX_CLASSES = 16;

  /** The statics of a class. */
  record StaticsBox(String name, List<Slot> fields, int more) {}

  private record Holder(String name, List<JvmField> fields, Identity mirror) {}

  private final Jvm jvm;
  private final Identities identities;
  private final Map<JvmClassLoader, Integer> classesSeen = new HashMap<>();
  private final List<Holder> holders = new ArrayList<>();
  private int leftOut;

  Statics(Jvm jvm, Identities identities) {
    this.jvm = jvm;
    this.identities = identities;
  }

  /** Looks for new classes, between pauses, and returns the number of classes that it passed. */
  int findClasses() {
    int passed = 0;
    for (JvmClassLoader loader : jvm.methodArea().loaders()) {
      List<JvmClass> classes = loader.parent().isEmpty() ? List.of() : loader.classes();
      classes.subList(classesSeen.getOrDefault(loader, 0), classes.size()).forEach(this::add);
      classesSeen.put(loader, classes.size());
      passed += classes.size();
    }
    return passed;
  }

  private void add(JvmClass type) {
    List<JvmField> fields = type.declaredFields().stream().filter(Statics::isWritten).toList();
    if (fields.isEmpty() || !Program.owns(type)) {
      return;
    }
    if (holders.size() == MAX_CLASSES || jvm.threads().isEmpty()) {
      leftOut++;
      return;
    }
    // A class with statics has its mirror, so asking for that allocates nothing.
    JvmThread thread = jvm.threads().get(0);
    Identity mirror = identities.follow(jvm.heap().inspect(thread, thread.raw().mirror(type)));
    holders.add(new Holder(Text.name(type), fields, requireNonNull(mirror)));
  }

  /** Returns whether a field is a static that the compiler did not add. */
  private static boolean isWritten(JvmField field) {
    return field.isStatic() && !field.name().startsWith("$");
  }

  /** Returns the boxes by their keys, and adds the objects that they refer to to {@code roots}. */
  Map<String, Object> read(List<Identity> roots) {
    Map<String, Object> boxes = new LinkedHashMap<>();
    for (int i = 0; i < holders.size(); i++) {
      if (!holders.get(i).mirror().dead) {
        boxes.put("c" + i, read(holders.get(i), roots));
      }
    }
    boxes.put("moreClasses", leftOut);
    return boxes;
  }

  private StaticsBox read(Holder holder, List<Identity> roots) {
    HeapObject mirror = requireNonNull(holder.mirror().view);
    int shown = Math.min(holder.fields().size(), Contents.MAX_PARTS);
    List<Slot> fields = new ArrayList<>();
    for (Contents.Part part : Contents.fields(mirror, holder.fields().subList(0, shown))) {
      Object value = part.value();
      fields.add(
          new Slot(
              part.name(), value instanceof HeapObject to ? identities.refer(to, roots) : value));
    }
    return new StaticsBox(holder.name(), fields, holder.fields().size() - shown);
  }
}
