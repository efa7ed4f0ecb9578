package io.jvmmemory.impl.dump;

import io.jvmmemory.classes.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Objects that the format needs and the heap may lack. It knows a thread and a loader only by an
 * object, and the model has no need of one.
 */
final class StandIns {
  private static final String THREAD = "java.lang.Thread";
  private static final String CLASS_LOADER = "java.lang.ClassLoader";

  /** The {@code threadStatus} of a thread that is alive and runnable, in JVMTI's bits. */
  private static final int RUNNABLE = 5;

  private interface Written {
    void to(HprofOutput out) throws IOException;
  }

  private final Ids ids;
  private final DumpedClasses classes;
  private final String threadClass;
  private final List<Written> objects = new ArrayList<>();

  StandIns(Ids ids, DumpedClasses classes) {
    this.ids = ids;
    this.classes = classes;
    threadClass = classes.hasBootClass(THREAD) ? "io.jvmmemory.StandInThread" : THREAD;
    // Analysers look it up in every dump.
    classes.bootClass(CLASS_LOADER);
  }

  /** Returns the id of an object with the fields of {@code Thread} that analysers read. */
  long thread(String name, int number) {
    List<ClassRecord.Field> fields =
        List.of(
            field("name", ValueType.REFERENCE),
            field("tid", ValueType.LONG),
            field("priority", ValueType.INT),
            field("threadStatus", ValueType.INT),
            field("daemon", ValueType.BOOLEAN));
    ClassRecord type = classes.bootClass(threadClass, "java.lang.Object", fields);
    return instance(type, text(name), number, Thread.NORM_PRIORITY, RUNNABLE, 0);
  }

  long loader(String name) {
    List<ClassRecord.Field> fields = List.of(field("loaderName", ValueType.REFERENCE));
    return instance(
        classes.bootClass("io.jvmmemory.StandInLoader", CLASS_LOADER, fields), text(name));
  }

  long array(List<Long> elements) {
    long classId = classes.bootClass("[Ljava.lang.Object;").id;
    return array(ValueType.REFERENCE, classId, elements.stream().mapToLong(id -> id).toArray());
  }

  void write(HprofOutput out) throws IOException {
    for (Written object : objects) {
      object.to(out);
    }
  }

  private ClassRecord.Field field(String name, ValueType type) {
    return new ClassRecord.Field(ids.ofName(name), type, 0);
  }

  /** A {@code char[]}, as the name of a thread was until JDK 8, needs no class {@code String}. */
  private long text(String text) {
    return array(ValueType.CHAR, 0, text.chars().asLongStream().toArray());
  }

  private long array(ValueType element, long classId, long[] values) {
    long id = ids.fresh();
    objects.add(
        out -> {
          int count = ObjectRecords.startArray(out, id, element, classId, values.length);
          for (int i = 0; i < count; i++) {
            out.value(element, values[i]);
          }
        });
    return id;
  }

  /** Fields beyond the values are zero. */
  private long instance(ClassRecord type, long... values) {
    long id = ids.fresh();
    objects.add(
        out -> {
          type.startInstance(out, id);
          int next = 0;
          for (ClassRecord part = type; part != null; part = part.superclass) {
            for (ClassRecord.Field field : part.fields) {
              out.value(field.type(), next < values.length ? values[next++] : 0);
            }
          }
        });
    return id;
  }
}
