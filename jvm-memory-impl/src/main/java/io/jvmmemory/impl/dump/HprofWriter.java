package io.jvmmemory.impl.dump;

import static io.jvmmemory.impl.dump.HprofOutput.ID_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.classes.Mirrors;
import io.jvmmemory.impl.classes.RuntimeLoader;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.tracing.ReachedLoaders;
import io.jvmmemory.internal.AtomicFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;

/**
 * Writes one dump, in HotSpot's order of records, which some readers rely on. Classes, threads and
 * roots are gathered first, since all names come before them. Objects go straight to the file.
 */
public final class HprofWriter {
  private static final int NAME = 0x01;
  private static final int ROOT_JNI_GLOBAL = 0x01;
  private static final int ROOT_STICKY_CLASS = 0x05;
  private static final int ROOT_UNKNOWN = 0xff;

  private record GlobalRoot(int tag, long id) {}

  private final HeapCore core;
  private final Ids ids;
  private final DumpedClasses classes;
  private final StandIns standIns;
  private final DumpedThreads threads;
  private final List<GlobalRoot> roots = new ArrayList<>();
  private final Map<RuntimeLoader, Long> loaderIds = new HashMap<>();

  /**
   * Writes or replaces {@code file}, and returns its size. Only its owner can read it, as with
   * HotSpot's dumps. The world is stopped.
   */
  public static long dump(HeapCore core, Path file) throws IOException {
    return AtomicFile.writePrivate(file, out -> new HprofWriter(core).write(out));
  }

  private HprofWriter(HeapCore core) {
    this.core = core;
    ids = new Ids(core.memory());
    classes = new DumpedClasses(core, ids);
    standIns = new StandIns(ids, classes);
    threads = new DumpedThreads(core, ids, classes, standIns);
    ReachedLoaders held =
        core.liveness().describeRoots((kind, description, object) -> addRoot(kind, object));
    Map<RuntimeLoader, List<ClassRecord>> defined = new HashMap<>();
    for (JvmClass type : core.methodArea().classes()) {
      defined
          .computeIfAbsent(core.classes().own(type).loader(), loader -> new ArrayList<>())
          .add(classes.of(type));
    }
    for (RuntimeLoader loader : core.methodArea().runtimeLoaders()) {
      addLoader(loader, defined.getOrDefault(loader, List.of()), held.contains(loader));
    }
    classes.all().stream()
        .filter(type -> type.loaderId == 0)
        .forEach(type -> roots.add(new GlobalRoot(ROOT_STICKY_CLASS, type.id)));
  }

  private void addRoot(Root.Kind kind, int object) {
    switch (kind) {
      case FRAME, HANDLE -> {} // These go with their threads.
      case GLOBAL_HANDLE, PIN -> roots.add(new GlobalRoot(ROOT_JNI_GLOBAL, Ids.of(object)));
      case CLASS, FINALIZER, PENDING_REFERENCE -> {
        if (kind != Root.Kind.CLASS || !classes.isMirror(object)) {
          roots.add(new GlobalRoot(ROOT_UNKNOWN, Ids.of(object)));
        }
      }
    }
  }

  private void addLoader(RuntimeLoader loader, List<ClassRecord> defined, boolean held) {
    if (loader.isBoot() || defined.isEmpty()) {
      return;
    }
    long id = loaderId(loader);
    defined.forEach(type -> type.loaderId = id);
    if (held) {
      defined.forEach(type -> roots.add(new GlobalRoot(ROOT_STICKY_CLASS, type.id)));
      return;
    }
    // A reader knows that a loader and its classes keep each other, but not what else they keep.
    List<Long> kept = new ArrayList<>();
    loader.roots().forEach(object -> kept.add(Ids.of(object)));
    RuntimeLoader parent = loader.parentLoader();
    if (parent != null && !parent.isBoot()) {
      kept.add(loaderId(parent));
    }
    defined
        .get(0)
        .addStatic(ids.ofName("<resolved_references>"), ValueType.REFERENCE, standIns.array(kept));
  }

  private long loaderId(RuntimeLoader loader) {
    int object = Mirrors.existingObject(loader);
    return object != 0
        ? Ids.of(object)
        : loaderIds.computeIfAbsent(loader, unused -> standIns.loader(loader.name()));
  }

  private void write(OutputStream stream) throws IOException {
    HprofOutput out = new HprofOutput(stream);
    for (Map.Entry<String, Long> name : ids.names().entrySet()) {
      byte[] text = name.getKey().getBytes(UTF_8);
      out.record(NAME, (long) ID_BYTES + text.length).id(name.getValue()).bytes(text);
    }
    for (ClassRecord type : classes.all()) {
      type.writeName(out);
    }
    threads.writeTraces(out);
    for (ClassRecord type : classes.all()) {
      type.write(out);
    }
    for (PrimitiveIterator.OfInt all = new ReachableObjects(core).inAddressOrder();
        all.hasNext(); ) {
      int object = all.nextInt();
      if (!classes.isMirror(object)) {
        ObjectRecords.write(out, core, classes, object);
      }
    }
    standIns.write(out);
    threads.writeRoots(out);
    for (GlobalRoot root : roots) {
      if (root.tag() == ROOT_JNI_GLOBAL) {
        out.heapRecord(root.tag(), 2 * ID_BYTES).id(root.id()).id(ids.fresh());
      } else {
        out.heapRecord(root.tag(), ID_BYTES).id(root.id());
      }
    }
    out.finish();
  }
}
