package io.jvmmemory.testkit.operations;

import static io.jvmmemory.classes.ValueType.BOOLEAN;
import static io.jvmmemory.classes.ValueType.BYTE;
import static io.jvmmemory.classes.ValueType.INT;
import static io.jvmmemory.classes.ValueType.LONG;
import static io.jvmmemory.classes.ValueType.REFERENCE;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ExceptionHandler;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.testkit.model.ModelLoader;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.ModelType;
import io.jvmmemory.testkit.model.ReferenceModel;
import io.jvmmemory.testkit.model.Role;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The loaders and classes of a program. The boot loader and its class 0 are there from the start.
 */
final class Classes {
  /** The local variable slots of a method that is not native. */
  static final int MAX_LOCALS = 5;

  /** The operand slots of a method that is not native. */
  static final int MAX_STACK = 6;

  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String CALL = "(" + OBJECT + ")" + OBJECT;
  private static final int LAST_PC = 0xFFFF;
  private static final List<ValueType> VALUE_TYPES = List.of(ValueType.values());

  /**
   * A class that the program defined.
   *
   * @param instances the type of its instances
   * @param statics the type of its mirror
   * @param mirror its statics in the model
   * @param loader its loader
   */
  record Defined(BoundType instances, BoundType statics, ModelObject mirror, BoundLoader loader) {}

  private final MethodArea methodArea;
  private final ReferenceModel model;
  private final List<BoundLoader> loaders = new ArrayList<>();
  private final List<Defined> defined = new ArrayList<>();
  private final IdentityHashMap<ModelType, BoundType> bound = new IdentityHashMap<>();
  private final IdentityHashMap<ModelType, BoundType> arraysOfClasses = new IdentityHashMap<>();
  private final Map<ValueType, BoundType> arrays = new EnumMap<>(ValueType.class);
  private final Map<Role, BoundType> builtIn = new EnumMap<>(Role.class);
  private final Map<Callee, BoundMethod> callees = new EnumMap<>(Callee.class);
  private final BoundLoader boot;
  private int classCount;
  private int loaderCount;

  Classes(MethodArea methodArea, ReferenceModel model) {
    this.methodArea = methodArea;
    this.model = model;
    boot = addLoader(model.bootLoader(), methodArea.bootLoader());
    define(boot, null, "ILL", "", false);
  }

  /** Returns one of the methods that every program has. */
  BoundMethod method(Callee callee) {
    return callees.computeIfAbsent(callee, this::defineMethod);
  }

  /** Returns a method whose frames keep the loader of {@code owner}. */
  BoundMethod methodOf(Defined owner) {
    return owner.loader().equals(boot)
        ? method(Callee.PLAIN)
        : BoundMethod.of(
            owner.instances().real().method("call", CALL),
            owner.loader().model(),
            exception -> false);
  }

  /** Returns the class, not yet unloaded, that any number stands for. The newest is -1. */
  Defined choose(int choice) {
    return defined.get(Math.floorMod(choice, defined.size()));
  }

  /** Returns the first class at or after {@code choice} whose type is {@code suitable}. */
  Optional<Defined> choose(int choice, Predicate<ModelType> suitable) {
    for (int i = 0; i < defined.size(); i++) {
      if (suitable.test(choose(choice + i).instances().model())) {
        return Optional.of(choose(choice + i));
      }
    }
    return Optional.empty();
  }

  /** Returns the loader, not yet unloaded, that any number stands for. The boot loader is 0. */
  BoundLoader chooseLoader(int choice) {
    return loaders.get(Math.floorMod(choice, loaders.size()));
  }

  /** Creates a loader that can be unloaded. */
  BoundLoader newLoader(BoundLoader parent) {
    String name = "loader-" + ++loaderCount;
    return addLoader(
        model.newLoader(name, parent.model()), methodArea.newLoader(name, parent.real()));
  }

  /**
   * Defines a class whose fields and statics are given as descriptor characters, such as "JLB".
   * Those in lower case are volatile. A superclass that {@code loader} cannot see is left out.
   */
  void define(
      BoundLoader loader,
      @Nullable ModelType superclass,
      String fields,
      String statics,
      boolean finalizer) {
    String name = "C" + classCount++;
    ClassDefinition definition = ClassDefinition.named(name);
    ModelType parent =
        superclass != null && loader.model().sees(superclass.loader()) ? superclass : null;
    if (parent != null) {
      definition.extending(parent.name());
    }
    if (finalizer) {
      definition.method("finalize", "()V", 1, 0);
    }
    if (!loader.equals(boot)) {
      definition.staticMethod("call", CALL, MAX_LOCALS, MAX_STACK);
    }
    List<ValueType> fieldTypes = declare(definition, fields, "f", Modifier.PUBLIC);
    List<ValueType> staticTypes =
        declare(definition, statics, "s", Modifier.PUBLIC | Modifier.STATIC);
    JvmClass real = loader.real().define(definition);
    BoundType instances =
        bind(
            ModelType.ofClass(name, parent, fieldTypes, finalizer, loader.model()),
            real,
            real.instanceFields());
    List<JvmField> declared = real.declaredFields();
    ModelType mirrorType =
        ModelType.ofRole("java.lang.Class", Role.MIRROR, staticTypes, loader.model());
    ModelObject mirror = model.newObject(mirrorType, staticTypes.size());
    loader.model().keep(mirror);
    defined.add(
        new Defined(
            instances,
            bind(
                mirrorType,
                methodArea.load(mirrorType.name()),
                declared.subList(fields.length(), declared.size())),
            mirror,
            loader));
  }

