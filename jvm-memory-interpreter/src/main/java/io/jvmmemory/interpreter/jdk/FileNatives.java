package io.jvmmemory.interpreter.jdk;

import static io.jvmmemory.interpreter.jdk.MemberNatives.referenceIn;
import static io.jvmmemory.interpreter.jdk.StreamNatives.transfer;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The few file descriptors that a guest has: the standard streams, the JDK's own data, and a
 * stand-in for the random devices whose bytes are the same in each run.
 */
final class FileNatives implements Library {
  private static final String INPUT = "java.io.FileInputStream.";
  private static final String OUTPUT = "java.io.FileOutputStream.";
  private static final String DESCRIPTOR = "java.io.FileDescriptor.";
  private static final String FILES = "java.io.UnixFileSystem.";

  private static final int EXISTS_AND_IS_REGULAR = 0x3;
  private static final int ACCESS_READ = 0x4;
  private static final int FIRST_DESCRIPTOR = 3;

  private static final List<String> RANDOM_DEVICES = List.of("/dev/random", "/dev/urandom");

  /** What the class library reads from the JDK's directory, if it is there. */
  private static final List<String> JDK_DATA =
      List.of(
          "lib/tzdb.dat",
          "lib/currency.properties",
          "conf/jaxp.properties",
          "conf/logging.properties",
          "conf/stax.properties",
          "conf/security/java.security");

  private final Environment environment;
  private final Map<Integer, InputStream> inputs = new HashMap<>();
  private int nextDescriptor = FIRST_DESCRIPTOR;

  FileNatives(Environment environment) {
    this.environment = environment;
    inputs.put(0, environment.in());
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    if (method.name().equals("initIDs") && name.startsWith("java.io.")) {
      return Native.NOTHING;
    }
    return switch (name) {
      case "java.io.FileCleanable.register", "java.io.FileCleanable.unregister" -> Native.NOTHING;
      case DESCRIPTOR + "getHandle" -> call -> call.pushLong(-1);
      case DESCRIPTOR + "getAppend", INPUT + "isRegularFile0" -> Native.returning(0);
      case DESCRIPTOR + "close0" -> this::close;
      case INPUT + "open0" -> transfer(this::open);
      case INPUT + "read0" -> transfer(call -> call.push(input(call).read()));
      case INPUT + "readBytes" -> transfer(this::read);
      case INPUT + "available0" -> transfer(call -> call.push(input(call).available()));
      case INPUT + "skip0" -> transfer(call -> call.pushLong(input(call).skip(call.longAt(1))));
      // As for a pipe.
      case INPUT + "length0", INPUT + "position0" -> call -> call.pushLong(0);
      case OUTPUT + "write" ->
          method.isNative()
              ? transfer(call -> write(call, new byte[] {(byte) call.intAt(1)}))
              : null;
      case OUTPUT + "writeBytes" -> transfer(this::writeRange);
      case OUTPUT + "open0", "java.io.RandomAccessFile.open0" ->
          call -> {
            throw refusal(call.stringAt(1));
          };
      case FILES + "getBooleanAttributes0" ->
          call -> call.push(exists(pathOf(call)) ? EXISTS_AND_IS_REGULAR : 0);
      case FILES + "checkAccess", FILES + "checkAccess0" ->
          call -> call.push(exists(pathOf(call)) && call.intAt(2) == ACCESS_READ);
      case FILES + "canonicalize0" ->
          call -> {
            String path = call.stringAt(1);
            call.pushString(RANDOM_DEVICES.contains(path) ? path : jdkFile(path).toString());
          };
      // With these a guest can compute with paths.
      case "sun.nio.fs.UnixNativeDispatcher.init" -> Native.returning(0);
      case "sun.nio.fs.UnixNativeDispatcher.getcwd" ->
          call -> GuestArrays.pushBytes(call, System.getProperty("user.dir", "").getBytes(UTF_8));
      case "java.security.Security$SecPropLoader.loadMaster" -> transfer(FileNatives::loadSecurity);
      default -> null;
    };
  }

