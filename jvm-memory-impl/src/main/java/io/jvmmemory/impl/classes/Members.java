package io.jvmmemory.impl.classes;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields or the methods of a class, by name and then by descriptor. */
final class Members<T> {
  /** Most names have one member, and an immutable map of one is a fifth the size of any other. */
  private final Map<String, Map<String, T>> byName = new HashMap<>(2);

  /** Returns whether there was no member with this name and descriptor. */
  boolean add(String name, String descriptor, T member) {
    Map<String, T> namesakes = byName.putIfAbsent(name, Map.of(descriptor, member));
    if (namesakes == null) {
      return true;
    }
    if (namesakes.size() == 1) {
      namesakes = new HashMap<>(namesakes);
      byName.put(name, namesakes);
    }
    return namesakes.putIfAbsent(descriptor, member) == null;
  }

  @Nullable T find(String name, String descriptor) {
    Map<String, T> namesakes = byName.get(name);
    return namesakes == null ? null : namesakes.get(descriptor);
  }

  Collection<T> named(String name) {
    return byName.getOrDefault(name, Map.of()).values();
  }
}
