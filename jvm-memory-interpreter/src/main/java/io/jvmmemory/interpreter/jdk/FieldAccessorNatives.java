package io.jvmmemory.interpreter.jdk;

import static io.jvmmemory.interpreter.jdk.MemberNatives.classIn;
import static io.jvmmemory.interpreter.jdk.MemberNatives.referenceIn;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import java.lang.constant.ClassDesc;
import org.jspecify.annotations.Nullable;

/**
 * {@code Field.get} and {@code set} where the JDK would use method handles; JDK 17 uses {@code
 * Unsafe}, and needs none of this. One of the JDK's accessors serves for fields of every type, with
 * its accesses replaced. Its own methods still word the exceptions.
 */
final class FieldAccessorNatives implements Library {
  private static final String ACCESSOR = "jdk.internal.reflect.MethodHandleObjectFieldAccessorImpl";
  private static final String HANDLE = "Ljava/lang/invoke/MethodHandle;";
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String ILLEGAL_ARGUMENT = "Ljava/lang/IllegalArgumentException;";

  // The slots of an access.
  private static final int TARGET = 1;
  private static final int VALUE = 2;

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    if (name.equals("jdk.internal.reflect.MethodHandleAccessorFactory.newFieldAccessor")) {
      return FieldAccessorNatives::create;
    } else if (name.startsWith(ACCESSOR + ".get")) {
      char wanted = Descriptors.resultOf(method.descriptor()).charAt(0);
      return call -> get(call, wanted);
    } else if (name.startsWith(ACCESSOR + ".set")) {
      String given = Descriptors.parametersOf(method.descriptor()).get(1);
      return call -> set(call, given);
    }
    return null;
  }

  private static void create(Call call) {
    JvmField field = MemberNatives.fieldOf(call.raw, call.objectAt(0));
    call.initialize(
        field.owner(),
        ready -> {
          NewObject.push(call, ACCESSOR);
          call.frame.duplicate(1, 0);
          call.pushReference(call.objectAt(0));
          call.pushReference(RawAccess.NULL);
          call.pushReference(RawAccess.NULL);
          call.push(call.booleanAt(1));
          call.push(field.isStatic());
          invoke(
              call,
              "<init>",
              "(Ljava/lang/reflect/Field;" + HANDLE + HANDLE + "ZZ)V",
              Native.NOTHING);
        });
  }

  private static void get(Call call, char wanted) {
    JvmField field = fieldOf(call);
    char type = field.type().descriptor();
    if (wanted != 'L' && !Boxes.widens(type, wanted)) {
      call.pushReference(call.objectAt(0));
      call.pushString(ClassDesc.ofDescriptor(String.valueOf(wanted)).displayName());
      refuseGet(call, "Ljava/lang/String;");
    } else if (!hasField(call, field)) {
      pushAccessorAnd(call, TARGET, OBJECT);
      refuseGet(call, OBJECT);
    } else {
      long value = Kind.of(type).get(call.raw, holder(call, field), field);
      if (wanted == 'L') {
        Kind.of(type).push(call.frame, value);
        Boxes.returnBoxed(call, type);
      } else {
        Kind.of(wanted).push(call.frame, Boxes.widen(value, type, wanted));
      }
    }
  }

  private static void refuseGet(Call call, String parameter) {
    invoke(
        call,
        "newGetIllegalArgumentException",
        "(" + parameter + ")" + ILLEGAL_ARGUMENT,
        made -> call.raise(call.frame.popReference()));
  }

  private static void set(Call call, String given) {
    JvmField field = fieldOf(call);
    if (!given.equals(OBJECT) && !Boxes.widens(given.charAt(0), field.type().descriptor())) {
      refuseSet(call, "throwSetIllegalArgumentException", VALUE, given);
    } else if (!hasField(call, field)) {
      refuseSet(call, "throwSetIllegalArgumentException", TARGET, OBJECT);
    } else {
      call.pushReference(call.objectAt(0));
      invoke(call, "isReadOnly", "()Z", asked -> write(call, field, given));
    }
  }

  /** The top operand says whether the field is read-only. */
  private static void write(Call call, JvmField field, String given) {
    char type = field.type().descriptor();
    long value = Kind.of(given.charAt(0)).load(call.frame, VALUE);
    JvmClass declared = classIn(call.raw, referenceIn(call.raw, call.objectAt(0), "field"), "type");
    if (call.frame.popInt() != 0) {
      String shown = given.equals(OBJECT) ? OBJECT : field.descriptor();
      call.pushReference(call.objectAt(0));
      Kind.of(shown.charAt(0))
          .push(call.frame, Boxes.widen(value, given.charAt(0), shown.charAt(0)));
      invoke(call, "throwFinalFieldIllegalAccessException", "(" + shown + ")V", Native.NOTHING);
    } else if (!given.equals(OBJECT)) {
      value = Boxes.widen(value, given.charAt(0), type);
      Kind.of(type).set(call.raw, holder(call, field), field, value);
    } else if (Boxes.fits(call.raw, value, type, declared)) {
      Kind.of(type).set(call.raw, holder(call, field), field, Boxes.unbox(call.raw, value, type));
    } else {
      refuseSet(call, "throwSetIllegalArgumentException", VALUE, given);
    }
  }

  private static void refuseSet(Call call, String thrower, int slot, String type) {
    pushAccessorAnd(call, slot, type);
    invoke(call, thrower, "(" + type + ")V", Native.NOTHING);
  }

  private static void pushAccessorAnd(Call call, int slot, String type) {
    Kind kind = Kind.of(type.charAt(0));
    call.pushReference(call.objectAt(0));
    kind.push(call.frame, kind.load(call.frame, slot));
  }

  private static void invoke(Call call, String name, String descriptor, Native then) {
    call.invoke(call.machine.method(ACCESSOR + "." + name, descriptor), then);
  }

  private static JvmField fieldOf(Call call) {
    return MemberNatives.fieldOf(call.raw, referenceIn(call.raw, call.objectAt(0), "field"));
  }

  private static boolean hasField(Call call, JvmField field) {
    return field.isStatic() || call.raw.typeOf(call.objectAt(TARGET)).isSubtypeOf(field.owner());
  }

  private static long holder(Call call, JvmField field) {
    return field.isStatic() ? call.raw.mirror(field.owner()) : call.objectAt(TARGET);
  }
}
