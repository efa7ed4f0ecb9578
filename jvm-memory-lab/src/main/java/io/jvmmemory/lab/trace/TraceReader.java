package io.jvmmemory.lab.trace;

import io.jvmmemory.lab.files.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/** A cursor over the operations of a trace. It parses in place, and allocates nothing per line. */
final class TraceReader {
  static final int MAX_LINE_BYTES = 1 << 18;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);
  private static final String OPERATIONS = "a+-wcrsx";
  private static final int DIGITS_THAT_CANNOT_OVERFLOW = 18;
  private static final int MAX_QUOTED_BYTES = 40;

  /** Each attribute's index into {@link #values} and {@link #present}; 0 for other bytes. */
  private static final byte[] ATTRIBUTE_INDEX = attributeIndices();

  private final Path file;
  private final InputStream in;

  /** One byte longer than is ever read, to end a last line that has no newline. */
  private final byte[] buffer = new byte[MAX_LINE_BYTES + 1];

  private int position;

  /** The end of the last whole line in the buffer, so that scanning needs no test for the end. */
  private int wholeLinesEnd;

  private int filled;
  private boolean afterCarriageReturn;

  private long line;
  private char operation;
  private final long[] values = new long[Long.SIZE];
  private long present;

  TraceReader(Path file, InputStream in) {
    this.file = file;
    this.in = in;
  }

  /** Moves to the next operation, unless the trace has ended. */
  boolean next() {
    while (position < wholeLinesEnd || refill()) {
      if (afterCarriageReturn && buffer[position] == '\n') {
        afterCarriageReturn = false;
        position++;
        continue;
      }
      line++;
      int start = skipBlanks(position);
      boolean hasOperation = !endsContent(buffer[start]);
      int end = hasOperation ? parseOperation(start) : start;
      while (!endsLine(buffer[end])) {
        end++;
      }
      afterCarriageReturn = buffer[end] == '\r';
      position = end + 1;
      if (hasOperation) {
        return true;
      }
    }
    return false;
  }

  long line() {
    return line;
  }

  char operation() {
    return operation;
  }

  boolean has(char attribute) {
    return (present & (1L << ATTRIBUTE_INDEX[attribute])) != 0;
  }

  /** Returns an attribute that the operation needs, and that may not be negative. */
  long get(char attribute) {
    if (!has(attribute)) {
      throw invalid("'" + operation + "' needs the attribute " + attribute);
    }
    long value = values[ATTRIBUTE_INDEX[attribute]];
    if (value < 0) {
      throw invalid("'" + attribute + value + "' may not be negative");
    }
    return value;
  }

  /** Returns a size or count of at most {@code limit}. */
  int getInt(char attribute, int limit) {
    long value = get(attribute);
    if (value > limit) {
      throw invalid("'" + attribute + value + "' is above the limit of " + limit);
    }
    return (int) value;
  }

  /** Returns the file and the current line. */
  String location() {
    return file + ":" + line;
  }

  TraceException invalid(String problem) {
    return failure(TraceException.Kind.INVALID, problem);
  }

  TraceException failure(TraceException.Kind kind, String problem) {
    return new TraceException(kind, file, line, problem);
  }

  /** Returns where the line's content ends. */
  private int parseOperation(int start) {
    operation = (char) buffer[start];
    if (OPERATIONS.indexOf(operation) < 0 || !endsToken(buffer[start + 1])) {
      throw invalid(
          "unknown operation " + quoteToken(start) + ": expected a, +, -, w, c, r, s or x");
    }
    present = 0;
    int at = skipBlanks(start + 1);
    while (!endsContent(buffer[at])) {
      at = skipBlanks(parseAttribute(at));
    }
    return at;
  }

  /** Returns where the attribute ends. */
  private int parseAttribute(int start) {
    byte[] bytes = buffer;
    int index = ATTRIBUTE_INDEX[bytes[start] & 0xFF];
    boolean negative = bytes[start + 1] == '-';
    int firstDigit = start + (negative ? 2 : 1);
    int end = firstDigit;
    long value = 0;
    for (int digit = bytes[end] - '0'; digit >= 0 && digit <= 9; digit = bytes[++end] - '0') {
      value = 10 * value + digit;
    }
    if (index == 0 || end == firstDigit || !endsToken(bytes[end])) {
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
    values[index] = negative ? -value : value;
    return end;
  }

  private void checkFitsLong(int token, int firstDigit, int end) {
    try {
      Long.parseLong(new String(buffer, firstDigit, end - firstDigit, StandardCharsets.US_ASCII));
    } catch (NumberFormatException e) {
      throw invalid(quoteToken(token) + " is above the limit of " + Long.MAX_VALUE);
    }
  }

  /** Moves the unfinished line to the front and reads on, until the buffer has a whole line. */
  private boolean refill() {
    filled -= position;
    System.arraycopy(buffer, position, buffer, 0, filled);
    position = 0;
    wholeLinesEnd = 0;
    while (wholeLinesEnd == 0) {
      if (filled == MAX_LINE_BYTES) {
        throw unreadable("the line is longer than the limit of " + MAX_LINE_BYTES + " bytes");
      }
      int oldFilled = filled;
      int count = read();
      if (count >= 0) {
        filled += count;
      } else if (filled > 0) {
        buffer[filled++] = '\n';
      } else {
        return false;
      }
      for (int end = filled; end > oldFilled && wholeLinesEnd == 0; end--) {
        wholeLinesEnd = endsLine(buffer[end - 1]) ? end : 0;
      }
    }
    int mark = BYTE_ORDER_MARK.length;
    if (line == 0 && Arrays.equals(buffer, 0, mark, BYTE_ORDER_MARK, 0, mark)) {
      position = mark;
    }
    return true;
  }

  private int read() {
    try {
      return in.read(buffer, filled, MAX_LINE_BYTES - filled);
    } catch (IOException e) {
      throw unreadable(FileErrors.describe(e));
    }
  }

  private TraceException unreadable(String problem) {
    return new TraceException(TraceException.Kind.INVALID, file, line + 1, problem);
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

  private static boolean endsLine(byte b) {
    return b == '\n' || b == '\r';
  }

  private static boolean endsContent(byte b) {
    return endsLine(b) || b == '%';
  }

  private static boolean endsToken(byte b) {
    return isBlank(b) || endsContent(b);
  }

  private static byte[] attributeIndices() {
    byte[] indices = new byte[1 << Byte.SIZE];
    byte next = 1;
    indices['#'] = next++;
    for (char letter = 'A'; letter <= 'Z'; letter++) {
      indices[letter] = next++;
      indices[Character.toLowerCase(letter)] = next++;
    }
    return indices;
  }
}
