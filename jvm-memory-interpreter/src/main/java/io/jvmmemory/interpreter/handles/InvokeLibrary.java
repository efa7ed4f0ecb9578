package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Native;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Decides for each method of {@code java.lang.invoke}: replace it, run it, or stop the run. */
public final class InvokeLibrary implements Library {
  private static final String PACKAGE = "java.lang.invoke.";
  private static final String VAR_HANDLE = PACKAGE + "VarHandle";

  private final VarHandleNatives varHandles;

  public InvokeLibrary(Machine machine) {
    varHandles = new VarHandleNatives(machine);
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    if (name.equals("sun.invoke.util.VerifyAccess.isClassAccessible")) {
      return call ->
          call.push(
              new Lookup(call.machine, call.classAt(1), call.intAt(3)).canAccess(call.classAt(0)));
    }
    if (!name.startsWith(PACKAGE) || runsUnchanged(method)) {
      return null;
    }
    if (name.equals(Lookup.CLASS + ".<clinit>")) {
      return InvokeLibrary::initializeLookup;
    }
    if (method.name().equals("<clinit>")) {
      // What is left to run needs no statics, and a refusal is clearer at the method that is
      // called.
      return Native.NOTHING;
    }
    if (name.equals(PACKAGE + "MethodHandles.privateLookupIn")) {
      return call -> Lookup.at(call, 1).privateIn(call.classAt(0)).push(call);
    }
    Native body = varHandles.find(name);
    return body != null ? body : refusal(name);
  }

  @Override
  public Native findPolymorphic(JvmMethod method, String descriptor) {
    return method.owner().name().equals(VAR_HANDLE)
        ? varHandles.accessSite(method.name(), descriptor)
        : refusal(method.owner().name() + "." + method.name());
  }

  private static boolean runsUnchanged(JvmMethod method) {
    String name = method.name();
    return switch (method.owner().name().substring(PACKAGE.length())) {
      case "VarHandle$AccessMode",
          "VarHandle$AccessType",
          "WrongMethodTypeException",
          "SerializedLambda",
          "SerializedLambda$1",
          "MethodType$1",
          "MethodType$ConcurrentWeakInternSet",
          "MethodType$ConcurrentWeakInternSet$WeakEntry",
          "MethodTypeForm" ->
          true;
      case "MethodType" -> !name.equals("readObject");
      case "MethodHandleStatics" -> name.startsWith("new") || name.equals("message");
      case "VarHandle" -> name.equals("toString") || name.equals("hasInvokeExactBehavior");
      case "MethodHandles" -> name.equals("lookup") || name.equals("publicLookup");
      case "MethodHandles$Lookup" ->
          // All that makes no handle and defines no class.
          !name.equals("<clinit>")
              && !name.startsWith("define")
              && !method.descriptor().contains("Handle;");
      default -> false;
    };
  }

  private static void initializeLookup(Call call) {
    JvmClass type = call.machine.bootClass(Lookup.CLASS);
    JvmClass object = call.machine.bootClass("java.lang.Object");
    new Lookup(call.machine, object, MethodHandles.Lookup.UNCONDITIONAL).push(call);
    long statics = call.raw.mirror(type);
    call.raw.setReference(statics, type.field("PUBLIC_LOOKUP"), call.frame.popReference());
    call.raw.setInt(statics, type.field("$assertionsDisabled"), 1);
  }

  private static Native refusal(String name) {
    return call -> {
      throw new UnsupportedFeatureException("method " + name);
    };
  }
}
