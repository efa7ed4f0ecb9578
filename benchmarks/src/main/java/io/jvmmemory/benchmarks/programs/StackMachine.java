package io.jvmmemory.benchmarks.programs;

/** Runs random programs of a small machine: a switch, longs, narrow arrays and exceptions. */
public final class StackMachine {
  private static long seed = 1;

  private final long[] stack = new long[64];
  private final char[] output = new char[256];
  private int top;
  private int written;

  private StackMachine() {}

  public static void main(String[] args) {
    byte[] program = new byte[20_000];
    long checksum = 0;
    for (int round = 10 * Integer.parseInt(args[0]); round > 0; round--) {
      for (int i = 0; i < program.length; i++) {
        seed ^= seed << 13;
        seed ^= seed >>> 7;
        seed ^= seed << 17;
        program[i] = (byte) (seed >> 24);
      }
      checksum = 31 * checksum + new StackMachine().run(program);
    }
    System.out.println(checksum);
  }

  private long run(byte[] program) {
    long value = 1;
    for (byte instruction : program) {
      try {
        switch (instruction & 7) {
          case 0, 1 -> stack[top++ & 63] = value + instruction;
          case 2 -> value += stack[--top & 63];
          case 3 -> value = value * 0x9E3779B97F4A7C15L + 1;
          case 4 -> value /= instruction >> 3;
          case 5 -> stack[top & 63] ^= value >>> 11;
          case 6 -> output[written++ & 255] = (char) ('a' + (value & 15));
          default -> value = value < 0 ? -value : value + output[instruction & 255];
        }
      } catch (ArithmeticException e) {
        value++;
      }
    }
    return value + new String(output).hashCode();
  }
}