  /** Returns the boot class of strings, of queues or of a kind of reference, which may load it. */
  BoundType builtIn(Role role) {
    return builtIn.computeIfAbsent(role, this::loadBuiltIn);
  }

  /** Returns the type of arrays of a primitive type, or of {@code Object}. */
  BoundType arrayOf(ValueType element) {
    return arrays.computeIfAbsent(
        element, unused -> load(ModelType.arrayOf(element, boot.model())));
  }

  /** Returns the type of arrays of a defined class. */
  BoundType arrayOf(Defined component) {
    BoundType instances = component.instances();
    return arraysOfClasses.computeIfAbsent(
        instances.model(),
        type -> bind(type.arrayType(), instances.real().arrayClass(), List.of()));
  }

  BoundType typeOf(ModelObject object) {
    BoundType type = bound.get(object.type());
    // A loader's object has a type of its own in the model, whose class is loaded with the first.
    return type != null ? type : load(object.type());
  }

  List<Defined> all() {
    return defined;
  }

  /** Returns the loaders that have been unloaded since the last call. */
  List<ModelLoader> forgetUnloaded() {
    List<ModelLoader> unloaded = new ArrayList<>();
    for (int i = loaders.size() - 1; i > 0; i--) {
      if (loaders.get(i).real().isUnloaded()) {
        ModelLoader loader = loaders.remove(i).model();
        defined.removeIf(type -> type.loader().model().equals(loader));
        unloaded.add(loader);
      }
    }
    return unloaded;
  }

  private BoundLoader addLoader(ModelLoader loader, JvmClassLoader real) {
    ModelObject object =
        model.newObject(
            ModelType.ofRole("java.lang.ClassLoader", Role.LOADER, List.of(), loader), 0);
    loader.keep(object);
    BoundLoader both = new BoundLoader(loader, real, object);
    loaders.add(both);
    return both;
  }

  private BoundMethod defineMethod(Callee callee) {
    ModelType first = choose(0).instances().model();
    ClassDefinition owner = ClassDefinition.named(callee.name());
    if (callee == Callee.NATIVE) {
      owner.nativeMethod("call", CALL);
    } else {
      owner.staticMethod("call", CALL, MAX_LOCALS, MAX_STACK);
    }
    if (callee == Callee.CATCHING || callee == Callee.GUARDED) {
      owner.catching(
          new ExceptionHandler(0, LAST_PC, 0, callee == Callee.CATCHING ? first.name() : null));
    }
    return BoundMethod.of(
        methodArea.define(owner).method("call", CALL),
        boot.model(),
        exception ->
            callee == Callee.GUARDED
                || (callee == Callee.CATCHING && exception.type().isSubclassOf(first)));
  }

  private BoundType loadBuiltIn(Role role) {
    return switch (role) {
      case STRING -> load("java.lang.String", role, REFERENCE, BYTE, INT, BOOLEAN);
      case QUEUE -> load("java.lang.ref.ReferenceQueue", role, REFERENCE);
      case SOFT ->
          load(
              "java.lang.ref.SoftReference",
              role,
              REFERENCE,
              REFERENCE,
              REFERENCE,
              REFERENCE,
              LONG);
      case WEAK ->
          load("java.lang.ref.WeakReference", role, REFERENCE, REFERENCE, REFERENCE, REFERENCE);
      case PHANTOM ->
          load("java.lang.ref.PhantomReference", role, REFERENCE, REFERENCE, REFERENCE, REFERENCE);
      case EPHEMERON ->
          load(
              "io.jvmmemory.Ephemeron",
              role,
              REFERENCE,
              REFERENCE,
              REFERENCE,
              REFERENCE,
              REFERENCE);
      case PLAIN, MIRROR, LOADER ->
          throw new IllegalArgumentException("No one class has the role " + role);
    };
  }

  private BoundType load(String name, Role role, ValueType... slots) {
    return load(ModelType.ofRole(name, role, List.of(slots), boot.model()));
  }

  private BoundType load(ModelType type) {
    JvmClass real = methodArea.load(type.name());
    return bind(type, real, type.isArray() ? List.of() : real.instanceFields());
  }

  private BoundType bind(ModelType type, JvmClass real, List<JvmField> fields) {
    BoundType both = new BoundType(type, real, fields);
    bound.put(type, both);
    return both;
  }

  private static List<ValueType> declare(
      ClassDefinition definition, String descriptors, String prefix, int modifiers) {
    List<ValueType> types = new ArrayList<>(descriptors.length());
    for (int i = 0; i < descriptors.length(); i++) {
      char descriptor = Character.toUpperCase(descriptors.charAt(i));
      types.add(typeOf(descriptor));
      definition.field(
          new ClassDefinition.Field(
              descriptor == descriptors.charAt(i) ? modifiers : modifiers | Modifier.VOLATILE,
              prefix + i,
              descriptor == 'L' ? OBJECT : String.valueOf(descriptor)));
    }
    return types;
  }

  private static ValueType typeOf(char descriptor) {
    for (ValueType type : VALUE_TYPES) {
      if (type.descriptor() == descriptor) {
        return type;
      }
    }
    throw new IllegalArgumentException("'" + descriptor + "' is not the descriptor of a type");
  }
}
