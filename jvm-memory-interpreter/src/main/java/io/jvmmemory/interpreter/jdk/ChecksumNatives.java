package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import org.jspecify.annotations.Nullable;

/** {@code CRC32}. The host's cannot help, as it does not go on from a given value. */
final class ChecksumNatives implements Library {
  private static final int POLYNOMIAL = 0xEDB88320;

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.util.zip.ZipUtils.loadLibrary" -> Native.NOTHING;
      case "java.util.zip.CRC32.update" ->
          method.isNative() ? call -> call.push(update(call.intAt(0), (byte) call.intAt(1))) : null;
      case "java.util.zip.CRC32.updateBytes0" ->
          call ->
              call.push(
                  update(
                      call.intAt(0),
                      GuestArrays.read(call.raw, call.objectAt(1), call.intAt(2), call.intAt(3))));
      default -> null;
    };
  }

  private static int update(int checksum, byte... bytes) {
    int remainder = ~checksum;
    for (byte each : bytes) {
      remainder ^= Byte.toUnsignedInt(each);
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        remainder = (remainder >>> 1) ^ (POLYNOMIAL & -(remainder & 1));
      }
    }
    return ~remainder;
  }
}
