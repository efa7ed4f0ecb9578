package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.jdk.ClassAttributes.Raw;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Mirrors;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import io.smallrye.classfile.Attributes;
import io.smallrye.classfile.attribute.EnclosingMethodAttribute;
import io.smallrye.classfile.attribute.InnerClassInfo;
import io.smallrye.classfile.attribute.InnerClassesAttribute;
import io.smallrye.classfile.constantpool.Utf8Entry;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@code Class} says of its declaration: modifiers, nesting, generics and annotations. */
final class DeclarationNatives implements Library {
  private static final String CLASS = "java.lang.Class.";
  private static final String POOL = "jdk.internal.reflect.ConstantPool";
  private static final int ACC_SUPER = 0x20;
  private static final int ACCESS = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE;

  private final ClassAttributes attributes;

  DeclarationNatives(ClassAttributes attributes) {
    this.attributes = attributes;
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return ClassAttributes.guard(bodyOf(name));
  }

  private @Nullable Native bodyOf(String name) {
    return switch (name) {
      case CLASS + "getModifiers" -> call -> call.push(modifiers(call.classAt(0)));
      case CLASS + "getClassAccessFlagsRaw0",
          "jdk.internal.reflect.Reflection.getClassAccessFlags" ->
          call -> call.push(call.classAt(0).modifiers());
      case CLASS + "getClassFileVersion0" -> DeclarationNatives::version;
      case CLASS + "getSimpleBinaryName0" ->
          call -> pushText(call, ownEntry(call.classAt(0)).flatMap(InnerClassInfo::innerName));
      case CLASS + "getDeclaringClass0" -> this::declaringClass;
      case CLASS + "getDeclaredClasses0" -> this::declaredClasses;
      case CLASS + "getEnclosingMethod0" -> this::enclosingMethod;
      case CLASS + "isRecord0" ->
          call -> call.push(attributes.find(call.classAt(0), Attributes.record()).isPresent());
      case CLASS + "getPermittedSubclasses0" -> DeclarationNatives::permittedSubclasses;
      case CLASS + "getNestHost0" -> call -> withHost(call, 0, call::pushClass);
      case CLASS + "getNestMembers0" -> call -> withHost(call, 0, host -> nestMembers(call, host));
      case "jdk.internal.reflect.Reflection.areNestMates" ->
          call -> withHost(call, 0, one -> withHost(call, 1, other -> call.push(one == other)));
      case CLASS + "getGenericSignature0" ->
          call ->
              call.pushString(
                  attributes.of(call.classAt(0)).map(ClassAttributes::signatureOf).orElse(null));
      case CLASS + "getRawAnnotations" -> call -> pushRaw(call, Raw.ANNOTATIONS);
      case CLASS + "getRawTypeAnnotations" -> call -> pushRaw(call, Raw.TYPE_ANNOTATIONS);
      case CLASS + "getSigners", CLASS + "getProtectionDomain0" -> Native.returningNull();
      case CLASS + "setSigners" -> Native.NOTHING;
      case CLASS + "getConstantPool" ->
          call ->
              call.initialize(
                  call.machine.bootClass(POOL),
                  ready -> NewObject.push(call, POOL).argument("constantPoolOop", 0));
      case POOL + ".getUTF8At0" ->
          call -> call.pushReference(call.raw.intern(constant(call, Constant.Utf8.class).text()));
      case POOL + ".getIntAt0" ->
          call -> call.push(constant(call, Constant.IntValue.class).value());
      case POOL + ".getLongAt0" ->
          call -> call.pushLong(constant(call, Constant.LongValue.class).value());
      case POOL + ".getFloatAt0" ->
          call -> call.frame.pushFloat(constant(call, Constant.FloatValue.class).value());
      case POOL + ".getDoubleAt0" ->
          call -> call.frame.pushDouble(constant(call, Constant.DoubleValue.class).value());
      default -> null;
    };
  }

  private int modifiers(JvmClass type) {
    if (type.isArray() || Mirrors.isPrimitive(type)) {
      int access = type.componentClass().map(this::modifiers).orElse(Modifier.PUBLIC) & ACCESS;
      return access | Modifier.ABSTRACT | Modifier.FINAL;
    }
    return ownEntry(type).map(InnerClassInfo::flagsMask).orElse(type.modifiers()) & ~ACC_SUPER;
  }

  private static void version(Call call) {
    ClassFile file =
        call.classAt(0)
            .classFile()
            .or(() -> call.machine.bootClass("java.lang.Object").classFile())
            .orElseThrow();
    call.push(file.minorVersion() << Short.SIZE | file.majorVersion());
  }

