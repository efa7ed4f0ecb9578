package io.jvmmemory.hardening;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages well-formed inputs a little, so that a reader gets far into them. */
final class Mutants {
  /** The edges of the types in which a reader may keep a number. */
  static final List<String> NUMBERS =
      List.of(
          """
          0 1 2 3 7 -1 100 255 256 4096 65535 65536 536870912 2147483647 2147483648 4294967296
          9223372036854775807 9223372036854775808 -9223372036854775808 1000000000000000000000
          0.0 1.5 1.0e999 0x10 007"""
              .split("\\s+"));

  private static final List<String> CHARACTERS =
      List.of("\0\t\n\r \"'\\%#$=:;,+-*.()[]{}\u0085\u00a0\u0130\u0663\u2028\ufeff".split(""));
  private static final List<Integer> LENGTHS =
      List.of(
          0, 1, -1, 0x7f, 0x80, 0x7fff, 0x8000, 0x0fff_ffff, Integer.MAX_VALUE, Integer.MIN_VALUE);
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final Pattern WORD = Pattern.compile("\\w+|\\n.*|\"[^\"]*\"");
  private static final int MAX_REPEATED_CHARS = 100_000;

  private Mutants() {}

  static <T> T any(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Returns one of the samples after a few edits, in UTF-8. */
  static byte[] ofText(List<String> samples, SplittableRandom random) {
    String text = any(samples, random);
    do {
      text = edit(text, any(samples, random), random);
    } while (random.nextInt(3) == 0);
    // Once, and last: this is what shows recursion, and time or memory that grows too fast.
    if (random.nextInt(40) == 0 && !text.isEmpty()) {
      int start = random.nextInt(text.length());
      String piece = text.substring(start, end(text, start, random));
      int times = random.nextInt(MAX_REPEATED_CHARS / piece.length());
      text = replace(text, start, start, piece.repeat(times));
    }
    return text.getBytes(UTF_8);
  }

  /** Returns a file with a few bytes or lengths changed, and now and then cut or shifted. */
  static byte[] ofBytes(byte[] sample, SplittableRandom random) {
    byte[] bytes = sample.clone();
    do {
      int at = random.nextInt(bytes.length - Integer.BYTES);
      switch (random.nextInt(5)) {
        case 0 -> bytes[at] = (byte) random.nextInt();
        case 1 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(Byte.SIZE)));
        case 2 -> bytes[at] = (byte) (bytes[at] + (random.nextBoolean() ? 1 : -1));
        case 3 -> System.arraycopy(sample, random.nextInt(bytes.length - 2), bytes, at, 2);
        default -> {
          int length = any(LENGTHS, random);
          for (int i = random.nextBoolean() ? 1 : 3; i >= 0; i--, length >>= Byte.SIZE) {
            bytes[at + i] = (byte) length;
          }
        }
      }
    } while (random.nextInt(3) == 0);
    int at = random.nextInt(bytes.length);
    if (random.nextInt(40) == 0) {
      System.arraycopy(bytes, at + 1, bytes, at, bytes.length - at - 1);
    }
    return random.nextInt(40) == 0 ? Arrays.copyOf(bytes, at) : bytes;
  }

  private static String edit(String text, String other, SplittableRandom random) {
    if (text.isEmpty()) {
      return other;
    }
    int start = random.nextInt(text.length());
    return switch (random.nextInt(8)) {
      case 0 -> replace(text, start, end(text, start, random), "");
      case 1 -> replace(text, start, start + random.nextInt(2), any(CHARACTERS, random));
      case 2 -> text.substring(0, start) + other.substring(random.nextInt(other.length()));
      case 3, 4 ->
          replace(text, WORD, any(WORD.matcher(other).results().toList(), random).group(), random);
      case 5 -> replace(text, WORD, any(List.of("", "null", "[]", "{}", "\"\""), random), random);
      default -> replace(text, NUMBER, any(NUMBERS, random), random);
    };
  }

  private static int end(String text, int start, SplittableRandom random) {
    return Math.min(text.length(), start + 1 + random.nextInt(random.nextBoolean() ? 2 : 40));
  }

  private static String replace(String text, Pattern what, String by, SplittableRandom random) {
    List<MatchResult> matches = what.matcher(text).results().toList();
    if (matches.isEmpty()) {
      return text + by;
    }
    MatchResult match = any(matches, random);
    return replace(text, match.start(), match.end(), by);
  }

  private static String replace(String text, int start, int end, String by) {
    return text.substring(0, start) + by + text.substring(end);
  }
}
