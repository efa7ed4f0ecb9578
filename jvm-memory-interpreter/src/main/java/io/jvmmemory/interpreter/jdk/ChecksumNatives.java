package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import org.jspecify.annotations.Nullable;

/** {@code CRC32} and {@code Adler32}. The host's cannot go on from a given value. */
final class ChecksumNatives implements Library {
  private static final int POLYNOMIAL = 0xEDB88320;
  private static final int ADLER_MODULUS = 65_521;

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.util.zip.ZipUtils.loadLibrary" -> Native.NOTHING;
      case "java.util.zip.CRC32.update" ->
          method.isNative() ? call -> call.push(crc(call.intAt(0), (byte) call.intAt(1))) : null;
      case "java.util.zip.CRC32.updateBytes0" -> call -> call.push(crc(call.intAt(0), bytes(call)));
      case "java.util.zip.Adler32.update" ->
          method.isNative() ? call -> call.push(adler(call.intAt(0), (byte) call.intAt(1))) : null;
      case "java.util.zip.Adler32.updateBytes" ->
          call -> call.push(adler(call.intAt(0), bytes(call)));
      default -> null;
    };
  }

  private static byte[] bytes(Call call) {
    return GuestArrays.read(call.raw, call.objectAt(1), call.intAt(2), call.intAt(3));
  }

  private static int adler(int checksum, byte... bytes) {
    int sum = checksum & 0xFFFF;
    int sumOfSums = checksum >>> Short.SIZE;
    for (byte each : bytes) {
      sum = (sum + Byte.toUnsignedInt(each)) % ADLER_MODULUS;
      sumOfSums = (sumOfSums + sum) % ADLER_MODULUS;
    }
    return sumOfSums << Short.SIZE | sum;
  }

  private static int crc(int checksum, byte... bytes) {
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
