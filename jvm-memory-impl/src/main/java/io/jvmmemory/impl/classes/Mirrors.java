package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.roots.RootTable;
import io.jvmmemory.impl.roots.Roots;
import io.jvmmemory.impl.sync.Safepoints;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code Class} objects. Each holds its class's statics after its own fields, as in HotSpot, so
 * to a collector a static is an ordinary field of an ordinary object.
 */
public final class Mirrors {
  /** The id of the mirrored class, which the runtime injects into {@code java.lang.Class}. */
  static final ClassDefinition.Field MIRRORED =
      new ClassDefinition.Field(Modifier.PRIVATE, "mirrored", "I");

  /** Allocates on the runtime's own behalf. */
  @FunctionalInterface
  public interface Allocator {
    /**
     * Returns a zeroed object of {@code type} with this class word and size. This is a safepoint.
     */
    int allocate(RuntimeClass type, int classId, int words);
  }

  private final Safepoints safepoints;
  private final ClassTable classes;
  private final InstanceClass classClass;
  private final Allocator allocator;
  private final int mirroredWord;
  private final RootTable table = new RootTable();

  Mirrors(
      Safepoints safepoints,
      ClassTable classes,
      InstanceClass classClass,
      Roots roots,
      Allocator allocator) {
    this.safepoints = safepoints;
    this.classes = classes;
    this.classClass = classClass;
    this.allocator = allocator;
    mirroredWord = classClass.injectedFields().get(0).word();
    roots.add(table.asRoots(Root.Kind.CLASS, mirror -> "class " + mirroredBy(mirror)));
  }

  /** Returns the mirror of {@code type}. This is a safepoint only if it has none yet. */
  public int mirrorOf(RuntimeClass type) {
    if (type.mirrorIndex != RuntimeClass.NO_MIRROR) {
      return table.get(type.mirrorIndex);
    }
    return safepoints.exclusively(
        () -> {
          if (type.mirrorIndex == RuntimeClass.NO_MIRROR) {
            attach(type, allocate(classClass.layout()));
          }
          return table.get(type.mirrorIndex);
        });
  }

  /** Returns the class that {@code object} is the mirror of, or null if it is no mirror. */
  public @Nullable RuntimeClass mirroredBy(int object) {
    return classes.classOf(object) == classClass
        ? classes.get(classes.memory().load(object + mirroredWord))
        : null;
  }

  /**
   * Adds {@code type} to the class table with room for its statics (JVMS 5.4.2), or does neither.
   */
  void prepareAndAdd(InstanceClass type) {
    List<RuntimeField> statics = type.staticFields();
    if (statics.isEmpty()) {
      classes.add(type);
      return;
    }
    FieldLayout layout = classClass.layout().withStaticFields(statics);
    // Only this can fail. No safepoint follows it, so no collector sees the provisional class word.
    int mirror = allocate(layout);
    type.mirrorId = classes.addVariant(classClass, layout);
    classes.memory().store(mirror + Memory.CLASS_WORD, type.mirrorId);
    statics.forEach(field -> field.bindTo(type.mirrorId));
    attach(classes.add(type), mirror);
  }

  private int allocate(FieldLayout layout) {
    return allocator.allocate(classClass, classClass.id(), layout.words());
  }

  private void attach(RuntimeClass type, int mirror) {
    classes.memory().store(mirror + mirroredWord, type.id());
    type.mirrorIndex = table.add(mirror);
  }
}
