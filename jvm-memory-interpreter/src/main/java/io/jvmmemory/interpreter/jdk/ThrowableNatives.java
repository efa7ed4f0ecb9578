package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.npe.NullMessage;
import io.jvmmemory.interpreter.vm.Backtraces;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stack traces. */
final class ThrowableNatives implements Library {
  private static final String ELEMENT = "java.lang.StackTraceElement";

  /** The bits of an element's format that leave the loader and the module's version out. */
  private static final int SHORT_FORMAT = 0x3;

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.Throwable.fillInStackTrace" ->
          method.isNative() ? ThrowableNatives::fill : null;
      case ELEMENT + ".initStackTraceElements" -> ThrowableNatives::initElements;
      case ELEMENT + ".computeFormat" -> Native.NOTHING;
      case "java.lang.NullPointerException.getExtendedNPEMessage" -> ThrowableNatives::nullMessage;
      default -> null;
    };
  }

  private static void fill(Call call) {
    call.machine.backtraces.fill(call.thread, call.keep(call.objectAt(0)));
    call.machine.throwables.allowNullMessage(call.raw, call.objectAt(0), false);
    call.pushReference(call.objectAt(0));
  }

  private static void nullMessage(Call call) {
    List<Backtraces.Place> places = call.machine.backtraces.placesOf(call.raw, call.objectAt(0));
    Backtraces.Place top = places.isEmpty() ? null : places.get(0);
    call.pushString(top == null || top.pc() < 0 ? null : NullMessage.of(top.method(), top.pc()));
  }

  /** JDK 17 passes the exception, and later ones its backtrace. */
  private static void initElements(Call call) {
    long source = call.objectAt(1);
    List<Backtraces.Place> places =
        call.raw.typeOf(source).isArray()
            ? Backtraces.read(call.raw, source)
            : call.machine.backtraces.placesOf(call.raw, source);
    for (int i = 0; i < places.size(); i++) {
      describe(call, call.raw.getReference(call.objectAt(0), i), places.get(i));
    }
  }

  /** Sets the fields of a {@code StackTraceElement}. */
  static void describe(Call call, long element, Backtraces.Place place) {
    try (HandleScope scope = call.thread.model.openScope()) {
      Handle target = scope.wrap(element);
      JvmClass type = target.type();
      JvmClass owner = place.method().owner();
      String loader = owner.loader() == call.machine.loaders.application ? "app" : null;
      setText(scope, target, "classLoaderName", loader);
      setText(scope, target, "moduleName", call.machine.mirrors.moduleName(owner));
      setText(scope, target, "declaringClass", owner.name());
      setText(scope, target, "methodName", place.method().name());
      setText(scope, target, "fileName", place.fileName());
      target.setInt(type.field("lineNumber"), place.line());
      target.setInt(type.field("format"), SHORT_FORMAT);
    }
  }

  private static void setText(
      HandleScope scope, Handle target, String field, @Nullable String text) {
    target.set(target.type().field(field), text == null ? null : scope.intern(text));
  }
}