  private List<InnerClassInfo> innerClasses(JvmClass type) {
    return attributes
        .find(type, Attributes.innerClasses())
        .map(InnerClassesAttribute::classes)
        .orElse(List.of());
  }

  private Optional<InnerClassInfo> ownEntry(JvmClass type) {
    for (InnerClassInfo entry : innerClasses(type)) {
      if (ClassAttributes.nameOf(entry.innerClass()).equals(type.name())) {
        return Optional.of(entry);
      }
    }
    return Optional.empty();
  }

  private static Optional<String> outerName(InnerClassInfo entry) {
    return entry.outerClass().map(ClassAttributes::nameOf);
  }

  private void declaringClass(Call call) {
    JvmClass type = call.classAt(0);
    List<String> outer = ownEntry(type).flatMap(DeclarationNatives::outerName).stream().toList();
    load(call, type, outer, found -> call.pushClass(found.isEmpty() ? null : found.get(0)));
  }

  private void declaredClasses(Call call) {
    JvmClass type = call.classAt(0);
    List<String> names = new ArrayList<>();
    for (InnerClassInfo entry : innerClasses(type)) {
      if (outerName(entry).equals(Optional.of(type.name()))) {
        names.add(ClassAttributes.nameOf(entry.innerClass()));
      }
    }
    load(call, type, names, found -> GuestArrays.pushClasses(call, found));
  }

  /** Returns the class, and the name and descriptor of the method if there is one. */
  private void enclosingMethod(Call call) {
    JvmClass type = call.classAt(0);
    EnclosingMethodAttribute place =
        attributes.find(type, Attributes.enclosingMethod()).orElse(null);
    if (place == null) {
      call.pushReference(RawAccess.NULL);
      return;
    }
    load(
        call,
        type,
        List.of(ClassAttributes.nameOf(place.enclosingClass())),
        found ->
            GuestArrays.push(
                call,
                "java.lang.Object",
                List.<Runnable>of(
                    () -> call.pushClass(found.get(0)),
                    () -> pushText(call, place.enclosingMethodName()),
                    () -> pushText(call, place.enclosingMethodType())),
                Runnable::run));
  }

  private static void permittedSubclasses(Call call) {
    JvmClass type = call.classAt(0);
    List<String> names = type.classFile().flatMap(ClassFile::permittedSubclasses).orElse(null);
    if (names == null) {
      call.pushReference(RawAccess.NULL);
    } else {
      load(call, type, names, found -> GuestArrays.pushClasses(call, found));
    }
  }

  private static void withHost(Call call, int slot, Consumer<JvmClass> then) {
    JvmClass type = call.classAt(slot);
    List<String> claimed = type.classFile().flatMap(ClassFile::nestHost).stream().toList();
    Descriptors.load(call, type.loader(), claimed, loaded -> then.accept(type.nestHost()));
  }

  private static void nestMembers(Call call, JvmClass host) {
    load(
        call,
        host,
        host.classFile().map(ClassFile::nestMembers).orElse(List.of()),
        found -> {
          found.removeIf(member -> member.nestHost() != host);
          found.add(0, host);
          GuestArrays.pushClasses(call, found);
        });
  }

  /** Loads classes as {@code user} sees them. */
  private static void load(
      Call call, JvmClass user, List<String> names, Consumer<List<JvmClass>> then) {
    Descriptors.load(
        call,
        user.loader(),
        names,
        loaded -> {
          List<JvmClass> found = new ArrayList<>();
          names.forEach(name -> found.add(user.loader().load(name)));
          then.accept(found);
        });
  }

  private static void pushText(Call call, Optional<Utf8Entry> text) {
    call.pushString(text.map(Utf8Entry::stringValue).orElse(null));
  }

  private void pushRaw(Call call, Raw attribute) {
    GuestArrays.pushBytes(call, attributes.of(call.classAt(0)).map(attribute::of).orElse(null));
  }

  private static <T extends Constant> T constant(Call call, Class<T> kind) {
    List<Constant> pool = call.classAt(1).classFile().orElseThrow().constantPool();
    int index = call.intAt(2);
    if (index <= 0 || index >= pool.size()) {
      throw new GuestException(IllegalArgumentException.class, "Constant pool index out of bounds");
    }
    if (!kind.isInstance(pool.get(index))) {
      throw new GuestException(IllegalArgumentException.class, "Wrong type at constant pool index");
    }
    return kind.cast(pool.get(index));
  }
}
