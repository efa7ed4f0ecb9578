package io.jvmmemory.testkit.mutator;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.ModelType;
import io.jvmmemory.testkit.model.ReferenceModel;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The classes that a program has defined. Class 0 is there from the start. */
public final class Classes {
  /** The local variable slots of {@link #method}. */
  public static final int MAX_LOCALS = 5;

  /** The operand slots of {@link #method}. */
  public static final int MAX_STACK = 6;

  static final String MIRROR = "java.lang.Class";
  private static final String OBJECT = "Ljava/lang/Object;";

  /**
   * A class that the program defined.
   *
   * @param instances the type of its instances
   * @param statics the type of its mirror
   * @param mirror its statics in the model
   */
  public record Defined(BoundType instances, BoundType statics, ModelObject mirror) {}

  private final MethodArea methodArea;
  private final ReferenceModel model;
  private final List<Defined> defined = new ArrayList<>();
  private final IdentityHashMap<ModelType, BoundType> bound = new IdentityHashMap<>();
  private final Map<ValueType, BoundType> arrays = new EnumMap<>(ValueType.class);
  private final JvmMethod method;

  Classes(MethodArea methodArea, ReferenceModel model) {
    this.methodArea = methodArea;
    this.model = model;
    String descriptor = "(" + OBJECT + ")" + OBJECT;
    method =
        methodArea
            .define(
                ClassDefinition.named("Main")
                    .staticMethod("call", descriptor, MAX_LOCALS, MAX_STACK))
            .method("call", descriptor);
    define(null, "ILL", "");
  }

  /** Returns a static method that takes a reference and returns one. */
  public JvmMethod method() {
    return method;
  }

  /** Returns the class that any number stands for. */
  public Defined choose(int choice) {
    return defined.get(Math.floorMod(choice, defined.size()));
  }

  /** Defines a class whose fields and statics are given as descriptor characters, such as "JLB". */
  public void define(@Nullable Defined superclass, String fields, String statics) {
    String name = "C" + defined.size();
    ClassDefinition definition = ClassDefinition.named(name);
    ModelType parent = superclass == null ? null : superclass.instances().model();
    if (parent != null) {
      definition.extending(parent.name());
    }
    List<ValueType> fieldTypes = declare(fields, "f", definition::field);
    List<ValueType> staticTypes = declare(statics, "s", definition::staticField);
    JvmClass real = methodArea.define(definition);
    BoundType instances =
        bind(ModelType.ofClass(name, parent, fieldTypes), real, real.instanceFields());
    BoundType mirrorType =
        bind(
            ModelType.ofClass(MIRROR, null, staticTypes),
            methodArea.load(MIRROR),
            real.declaredFields().stream().filter(JvmField::isStatic).toList());
    ModelObject mirror = new ModelObject(mirrorType.model(), staticTypes.size());
    model.addMirror(mirror);
    defined.add(new Defined(instances, mirrorType, mirror));
  }

  /** Returns the type of arrays of a primitive type, or of {@code Object}. */
  public BoundType arrayOf(ValueType element) {
    return arrays.computeIfAbsent(element, unused -> bindArray(ModelType.arrayOf(element)));
  }

  /** Returns the type of arrays of a defined class. */
  public BoundType arrayOf(Defined component) {
    return bindArray(component.instances().model().arrayType());
  }

  BoundType typeOf(ModelObject object) {
    return requireNonNull(bound.get(object.type()));
  }

  List<Defined> all() {
    return defined;
  }

  private BoundType bindArray(ModelType type) {
    return bind(type, methodArea.load(type.name()), List.of());
  }

  private BoundType bind(ModelType type, JvmClass real, List<JvmField> fields) {
    BoundType both = new BoundType(type, real, fields);
    bound.put(type, both);
    return both;
  }

  private static List<ValueType> declare(
      String descriptors, String prefix, BiConsumer<String, String> declaration) {
    List<ValueType> types = new ArrayList<>();
    for (int i = 0; i < descriptors.length(); i++) {
      char descriptor = descriptors.charAt(i);
      types.add(
          Stream.of(ValueType.values())
              .filter(type -> type.descriptor() == descriptor)
              .findFirst()
              .orElseThrow());
      declaration.accept(prefix + i, descriptor == 'L' ? OBJECT : String.valueOf(descriptor));
    }
    return types;
  }
}
