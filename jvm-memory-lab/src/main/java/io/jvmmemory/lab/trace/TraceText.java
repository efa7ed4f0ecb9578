package io.jvmmemory.lab.trace;

import io.jvmmemory.lab.files.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/** The text of a trace, which is read in whole lines and handed out as batches. */
final class TraceText {
  static final int MAX_LINE_BYTES = 1 << 18;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);

  private final Path file;
  private final InputStream in;

  /** One byte longer than is ever read, to end a last line that has no newline. */
  private final byte[] buffer = new byte[MAX_LINE_BYTES + 1];

  private int position;

  /** The end of the last whole line in the buffer, so that parsing needs no test for the end. */
  private int wholeLinesEnd;

  private int filled;
  private boolean afterCarriageReturn;
  private boolean ended;
  private long line;

  TraceText(Path file, InputStream in) {
    this.file = file;
    this.in = in;
  }

  /**
   * Replaces the contents of {@code batch} with the next operations, and returns it. It ends with
   * the text at hand, so that a slow pipe holds back no line.
   */
  Batch fill(Batch batch) {
    batch.setSize(0);
    try {
      if (!ended && (position < wholeLinesEnd || refill())) {
        parseInto(batch);
        return batch;
      }
      batch.endTrace(line, null);
    } catch (TraceException e) {
      batch.endTrace(line, e);
    }
    ended = true;
    return batch;
  }

  private void parseInto(Batch batch) {
    if (afterCarriageReturn && buffer[position] == '\n') {
      position++;
    }
    LineParser parser = new LineParser(file, buffer, line, batch);
    position = parser.parse(position, wholeLinesEnd);
    line = parser.line();
    afterCarriageReturn = buffer[position - 1] == '\r';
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
        wholeLinesEnd = LineParser.endsLine(buffer[end - 1]) ? end : 0;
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
}
