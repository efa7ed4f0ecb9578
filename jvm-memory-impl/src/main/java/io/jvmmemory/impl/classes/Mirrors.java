package io.jvmmemory.impl.classes;

import static com.google.common.base.Preconditions.checkState;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.TypeMismatchException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The objects that stand for classes and loaders in the heap. A class's mirror holds its statics
 * after its own fields, as in HotSpot, so to a collector a static is an ordinary field of an
 * ordinary object.
 */
public final class Mirrors {
  /** Allocates on the runtime's own behalf. */
  @FunctionalInterface
  public interface Allocator {
    /**
     * Returns a zeroed object of {@code type} with this class word and size. This is a safepoint.
     */
    int allocate(RuntimeClass type, int classId, int words);
  }

  private final ClassTable classes;
  private final Allocator allocator;

  Mirrors(ClassTable classes, Allocator allocator) {
    this.classes = classes;
    this.allocator = allocator;
  }

  /** Returns the mirror of {@code type}. This is a safepoint only if it has none yet. */
  public int mirrorOf(RuntimeClass type) {
    RuntimeLoader loader = type.loader();
    if (type.mirrorIndex == RuntimeClass.NO_MIRROR) {
      loader.changing(
          () -> {
            if (type.mirrorIndex == RuntimeClass.NO_MIRROR) {
              InstanceClass classClass = bootClass(loader, BootClasses.CLASS);
              type.mirrorIndex = keep(loader, allocate(classClass, classClass.layout()), type.id());
            }
            return type;
          });
    }
    return loader.roots().get(type.mirrorIndex);
  }

  /**
   * Returns the object of {@code loader}, which is made when first asked for. This is a safepoint.
   */
  public int objectOf(RuntimeLoader loader) {
    return loader.changing(
        () -> {
          if (loader.objectIndex == RuntimeClass.NO_MIRROR) {
            InstanceClass loaderClass = bootClass(loader, BootClasses.CLASS_LOADER);
            loader.objectIndex =
                keep(loader, allocate(loaderClass, loaderClass.layout()), loader.id());
          }
          return loader.roots().get(loader.objectIndex);
        });
  }

  /** Returns the mirror of {@code type}, or 0 if it has none yet. */
  public static int existingMirror(RuntimeClass type) {
    return existing(type.loader(), type.mirrorIndex);
  }

  /** Returns the object of {@code loader}, or 0 if it has none yet. */
  public static int existingObject(RuntimeLoader loader) {
    return existing(loader, loader.objectIndex);
  }

  private static int existing(RuntimeLoader loader, int index) {
    return index == RuntimeClass.NO_MIRROR ? 0 : loader.roots().get(index);
  }

  /** Makes {@code object} the object of {@code loader}. This is not a safepoint. */
  public void bind(RuntimeLoader loader, int object) {
    classes.change(
        () -> {
          checkState(
              loader.area().loaderOfObject(object).isBoot(), "The object already has a loader");
          checkState(
              !loader.isBoot() && loader.objectIndex == RuntimeClass.NO_MIRROR,
              "The %s cannot take another object",
              loader);
          loader.hold();
          loader.objectIndex = keep(loader, object, loader.id());
          loader.release();
          return loader;
        });
  }

  /** Returns the class that {@code object}, which must be a mirror, stands for. */
  public RuntimeClass classOfMirror(int object) {
    RuntimeClass type = mirroredBy(object);
    if (type == null) {
      throw new TypeMismatchException(
          "An instance of " + classes.classOf(object) + " is not a mirror");
    }
    return type;
  }

  /** Returns the class that {@code object} is the mirror of, or null if it is no mirror. */
  public @Nullable RuntimeClass mirroredBy(int object) {
    RuntimeClass type = classes.classOf(object);
    return type.role() == Role.MIRROR ? classes.get(standsFor(object, type)) : null;
  }

  /** Returns the id of the class or loader that an object of {@code type} stands for. */
  int standsFor(int object, RuntimeClass type) {
    return classes.memory().load(object + ((InstanceClass) type).standsForWord());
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
    // The JDK's Class has statics, so its mirror is an instance of itself and needs its id.
    boolean isClassClass = type.loader().isBoot() && type.name().equals(BootClasses.CLASS);
    InstanceClass classClass =
        isClassClass ? classes.add(type) : bootClass(type.loader(), BootClasses.CLASS);
    FieldLayout layout = classClass.layout().withStaticFields(statics);
    // Only this can fail. No safepoint follows it, so no collector sees the provisional class word.
    int mirror = allocate(classClass, layout);
    type.mirrorId = classes.addVariant(classClass, layout);
    classes.memory().store(mirror + Memory.CLASS_WORD, type.mirrorId);
    statics.forEach(field -> field.bindTo(type.mirrorId));
    type.mirrorIndex = keep(type.loader(), mirror, (isClassClass ? type : classes.add(type)).id());
  }

  private static InstanceClass bootClass(RuntimeLoader anyLoader, String name) {
    return (InstanceClass) anyLoader.area().bootLoader().load(name);
  }

  private int allocate(InstanceClass type, FieldLayout layout) {
    return allocator.allocate(type, type.id(), layout.words());
  }

  private int keep(RuntimeLoader loader, int object, int standsFor) {
    classes
        .memory()
        .store(object + ((InstanceClass) classes.classOf(object)).standsForWord(), standsFor);
    return loader.roots().add(object);
  }
}
