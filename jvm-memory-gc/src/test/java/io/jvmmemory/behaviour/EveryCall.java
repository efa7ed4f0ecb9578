package io.jvmmemory.behaviour;

import static java.util.Map.entry;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.ConstantSlot;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.ObjectListener;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.GlobalTable;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.ReferenceKind;
import io.jvmmemory.thread.References;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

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
          GlobalTable.close
          RawAccess.atomics ThreadStack.depth ThreadStack.nativeBytes ThreadStack.top
          ThreadStack.usedBytes Frame.constantPool Frame.method
          HeapObject.address HeapObject.sizeBytes HeapObject.type
          DirectMemory.bufferCount DirectMemory.maxBytes DirectMemory.nativeBytes
          DirectMemory.usedBytes"""
              .split("\\s+"));

  private static final Set<Class<?>> MOCKED =
      Set.of(
          Handle.class,
          GlobalHandle.class,
          HeapObject.class,
          JvmThread.class,
          JvmClass.class,
          JvmField.class,
          JvmMethod.class,
          JvmClassLoader.class,
          ConstantSlot.class);

  private final List<Object> targets;
  private final Map<Class<?>, Object> arguments;
  private final JvmClass arrayClass;
  private final References references;

  /** Leaves a frame on the stack of the fixture's thread. */
  EveryCall(RuntimeFixture fixture, Path directory) {
    Jvm jvm = fixture.jvm;
    JvmMethod method = fixture.method("()V", 4, 4);
    JvmClassLoader boot = jvm.methodArea().bootLoader();
    Handle handle = fixture.newNode(1);
    references = fixture.scope.references();
    GlobalHandle global = handle.newGlobal();
    GlobalTable table = fixture.main.openGlobalTable();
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
            table,
            global);
    arguments =
        Map.ofEntries(
            entry(int.class, 1),
            entry(long.class, handle.raw()),
            entry(float.class, 1f),
            entry(double.class, 1d),
            entry(String.class, "Node"),
            entry(Object.class, "code"),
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

  /**
   * Passes a mock for each parameter that only the runtime implements, one at a time.
   *
   * @return by call, the class of what it threw, or {@code void}
   */
  Map<String, Class<?>> withMocks(Object... moreTargets) throws IllegalAccessException {
    Map<String, Class<?>> outcomes = new TreeMap<>();
    for (Object target : Stream.concat(targets.stream(), Stream.of(moreTargets)).toList()) {
      for (Method method : publicInterfaceOf(target.getClass()).getMethods()) {
        Class<?>[] types = method.getParameterTypes();
        for (int i = 0; i < types.length; i++) {
          if (MOCKED.contains(types[i])) {
            Object[] given = argumentsOf(method);
            if (method.getName().equals("setValue")) {
              given[0] = references.newEphemeron((Handle) given[0], null, null);
            }
            given[i] = mock(types[i]);
            String call =
                "%s.%s %s at %s of %s"
                    .formatted(
                        method.getDeclaringClass().getSimpleName(),
                        method.getName(),
                        types[i].getSimpleName(),
                        i,
                        Arrays.toString(types));
            try {
              method.invoke(target, given);
              outcomes.put(call, void.class);
            } catch (InvocationTargetException e) {
              outcomes.put(call, e.getCause().getClass());
            }
          }
        }
      }
    }
    return outcomes;
  }

  /** Answers as a mock that nobody has set up does: with null, zero or false. */
  private static Object mock(Class<?> type) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> MethodHandles.zero(method.getReturnType()).invoke());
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
