package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.jdk.ClassAttributes.Raw;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import io.smallrye.classfile.AttributedElement;
import io.smallrye.classfile.Attributes;
import io.smallrye.classfile.attribute.MethodParameterInfo;
import io.smallrye.classfile.attribute.RecordComponentInfo;
import io.smallrye.classfile.constantpool.Utf8Entry;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The objects for fields, methods, constructors, parameters and record components. The slot of a
 * member is its position among those that its class declares.
 */
final class MemberNatives implements Library {
  private static final String FIELD = "java.lang.reflect.Field";
  private static final String METHOD = "java.lang.reflect.Method";
  private static final String CONSTRUCTOR = "java.lang.reflect.Constructor";
  private static final String PARAMETER = "java.lang.reflect.Parameter";
  private static final String COMPONENT = "java.lang.reflect.RecordComponent";

  private final ClassAttributes attributes;

  MemberNatives(ClassAttributes attributes) {
    this.attributes = attributes;
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return ClassAttributes.guard(bodyOf(name));
  }

  private @Nullable Native bodyOf(String name) {
    return switch (name) {
      case "java.lang.Class.getDeclaredFields0" -> this::declaredFields;
      case "java.lang.Class.getDeclaredMethods0" -> call -> declaredMethods(call, METHOD);
      case "java.lang.Class.getDeclaredConstructors0" -> call -> declaredMethods(call, CONSTRUCTOR);
      case "java.lang.Class.getRecordComponents0" -> this::recordComponents;
      case "java.lang.reflect.Executable.getParameters0" -> this::parameters;
      case "java.lang.reflect.Executable.getTypeAnnotationBytes0" ->
          call -> typeAnnotations(call, attributes.of(methodOf(call.raw, call.objectAt(0))));
      case FIELD + ".getTypeAnnotationBytes0" ->
          call -> typeAnnotations(call, attributes.of(fieldOf(call.raw, call.objectAt(0))));
      case "jdk.internal.misc.Unsafe.objectFieldOffset0",
          "jdk.internal.misc.Unsafe.staticFieldOffset0" ->
          call -> call.pushLong(fieldOf(call.raw, call.objectAt(1)).offset());
      case "jdk.internal.misc.Unsafe.staticFieldBase0" ->
          call -> call.pushClass(fieldOf(call.raw, call.objectAt(1)).owner());
      // The JDK's start-up would have set this before anything asked for it.
      case "jdk.internal.access.SharedSecrets.getJavaLangReflectAccess" ->
          call -> NewObject.push(call, "java.lang.reflect.ReflectAccess");

      default -> null;
    };
  }

  /** Returns what a {@code Field} stands for. */
  static JvmField fieldOf(RawAccess raw, long member) {
    return classIn(raw, member, "clazz").declaredFields().get(slotOf(raw, member));
  }

  /** Returns what a {@code Method} or a {@code Constructor} stands for. */
  static JvmMethod methodOf(RawAccess raw, long member) {
    return classIn(raw, member, "clazz").declaredMethods().get(slotOf(raw, member));
  }

  static JvmClass classIn(RawAccess raw, long object, String field) {
    return raw.mirroredClass(referenceIn(raw, object, field));
  }

  static long referenceIn(RawAccess raw, long object, String field) {
    return raw.getReference(object, raw.typeOf(object).field(field));
  }

  private static int slotOf(RawAccess raw, long member) {
    return raw.getInt(member, raw.typeOf(member).field("slot"));
  }

  /** Returns an array of members of the receiver, after loading the classes that they name. */
  private static <T> void list(
      Call call, String kind, List<T> members, Function<T, List<String>> names, Consumer<T> push) {
    List<String> needed = new ArrayList<>();
    members.forEach(member -> needed.addAll(names.apply(member)));
    call.initialize(
        call.machine.bootClass(kind),
        initialized ->
            Descriptors.load(
                call,
                call.classAt(0).loader(),
                needed,
                loaded -> GuestArrays.push(call, kind, members, push)));
  }

  private void declaredFields(Call call) {
    List<JvmField> fields = new ArrayList<>(call.classAt(0).declaredFields());
    fields.removeIf(field -> call.booleanAt(1) && !Modifier.isPublic(field.modifiers()));
    list(
        call,
        FIELD,
        fields,
        field -> Descriptors.classesIn(field.descriptor()),
        field -> pushField(call, field));
  }

