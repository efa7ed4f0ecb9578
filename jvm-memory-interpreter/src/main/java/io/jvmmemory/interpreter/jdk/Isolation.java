package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stops a guest that reaches for the operating system, and names what it wanted. */
final class Isolation implements Library {
  private static final List<String> FILES =
      List.of(
          "java.io.File", "java.io.RandomAccessFile", "java.io.Unix", "java.io.Win", "sun.nio.fs.");
  private static final List<String> SOCKETS =
      List.of("java.net.", "jdk.net.", "sun.net.", "sun.nio.ch.");

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.ProcessEnvironment.environ" ->
          call -> GuestArrays.push(call, "[B", List.of(), none -> {});
      case "java.io.Console.istty", "java.io.Console.ttyStatus" -> Native.returning(0);
      case "java.lang.System.console" -> Native.returningNull();
      // The JDK's own libraries are as good as loaded: each of their methods has a body or a
      // refusal.
      case "jdk.internal.loader.BootLoader.loadLibrary", "java.lang.ProcessImpl.init" ->
          Native.NOTHING;
      case "java.lang.Runtime.loadLibrary0", "java.lang.Runtime.load0" ->
          refusal("native libraries");
      case "java.lang.ProcessBuilder.start", "java.lang.ProcessBuilder.startPipeline" ->
          refusal("processes");
      case "sun.nio.fs.UnixFileSystemProvider.newByteChannel",
          "sun.nio.fs.UnixFileSystemProvider.newFileChannel",
          "java.io.FileInputStream.getChannel",
          "java.io.FileOutputStream.getChannel" ->
          refusal("files");
      default -> method.isNative() ? refusalByPackage(name) : null;
    };
  }

  private static @Nullable Native refusalByPackage(String name) {
    if (FILES.stream().anyMatch(name::startsWith)) {
      return refusal("files");
    } else if (SOCKETS.stream().anyMatch(name::startsWith)) {
      return refusal("sockets and channels");
    }
    return name.startsWith("java.lang.Process") ? refusal("processes") : null;
  }

  private static Native refusal(String feature) {
    return call -> {
      throw new UnsupportedFeatureException(feature);
    };
  }
}
