package io.jvmmemory.behaviour;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.collector.WriteBarrier;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** Stands between a runtime and a built-in collector, and has a chosen call between them throw. */
final class Saboteur {
  private static final Set<Class<?>> WATCHED =
      Set.of(Collector.class, CollectorContext.class, WriteBarrier.class, IntConsumer.class);

  final RuntimeException failure = new ArithmeticException("sabotage");

  /** The names of the methods that have been called. */
  final Set<String> calls = ConcurrentHashMap.newKeySet();

  private volatile Predicate<String> fails = name -> false;

  CollectorFactory around(String collector) {
    return watch(
        CollectorFactory.class, Jvm.builder().collector(collector).configuration().collector());
  }

  /** From now on, each call of a method whose name passes the test throws. */
  void failIf(Predicate<String> test) {
    fails = test;
  }

  private <T> T watch(Class<T> type, Object target) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> call(target, method, arguments)));
  }

  private Object call(Object target, Method method, Object[] arguments) throws Throwable {
    calls.add(method.getName());
    if (fails.test(method.getName())) {
      throw failure;
    }
    for (int i = 0; i < method.getParameterCount(); i++) {
      arguments[i] = watchIfWanted(method.getParameterTypes()[i], arguments[i]);
    }
    try {
      Object result = method.invoke(target, arguments);
      if (target instanceof Collector && result instanceof List<?> spaces) {
        return spaces.stream().map(space -> watch(Space.class, space)).toList();
      }
      return watchIfWanted(method.getReturnType(), result);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private Object watchIfWanted(Class<?> type, Object value) {
    return WATCHED.contains(type) ? watch(type, value) : value;
  }
}
