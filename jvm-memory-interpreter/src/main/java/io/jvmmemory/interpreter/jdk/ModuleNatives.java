package io.jvmmemory.interpreter.jdk;

import static io.jvmmemory.interpreter.jdk.MemberNatives.referenceIn;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.bootstrap.Types;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import java.lang.module.ModuleDescriptor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's modules, without the module system's start-up. The object for one has a descriptor with
 * only a name. What it exports, reads and provides is asked of the host's module when needed.
 */
final class ModuleNatives implements Library {
  private static final String MODULE = "java.lang.Module.";
  private static final String DESCRIPTOR = "java.lang.module.ModuleDescriptor";
  private static final String BOOT_LOADER = "jdk.internal.loader.BootLoader";
  private static final String PROVIDER = "jdk.internal.module.ServicesCatalog$ServiceProvider";
  private static final String LOCATION = "jrt:/";

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.Class.getModule" ->
          call -> push(call, referenceIn(call.raw, call.objectAt(0), "module"));
      case MODULE + "isStaticallyExportedOrOpen", MODULE + "isExplicitlyExportedOrOpened" ->
          call -> call.push(isExportedOrOpen(call));
      case MODULE + "canRead" -> call -> call.push(canRead(call));
      // The method area does not check access between modules.
      case MODULE + "defineModule0",
          MODULE + "addReads0",
          MODULE + "addExports0",
          MODULE + "addExportsToAll0",
          MODULE + "addExportsToAllUnnamed0",
          BOOT_LOADER + ".setBootLoaderUnnamedModule0" ->
          Native.NOTHING;
      case DESCRIPTOR + ".packages" -> call -> names(call, "packages", ModuleDescriptor::packages);
      case DESCRIPTOR + ".uses" -> call -> names(call, "uses", ModuleDescriptor::uses);
      case DESCRIPTOR + ".modifiers",
          DESCRIPTOR + ".requires",
          DESCRIPTOR + ".exports",
          DESCRIPTOR + ".opens",
          DESCRIPTOR + ".provides" ->
          call -> directives(call, method.name());
      case "java.lang.ModuleLayer.boot", "java.lang.ModuleLayer.defineModules" ->
          call -> {
            throw new UnsupportedFeatureException("module layers");
          };
      case BOOT_LOADER + ".getSystemPackageLocation" -> ModuleNatives::packageLocation;
      case BOOT_LOADER + ".getSystemPackageNames" -> ModuleNatives::packageNames;
      case BOOT_LOADER + "$PackageHelper.findModule" ->
          call -> push(call, call.stringAt(0).substring(LOCATION.length()));
      case "java.util.ServiceLoader$ModuleServicesLookupIterator.iteratorFor" ->
          ModuleNatives::providers;
      default -> null;
    };
  }

  /** Returns the host's modules that are part of its JDK, by name. */
  private static List<Module> jdkModules() {
    List<Module> modules = new ArrayList<>(ModuleLayer.boot().modules());
    modules.removeIf(module -> !isOfJdk(module.getName()));
    modules.sort(Comparator.comparing(Module::getName));
    return modules;
  }

  private static boolean isOfJdk(String module) {
    return module.startsWith("java.") || module.startsWith("jdk.");
  }

  private static void push(Call call, String name) {
    push(call, call.machine.mirrors.bootModule(call.raw, name));
  }

  /** Pushes a module. All that the guest gets come through here, and so have a descriptor. */
  private static void push(Call call, long module) {
    call.pushReference(module);
    JvmField descriptor = call.machine.field(MODULE + "descriptor");
    String name = nameOf(call, call.frame.peekReference(0));
    if (name != null
        && call.raw.getReference(call.frame.peekReference(0), descriptor) == RawAccess.NULL) {
      NewObject.push(call, DESCRIPTOR).text("name", name);
      long value = call.frame.popReference();
      call.raw.setReference(call.frame.peekReference(0), descriptor, value);
    }
  }

  private static @Nullable String nameOf(Call call, long moduleOrDescriptor) {
    long name = referenceIn(call.raw, moduleOrDescriptor, "name");
    return name == RawAccess.NULL ? null : call.raw.readString(name);
  }

  /** Returns the JDK's module for an argument, or null if that is unnamed or one for proxies. */
  private static @Nullable Module hostModule(Call call, int slot) {
    String name = nameOf(call, call.objectAt(slot));
    return name == null || !isOfJdk(name) ? null : ModuleLayer.boot().findModule(name).orElse(null);
  }

  /** The descriptor decides, so that the host's {@code --add-opens} means nothing to a guest. */
  private static boolean isExportedOrOpen(Call call) {
    Module module = hostModule(call, 0);
    if (module == null) {
      return false;
    }
    String name = call.stringAt(1);
    String other = String.valueOf(nameOf(call, call.objectAt(2)));
    for (ModuleDescriptor.Opens opens : module.getDescriptor().opens()) {
      if (opens.source().equals(name)
          && (!opens.isQualified() || opens.targets().contains(other))) {
        return true;
      }
    }
    for (ModuleDescriptor.Exports exports : module.getDescriptor().exports()) {
      if (exports.source().equals(name) && !call.booleanAt(3)) {
        return !exports.isQualified() || exports.targets().contains(other);
      }
    }
    return false;
  }

  private static boolean canRead(Call call) {
    Module module = hostModule(call, 0);
    Module other = hostModule(call, 1);
    return module == null || (other != null && module.canRead(other));
  }

  /** Returns a set of strings in a descriptor, which for a module of the JDK is made on demand. */
  private static void names(Call call, String name, Function<ModuleDescriptor, Set<String>> ask) {
    JvmField field = call.machine.field(DESCRIPTOR + "." + name);
    long known = call.raw.getReference(call.objectAt(0), field);
    Module module = known == RawAccess.NULL ? hostModule(call, 0) : null;
    if (module == null) {
      call.pushReference(known);
      return;
    }
    GuestArrays.pushStrings(call, ask.apply(module.getDescriptor()).stream().sorted().toList());
    call.invoke(
        call.machine.method("java.util.Set.of", "([Ljava/lang/Object;)Ljava/util/Set;"),
        made -> call.raw.setReference(call.objectAt(0), field, call.frame.peekReference(0)));
  }

  private static void directives(Call call, String name) {
    long known = referenceIn(call.raw, call.objectAt(0), name);
    if (known == RawAccess.NULL) {
      throw new UnsupportedFeatureException("ModuleDescriptor." + name + " of the JDK's modules");
    }
    call.pushReference(known);
  }

  private static void packageLocation(Call call) {
    Module module = moduleWith(call.stringAt(0));
    call.pushString(module == null ? null : LOCATION + module.getName());
  }

  /** Returns the JDK's module that has a package, whose name may have slashes. */
  static @Nullable Module moduleWith(String packageName) {
    String name = packageName.replace('/', '.');
    return jdkModules().stream()
        .filter(module -> module.getPackages().contains(name))
        .findFirst()
        .orElse(null);
  }

  private static void packageNames(Call call) {
    GuestArrays.pushStrings(
        call,
        call.machine.loaders.boot.classes().stream()
            .map(type -> Types.packageOf(type.name()))
            .distinct()
            .filter(name -> moduleWith(name) != null)
            .toList());
  }

  /** Returns an iterator over a loader's providers. The boot loader has all of the JDK's. */
  private static void providers(Call call) {
    long lookup = referenceIn(call.raw, call.objectAt(0), "this$0");
    String service = MemberNatives.classIn(call.raw, lookup, "service").name();
    List<Map.Entry<String, String>> providers = new ArrayList<>();
    for (Module module : call.nullableAt(1) == RawAccess.NULL ? jdkModules() : List.<Module>of()) {
      for (ModuleDescriptor.Provides provides : module.getDescriptor().provides()) {
        if (provides.service().equals(service)) {
          provides.providers().forEach(name -> providers.add(Map.entry(module.getName(), name)));
        }
      }
    }
    GuestArrays.push(
        call,
        PROVIDER,
        providers,
        provider ->
            NewObject.push(call, PROVIDER)
                .reference("module", () -> push(call, provider.getKey()))
                .text("providerName", provider.getValue()));
    call.invoke(
        call.machine.method("java.util.Arrays.asList", "([Ljava/lang/Object;)Ljava/util/List;"),
        listed ->
            call.invokeVirtual(
                call.machine.method("java.util.List.iterator", "()Ljava/util/Iterator;"),
                Native.NOTHING,
                null));
  }
}
