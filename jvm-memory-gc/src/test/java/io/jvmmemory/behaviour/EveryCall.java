package io.jvmmemory.behaviour;

import static java.util.Map.entry;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.ObjectListener;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.ReferenceKind;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Holds one of each thing that a runtime hands out, to call all their methods later. */
final class EveryCall {
  /** These let go of something, or only tell what no collection changes. */
  private static final Set<String> HARMLESS =
      Set.of(
          """
          Jvm.close Jvm.codeCache Jvm.configuration Jvm.directMemory Jvm.heap Jvm.memoryBeans
          Jvm.metadata Jvm.methodArea Heap.removeListener Heap.removeObjectListener
          MethodArea.bootLoader
          JvmThread.close JvmThread.initialization JvmThread.name JvmThread.raw JvmThread.stack
          HandleScope.close HandleScope.references Handle.atomics Handle.release GlobalHandle.close
          RawAccess.atomics ThreadStack.depth ThreadStack.nativeBytes ThreadStack.top
          ThreadStack.usedBytes Frame.constantPool Frame.method
          HeapObject.address HeapObject.sizeBytes HeapObject.type
          DirectMemory.bufferCount DirectMemory.maxBytes DirectMemory.nativeBytes
          DirectMemory.usedBytes"""
              .split("\\s+"));

  private final List<Object> targets;
  private final Map<Class<?>, Object> arguments;
  private final JvmClass arrayClass;

  /** Leaves a frame on the stack of the fixture's thread. */
  EveryCall(RuntimeFixture fixture, Path directory) {
    Jvm jvm = fixture.jvm;
    JvmMethod method = fixture.method("()V", 4, 4);
    JvmClassLoader boot = jvm.methodArea().bootLoader();
    Handle handle = fixture.newNode(1);
    GlobalHandle global = handle.newGlobal();
    HeapObject view = fixture.heap.inspect(handle);
    Frame frame = fixture.stack.push(method);
    arrayClass = fixture.node.arrayClass();
    targets =
        List.of(
            jvm,
            fixture.heap,
            jvm.methodArea(),
            jvm.metadata(),
            jvm.directMemory(),
            fixture.main,
            fixture.main.initialization(),
            fixture.raw,
            fixture.raw.atomics(),
            fixture.stack,
            fixture.stack.top(),
            frame,
            fixture.scope,
            fixture.scope.references(),
            view,
            handle.atomics(),
            handle,
            global);
    arguments =
        Map.ofEntries(
            entry(int.class, 1),
            entry(long.class, handle.raw()),
            entry(float.class, 1f),
            entry(double.class, 1d),
            entry(String.class, "Node"),
            entry(Path.class, directory.resolve("heap.hprof")),
            entry(Consumer.class, (Consumer<Object>) object -> {}),
            entry(Handle.class, handle),
            entry(GlobalHandle.class, global),
            entry(HeapObject.class, view),
            entry(JvmThread.class, fixture.main),
            entry(JvmClass.class, fixture.node),
            entry(JvmField.class, fixture.value),
            entry(JvmMethod.class, method),
            entry(JvmClassLoader.class, boot),
            entry(ClassDefinition.class, ClassDefinition.named("Late")),
            entry(ClassSource.class, (ClassSource) name -> Optional.empty()),
            entry(ReferenceKind.class, ReferenceKind.WEAK),
            entry(CollectionListener.class, (CollectionListener) event -> {}),
            entry(ObjectListener.class, new ObjectListener() {}));
  }

  /** Makes every call that is not harmless, and describes those that threw nothing of this sort. */
  Set<String> notRefused(Predicate<Throwable> isRefusal) {
    Set<String> found = new TreeSet<>();
    for (Object target : targets) {
      for (Method method : publicInterfaceOf(target.getClass()).getMethods()) {
        String name = method.getDeclaringClass().getSimpleName() + "." + method.getName();
        if (!Modifier.isStatic(method.getModifiers()) && !HARMLESS.contains(name)) {
          try {
            method.invoke(target, argumentsOf(method));
            found.add(name + " returned");
          } catch (InvocationTargetException e) {
            if (!isRefusal.test(e.getCause())) {
              found.add(name + " threw " + e.getCause());
            }
          } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
          }
        }
      }
    }
    return found;
  }

  private Object[] argumentsOf(Method method) {
    boolean wantsArray = method.getName().equals("allocateArray");
    return Arrays.stream(method.getParameterTypes())
        .map(type -> wantsArray && type == JvmClass.class ? arrayClass : arguments.get(type))
        .toArray();
  }

  private static Class<?> publicInterfaceOf(Class<?> type) {
    for (Class<?> candidate : type.getInterfaces()) {
      if (!candidate.getPackageName().startsWith("io.jvmmemory.impl")) {
        return candidate;
      }
      if (candidate.getInterfaces().length > 0) {
        return publicInterfaceOf(candidate);
      }
    }
    return publicInterfaceOf(type.getSuperclass());
  }
}
