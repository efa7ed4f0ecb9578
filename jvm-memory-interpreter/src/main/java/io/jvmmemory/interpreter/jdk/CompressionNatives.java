package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** {@code Inflater} and {@code Deflater} on arrays. The address of one names the host's own. */
final class CompressionNatives implements Library {
  private static final String INFLATER = "java.util.zip.Inflater.";
  private static final String DEFLATER = "java.util.zip.Deflater.";

  /** Input is copied in pieces, as a call may have room for the output of very little of it. */
  private static final int PIECE_BYTES = 4096;

  private static final int Z_FINISH = 4;

  // A result has the bytes read, the bytes written, and two flags.
  private static final int WRITTEN_SHIFT = 31;
  private static final long FINISHED = 1L << 62;
  private static final long NEEDS_DICTIONARY = 1L << 63;

  // The slots of a step, after the receiver and the address: two arrays, with offsets and lengths.
  private static final int INPUT = 3;
  private static final int OUTPUT = 6;
  private static final int FLUSH = 9;
  private static final int PARAMETERS = 10;

  private interface Step {
    /** Takes what it can of the input, and returns the flags of the result. */
    long run(ByteBuffer input, boolean last, ByteBuffer output);
  }

  private final Map<Long, Object> streams = new HashMap<>();
  private long lastAddress;

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    if (!method.isNative()) {
      return null;
    }
    return switch (name) {
      case INFLATER + "initIDs" -> Native.NOTHING;
      case INFLATER + "init" -> call -> open(call, new Inflater(call.booleanAt(0)));
      case INFLATER + "inflateBytesBytes" -> this::inflate;
      case INFLATER + "getAdler" -> call -> call.push(at(call, 0, Inflater.class).getAdler());
      case INFLATER + "reset" -> call -> at(call, 0, Inflater.class).reset();
      case INFLATER + "end" ->
          call -> {
            at(call, 0, Inflater.class).end();
            streams.remove(call.longAt(0));
          };
      case DEFLATER + "init" ->
          call -> {
            Deflater deflater = new Deflater(call.intAt(0), call.booleanAt(2));
            deflater.setStrategy(call.intAt(1));
            open(call, deflater);
          };
      case DEFLATER + "deflateBytesBytes" -> this::deflate;
      case DEFLATER + "getAdler" -> call -> call.push(at(call, 0, Deflater.class).getAdler());
      case DEFLATER + "reset" -> call -> at(call, 0, Deflater.class).reset();
      case DEFLATER + "end" ->
          call -> {
            at(call, 0, Deflater.class).end();
            streams.remove(call.longAt(0));
          };
      default -> null;
    };
  }

  private void open(Call call, Object stream) {
    streams.put(++lastAddress, stream);
    call.pushLong(lastAddress);
  }

  private <T> T at(Call call, int slot, Class<T> kind) {
    Object stream = streams.get(call.longAt(slot));
    if (!kind.isInstance(stream)) {
      throw new GuestException(InternalError.class, "No such stream");
    }
    return kind.cast(stream);
  }

  private void inflate(Call call) {
    Inflater inflater = at(call, 1, Inflater.class);
    pump(
        call,
        (input, last, output) -> {
          inflater.setInput(input);
          try {
            inflater.inflate(output);
          } catch (DataFormatException e) {
            throw new GuestException(DataFormatException.class, e.getMessage());
          }
          return inflater.finished() ? FINISHED : inflater.needsDictionary() ? NEEDS_DICTIONARY : 0;
        });
  }

  private void deflate(Call call) {
    Deflater deflater = at(call, 1, Deflater.class);
    int flush = call.intAt(FLUSH);
    int parameters = call.intAt(PARAMETERS);
    if ((parameters & 1) != 0) {
      deflater.setStrategy((parameters >> 1) & 3);
      deflater.setLevel(parameters >> 3);
    }
    pump(
        call,
        (input, last, output) -> {
          deflater.setInput(input);
          if (last && flush == Z_FINISH) {
            deflater.finish();
          }
          deflater.deflate(output, last && flush != Z_FINISH ? flush : Deflater.NO_FLUSH);
          return deflater.finished() ? FINISHED : 0;
        });
  }

  private static void pump(Call call, Step step) {
    int available = call.intAt(INPUT + 2);
    int room = call.intAt(OUTPUT + 2);
    int read = 0;
    int written = 0;
    long flags;
    boolean progress;
    do {
      int count = Math.min(PIECE_BYTES, available - read);
      ByteBuffer input =
          ByteBuffer.wrap(
              GuestArrays.read(
                  call.raw, call.objectAt(INPUT), call.intAt(INPUT + 1) + read, count));
      ByteBuffer output = ByteBuffer.allocate(Math.min(PIECE_BYTES, room - written));
      flags = step.run(input, read + count == available, output);
      int to = call.intAt(OUTPUT + 1) + written;
      GuestArrays.write(call.raw, call.objectAt(OUTPUT), to, output.array(), output.position());
      read += input.position();
      written += output.position();
      progress = input.position() + output.position() > 0;
    } while (progress && flags == 0 && written < room);
    call.pushLong(read | (long) written << WRITTEN_SHIFT | flags);
  }
}
