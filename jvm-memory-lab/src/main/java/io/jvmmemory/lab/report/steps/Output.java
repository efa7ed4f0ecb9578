package io.jvmmemory.lab.report.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.List;

/** Keeps a copy of the start of what the program prints. */
final class Output {
  private static final int MAX_BYTES = 50_000;

  /** What a chunk costs besides its text, so that many small ones stay within bounds too. */
  private static final int CHUNK_BYTES = 8;

  /** Text from standard output, or from standard error. */
  record Chunk(boolean error, String text) {}

  private final List<Chunk> unwritten = new ArrayList<>();
  private int room = MAX_BYTES;
  private volatile boolean cut;

  OutputStream copying(OutputStream stream, boolean error) {
    CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    // Holds the start of a character whose end is not yet written.
    ByteBuffer pending = ByteBuffer.allocate(MAX_BYTES + Integer.BYTES);
    return new FilterOutputStream(stream) {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        int kept = Math.min(length, Math.max(0, room));
        if (kept < length) {
          cut = true;
        }
        if (kept > 0) {
          room -= kept;
          CharBuffer text = CharBuffer.allocate(pending.put(bytes, offset, kept).flip().limit());
          decoder.decode(pending, text, false);
          pending.compact();
          add(error, text.flip().toString());
        }
      }
    };
  }

  private void add(boolean error, String text) {
    int last = unwritten.size() - 1;
    if (last >= 0 && unwritten.get(last).error() == error) {
      unwritten.set(last, new Chunk(error, unwritten.get(last).text() + text));
    } else {
      room -= CHUNK_BYTES;
      unwritten.add(new Chunk(error, text));
    }
  }

  /** Returns what was printed since the last call. */
  List<Chunk> takeNew() {
    List<Chunk> taken = List.copyOf(unwritten);
    unwritten.clear();
    return taken;
  }

  boolean isCut() {
    return cut;
  }
}
