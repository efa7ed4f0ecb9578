package io.jvmmemory.lab.trace;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Parses lines in place into one batch, and allocates nothing for them. Each batch has a new
 * parser, whose busy fields then share no cache line with those of the thread that replays.
 */
final class LineParser {
  private static final int DIGITS_THAT_CANNOT_OVERFLOW = 18;
  private static final int MAX_QUOTED_BYTES = 40;

  private final Path file;
  private final byte[] buffer;
  private final Batch batch;
  private long line;
  private int rows;

  /** A bit for each attribute that the line has had so far. */
  private long present;

  LineParser(Path file, byte[] buffer, long linesBefore, Batch batch) {
    this.file = file;
    this.buffer = buffer;
    this.batch = batch;
    line = linesBefore;
  }

  /** Parses whole lines until {@code end} or the batch is full, and returns where it stopped. */
  int parse(int start, int end) {
    int at = start;
    try {
      while (at < end && rows < Batch.CAPACITY) {
        at = parseLine(at);
        if (buffer[at++] == '\r' && at < end && buffer[at] == '\n') {
          at++;
        }
      }
    } finally {
      batch.setSize(rows);
    }
    return at;
  }

  /** Returns the number of the last line that was parsed. */
  long line() {
    return line;
  }

  /** Returns where the line ends. */
  private int parseLine(int start) {
    line++;
    int first = skipBlanks(start);
    int end = endsContent(buffer[first]) ? first : parseOperation(first);
    while (!endsLine(buffer[end])) {
      end++;
    }
    return end;
  }

  private TraceException invalid(String problem) {
    return new TraceException(TraceException.Kind.INVALID, file, line, problem);
  }

  /** Returns where the line's content ends. */
  private int parseOperation(int start) {
    byte operation = buffer[start];
    if (!isOperation(operation) || !endsToken(buffer[start + 1])) {
      throw invalid(
          "unknown operation " + quoteToken(start) + ": expected a, +, -, w, c, r, s or x");
    }
    present = 0;
    int at = skipBlanks(start + 1);
    while (!endsContent(buffer[at])) {
      at = skipBlanks(parseAttribute(at));
    }
    batch.setOperation(rows++, line, operation, present);
    return at;
  }

  /** Returns where the attribute ends. */
  private int parseAttribute(int start) {
    byte[] bytes = buffer;
    int index = Batch.indexOf(bytes[start] & 0xFF);
    boolean negative = bytes[start + 1] == '-';
    int firstDigit = start + (negative ? 2 : 1);
    int end = firstDigit;
    long value = 0;
    for (int digit = bytes[end] - '0'; digit >= 0 && digit <= 9; digit = bytes[++end] - '0') {
      value = 10 * value + digit;
    }
    if (index == Batch.NO_ATTRIBUTE || end == firstDigit || !endsToken(bytes[end])) {
      throw invalid(
          "malformed attribute " + quoteToken(start) + ": expected a letter or #, then an integer");
    }
    if (end - firstDigit > DIGITS_THAT_CANNOT_OVERFLOW) {
      checkFitsLong(start, firstDigit, end);
    }
    if ((present & (1L << index)) != 0) {
      throw invalid("the attribute " + (char) bytes[start] + " is given twice");
    }
    present |= 1L << index;
    batch.setValue(rows, index, negative ? -value : value);
    return end;
  }

  private void checkFitsLong(int token, int firstDigit, int end) {
    try {
      Long.parseLong(new String(buffer, firstDigit, end - firstDigit, StandardCharsets.US_ASCII));
    } catch (NumberFormatException e) {
      throw invalid(quoteToken(token) + " is above the limit of " + Long.MAX_VALUE);
    }
  }

  /** Quotes a token with its unprintable bytes in hex, since they are often what is wrong. */
  private String quoteToken(int start) {
    StringBuilder text = new StringBuilder("'");
    for (int at = start; !endsToken(buffer[at]); at++) {
      if (at - start == MAX_QUOTED_BYTES) {
        text.append("...");
        break;
      }
      byte b = buffer[at];
      text.append(b > ' ' && b <= '~' ? Character.toString(b) : String.format("\\x%02X", b));
    }
    return text.append('\'').toString();
  }

  private int skipBlanks(int start) {
    int at = start;
    while (isBlank(buffer[at])) {
      at++;
    }
    return at;
  }

  private static boolean isBlank(byte b) {
    return b == ' ' || b == '\t';
  }

  static boolean endsLine(byte b) {
    return b == '\n' || b == '\r';
  }

  private static boolean endsContent(byte b) {
    return endsLine(b) || b == '%';
  }

  private static boolean endsToken(byte b) {
    return isBlank(b) || endsContent(b);
  }

  private static boolean isOperation(byte b) {
    return switch (b) {
      case 'a', '+', '-', 'w', 'c', 'r', 's', 'x' -> true;
      default -> false;
    };
  }
}
