package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.RawAccess;
import org.jspecify.annotations.Nullable;

/** What object streams need beyond reflection. */
final class SerializationNatives implements Library {
  private static final String STREAM_CLASS = "java.io.ObjectStreamClass.";
  private static final String VALUES = "java.io.ObjectInputStream$FieldValues";

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case STREAM_CLASS + "initNative" -> Native.NOTHING;
      case STREAM_CLASS + "hasStaticInitializer" ->
          call -> call.push(call.classAt(0).initializer().isPresent());
      // The JDK asks only whether there is a handle, as readRecord is replaced.
      case STREAM_CLASS + "canonicalRecordCtr" ->
          call -> NewObject.push(call, "java.lang.invoke.DirectMethodHandle");
      case "java.io.ObjectInputStream.readRecord" -> SerializationNatives::readRecord;
      case "jdk.internal.misc.VM.latestUserDefinedLoader0" -> SerializationNatives::latestLoader;
      default -> null;
    };
  }

  private static void readRecord(Call call) {
    if (MemberNatives.referenceIn(call.raw, call.objectAt(1), "superDesc") != RawAccess.NULL) {
      throw new UnsupportedFeatureException("reading a record that was written as a subclass");
    }
    NewObject.push(call, VALUES);
    call.frame.duplicate(1, 0);
    call.pushReference(call.objectAt(0));
    call.pushReference(call.objectAt(1));
    call.push(true);
    call.invoke(
        call.machine.method(
            VALUES + ".<init>", "(Ljava/io/ObjectInputStream;Ljava/io/ObjectStreamClass;Z)V"),
        read ->
            call.invoke(
                call.machine.method(
                    Machine.GUEST_PACKAGE + "SerializedRecords.construct",
                    "(Ljava/io/ObjectInputStream$GetField;)Ljava/lang/Object;"),
                Native.NOTHING));
  }

  private static void latestLoader(Call call) {
    for (Frame frame : call.thread.stack.frames()) {
      JvmClassLoader loader = frame.method().owner().loader();
      if (loader != call.machine.loaders.boot) {
        call.pushReference(call.machine.loaders.objectOf(call.thread, loader));
        return;
      }
    }
    call.pushReference(RawAccess.NULL);
  }
}
