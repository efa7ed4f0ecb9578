package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Native;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The standard streams. While one thread waits for input, all do. */
final class StreamNatives implements Library {
  private static final int MAX_READ_BYTES = 1 << 16;

  @FunctionalInterface
  interface Transfer {
    void run(Call call) throws IOException;
  }

  private final Environment environment;

  StreamNatives(Environment environment) {
    this.environment = environment;
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.System.setIn0" -> call -> StartUp.setStatic(call, "java.lang.System.in", 0);
      case "java.lang.System.setOut0" -> call -> StartUp.setStatic(call, "java.lang.System.out", 0);
      case "java.lang.System.setErr0" -> call -> StartUp.setStatic(call, "java.lang.System.err", 0);
      case Machine.GUEST_PACKAGE + "StandardOutput.writeBytes" -> transfer(this::write);
      case Machine.GUEST_PACKAGE + "StandardInput.readBytes" -> transfer(this::read);
      case Machine.GUEST_PACKAGE + "StandardInput.available" ->
          transfer(call -> call.push(environment.in().available()));
      default -> null;
    };
  }

  private void write(Call call) throws IOException {
    OutputStream stream = call.intAt(0) == 1 ? environment.out() : environment.err();
    stream.write(GuestArrays.read(call.raw, call.objectAt(1), call.intAt(2), call.intAt(3)));
    stream.flush();
  }

  private void read(Call call) throws IOException {
    read(call, environment.in(), 0);
  }

  /** Does {@code InputStream.read} with the array, offset and length from {@code slot} on. */
  static void read(Call call, InputStream stream, int slot) throws IOException {
    byte[] bytes = new byte[Math.min(call.intAt(slot + 2), MAX_READ_BYTES)];
    int count = bytes.length == 0 ? 0 : stream.read(bytes);
    GuestArrays.write(call.raw, call.objectAt(slot), call.intAt(slot + 1), bytes, count);
    call.push(count);
  }

  /** Returns a body whose failure to read or write is the guest's. */
  static Native transfer(Transfer transfer) {
    return call -> {
      try {
        transfer.run(call);
      } catch (IOException e) {
        throw new GuestException(IOException.class, e.getMessage());
      }
    };
  }
}
