package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Native;
import org.jspecify.annotations.Nullable;

/** A call of an access mode method. It remembers what it did with the last handle that it saw. */
final class AccessSite implements Native {
  private final HandleObjects handles;
  private final Mode mode;
  private final String descriptor;
  private long serial;
  private @Nullable Access access;

  AccessSite(HandleObjects handles, Mode mode, String descriptor) {
    this.handles = handles;
    this.mode = mode;
    this.descriptor = descriptor;
  }

  @Override
  public void run(Call call) {
    Access known = access;
    (known != null && handles.serialOfReceiver(call) == serial ? known : link(call)).run(call);
  }

  private Access link(Call call) {
    HandleObjects.Meaning handle = handles.receiver(call);
    JvmClassLoader caller = call.frame.method().owner().loader();
    Signature site = Signature.resolve(call.machine, caller, descriptor);
    access = new Access(call.machine, site, mode, handle.variable(), handle.exact());
    serial = handle.serial();
    return access;
  }
}