  private static UnsupportedFeatureException refusal(String path) {
    return new UnsupportedFeatureException("files (" + path + ")");
  }

  private static Path jdkFile(String path) {
    for (String name : JDK_DATA) {
      Path file = Path.of(System.getProperty("java.home"), name);
      if (file.toString().equals(path)) {
        return file;
      }
    }
    throw refusal(path);
  }

  private static boolean exists(String path) {
    return RANDOM_DEVICES.contains(path) || Files.isRegularFile(jdkFile(path));
  }

  private static String pathOf(Call call) {
    return call.raw.readString(referenceIn(call.raw, call.objectAt(1), "path"));
  }

  private void open(Call call) throws IOException {
    String path = call.stringAt(1);
    if (!exists(path)) {
      throw new GuestException(FileNotFoundException.class, path + " (No such file or directory)");
    }
    int number = nextDescriptor++;
    inputs.put(
        number,
        RANDOM_DEVICES.contains(path)
            ? new RandomBytes(number)
            : new ByteArrayInputStream(Files.readAllBytes(jdkFile(path))));
    JvmField field = numberField(call);
    call.raw.setInt(referenceIn(call.raw, call.objectAt(0), "fd"), field, number);
  }

  private void close(Call call) {
    JvmField field = numberField(call);
    inputs.remove(call.raw.getInt(call.objectAt(0), field));
    call.raw.setInt(call.objectAt(0), field, -1);
  }

  private static JvmField numberField(Call call) {
    return call.machine.field(DESCRIPTOR + "fd");
  }

  private static int numberOf(Call call) throws IOException {
    JvmField field = numberField(call);
    int number = call.raw.getInt(referenceIn(call.raw, call.objectAt(0), "fd"), field);
    if (number < 0) {
      throw new IOException("Stream Closed");
    }
    return number;
  }

  private InputStream input(Call call) throws IOException {
    InputStream stream = inputs.get(numberOf(call));
    if (stream == null) {
      throw new IOException("Bad file descriptor");
    }
    return stream;
  }

  /** Checks the offset and length that follow the array in slot 1. */
  private static void checkRange(Call call) {
    int offset = call.intAt(2);
    int length = call.intAt(3);
    if (offset < 0 || length < 0 || length > call.raw.length(call.objectAt(1)) - offset) {
      throw new GuestException(IndexOutOfBoundsException.class, null);
    }
  }

  private void writeRange(Call call) throws IOException {
    checkRange(call);
    write(call, GuestArrays.read(call.raw, call.objectAt(1), call.intAt(2), call.intAt(3)));
  }

  private void read(Call call) throws IOException {
    InputStream stream = input(call);
    checkRange(call);
    StreamNatives.read(call, stream, 1);
  }

  private void write(Call call, byte[] bytes) throws IOException {
    OutputStream stream =
        switch (numberOf(call)) {
          case 1 -> environment.out();
          case 2 -> environment.err();
          default -> throw new IOException("Bad file descriptor");
        };
    stream.write(bytes);
    stream.flush();
  }

  /** Later JDKs read this one file through {@code java.nio.file}. */
  private static void loadSecurity(Call call) throws IOException {
    byte[] text =
        Files.readAllBytes(Path.of(System.getProperty("java.home"), "conf/security/java.security"));
    JvmField properties = call.machine.field("java.security.Security.props");
    call.pushReference(call.raw.getReference(call.raw.mirror(properties.owner()), properties));
    NewObject.push(call, "java.io.ByteArrayInputStream")
        .bytes("buf", text)
        .number("count", text.length);
    call.invoke(
        call.machine.method("java.util.Properties.load", "(Ljava/io/InputStream;)V"),
        Native.NOTHING);
  }

  private static final class RandomBytes extends InputStream {
    private final SplittableRandom random;

    RandomBytes(long seed) {
      random = new SplittableRandom(seed);
    }

    @Override
    public int read() {
      return random.nextInt(1 << Byte.SIZE);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
      for (int i = 0; i < length; i++) {
        bytes[offset + i] = (byte) read();
      }
      return length;
    }
  }
}
