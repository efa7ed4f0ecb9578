package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.Resource;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host's half of the guest's {@code Resources}: those of the class path and of the JDK. */
final class ResourceNatives implements Library {
  private static final String RESOURCES = Machine.GUEST_PACKAGE + "Resources.";
  private static final String BOOT_LOADER = "jdk.internal.loader.BootLoader.";

  /** A resource is read whole into the guest's heap. */
  private static final int MAX_BYTES = 256 << 20;

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case RESOURCES + "locate" ->
          StreamNatives.transfer(
              call ->
                  GuestArrays.pushStrings(
                      call, named(call).stream().map(each -> each.location().toString()).toList()));
      case RESOURCES + "read" -> StreamNatives.transfer(ResourceNatives::read);
      case RESOURCES + "moduleOf" -> ResourceNatives::moduleOf;
      case BOOT_LOADER + "findResource",
          BOOT_LOADER + "findResources",
          BOOT_LOADER + "findResourceAsStream" ->
          StartUp.forward(RESOURCES + method.name(), method.descriptor());
      default -> null;
    };
  }

  /** The arguments are a module of the JDK, or null for the class path, and the name. */
  private static List<Resource> named(Call call) throws IOException {
    String name = call.stringAt(1);
    if (call.nullableAt(0) == RawAccess.NULL) {
      return call.machine.loaders.classPath.resources(name);
    }
    ModuleReference module = ModuleFinder.ofSystem().find(call.stringAt(0)).orElse(null);
    if (module == null) {
      return List.of();
    }
    try (ModuleReader reader = module.open()) {
      URI location = reader.find(name).orElse(null);
      return location == null
          ? List.of()
          : List.of(new Resource(location, () -> location.toURL().openStream()));
    }
  }

  private static void read(Call call) throws IOException {
    String location = call.stringAt(2);
    for (Resource resource : named(call)) {
      if (resource.location().toString().equals(location)) {
        try (InputStream stream = resource.contents().open()) {
          byte[] bytes = stream.readNBytes(MAX_BYTES + 1);
          if (bytes.length > MAX_BYTES) {
            throw new UnsupportedFeatureException("a resource of more than 256 MB: " + location);
          }
          GuestArrays.pushBytes(call, bytes);
          return;
        }
      }
    }
    throw new IOException(location + " is no longer there");
  }

  private static void moduleOf(Call call) {
    Module module = ModuleNatives.moduleWith(call.stringAt(0));
    call.pushString(module == null ? null : module.getName());
  }
}