  private void pushField(Call call, JvmField field) {
    JvmClass owner = field.owner();
    AttributedElement element = attributes.of(field);
    boolean trusted =
        Modifier.isFinal(field.modifiers())
            && (field.isStatic()
                || owner.isHidden()
                || attributes.find(owner, Attributes.record()).isPresent());
    NewObject.push(call, FIELD)
        .type("clazz", owner)
        .number("slot", owner.declaredFields().indexOf(field))
        .text("name", field.name())
        .type("type", Descriptors.resolve(call, owner.loader(), field.descriptor()))
        .number("modifiers", field.modifiers())
        .number("trustedFinal", trusted ? 1 : 0)
        .text("signature", ClassAttributes.signatureOf(element))
        .bytes("annotations", Raw.ANNOTATIONS.of(element));
  }

  private void declaredMethods(Call call, String kind) {
    List<JvmMethod> methods = new ArrayList<>(call.classAt(0).declaredMethods());
    methods.removeIf(
        method ->
            method.name().equals("<clinit>")
                || method.name().equals("<init>") != kind.equals(CONSTRUCTOR)
                || (call.booleanAt(1) && !Modifier.isPublic(method.modifiers())));
    list(call, kind, methods, this::classesOf, method -> pushMethod(call, kind, method));
  }

  private List<String> classesOf(JvmMethod method) {
    List<String> names = Descriptors.classesIn(method.descriptor());
    names.addAll(attributes.exceptionsOf(method));
    return names;
  }

  private void pushMethod(Call call, String kind, JvmMethod method) {
    JvmClass owner = method.owner();
    AttributedElement element = attributes.of(method);
    Function<String, JvmClass> resolve = type -> Descriptors.resolve(call, owner.loader(), type);
    NewObject object =
        NewObject.push(call, kind)
            .type("clazz", owner)
            .number("slot", owner.declaredMethods().indexOf(method))
            .types(
                "parameterTypes",
                Descriptors.parametersOf(method.descriptor()).stream().map(resolve).toList())
            .types(
                "exceptionTypes",
                attributes.exceptionsOf(method).stream().map(owner.loader()::load).toList())
            .number("modifiers", method.modifiers())
            .text("signature", ClassAttributes.signatureOf(element))
            .bytes("annotations", Raw.ANNOTATIONS.of(element))
            .bytes("parameterAnnotations", Raw.PARAMETER_ANNOTATIONS.of(element));
    if (kind.equals(METHOD)) {
      object
          .text("name", method.name())
          .type("returnType", resolve.apply(Descriptors.resultOf(method.descriptor())))
          .bytes("annotationDefault", Raw.ANNOTATION_DEFAULT.of(element));
    }
  }

  private void recordComponents(Call call) {
    JvmClass type = call.classAt(0);
    List<RecordComponentInfo> components =
        attributes.find(type, Attributes.record()).orElseThrow().components();
    call.initialize(
        call.machine.bootClass(METHOD),
        ready ->
            list(
                call,
                COMPONENT,
                components,
                component -> classesOf(accessorOf(type, component)),
                component -> pushComponent(call, type, component)));
  }

  private static JvmMethod accessorOf(JvmClass type, RecordComponentInfo component) {
    return type.method(component.name().stringValue(), "()" + component.descriptor().stringValue());
  }

  private void pushComponent(Call call, JvmClass type, RecordComponentInfo component) {
    NewObject.push(call, COMPONENT)
        .type("clazz", type)
        .text("name", component.name().stringValue())
        .type(
            "type", Descriptors.resolve(call, type.loader(), component.descriptor().stringValue()))
        .reference("accessor", () -> pushMethod(call, METHOD, accessorOf(type, component)))
        .text("signature", ClassAttributes.signatureOf(component))
        .bytes("annotations", Raw.ANNOTATIONS.of(component))
        .bytes("typeAnnotations", Raw.TYPE_ANNOTATIONS.of(component));
  }

  private void parameters(Call call) {
    List<MethodParameterInfo> parameters =
        attributes
            .of(methodOf(call.raw, call.objectAt(0)))
            .findAttribute(Attributes.methodParameters())
            .map(attribute -> attribute.parameters())
            .orElse(null);
    if (parameters == null) {
      call.pushReference(RawAccess.NULL);
      return;
    }
    int[] index = {0};
    GuestArrays.push(
        call,
        PARAMETER,
        parameters,
        parameter ->
            NewObject.push(call, PARAMETER)
                .text("name", parameter.name().map(Utf8Entry::stringValue).orElse(null))
                .number("modifiers", parameter.flagsMask())
                .argument("executable", 0)
                .number("index", index[0]++));
  }

  private static void typeAnnotations(Call call, AttributedElement element) {
    GuestArrays.pushBytes(call, Raw.TYPE_ANNOTATIONS.of(element));
  }
}
