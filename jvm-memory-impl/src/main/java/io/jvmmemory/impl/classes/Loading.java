package io.jvmmemory.impl.classes;

import com.google.common.collect.Lists;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.classfile.ClassDescription;
import io.jvmmemory.impl.classfile.ClassFileParser;
import io.jvmmemory.impl.classfile.Descriptors;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Loads a class after the supertypes that it lacks (JVMS 5.3), with a stack of its own instead of
 * the host's. A supertype that loads stays loaded, whatever becomes of its subtypes. The caller has
 * the runtime's lock.
 */
final class Loading {
  private final Deque<Derivation> unfinished = new ArrayDeque<>();

  private Loading() {}

  /** Returns the class of a derivation, which its loader has then defined. */
  static InstanceClass complete(Derivation derivation) {
    Loading loading = new Loading();
    try {
      return loading.run(derivation);
    } finally {
      loading.unfinished.forEach(Derivation::end);
    }
  }

  /** Asks each ancestor of {@code initiator}, from the boot loader down, for a class. */
  static Derivation locate(RuntimeLoader initiator, String name) {
    if (Descriptors.isClassName(name)) {
      for (RuntimeLoader loader : Lists.reverse(initiator.selfAndAncestors())) {
        if (loader.beingDerived.contains(name)) {
          throw new LinkageException(ClassCircularityError.class, name);
        }
        ClassDescription description = find(loader, name);
        if (description != null) {
          return new Derivation(loader, description, null);
        }
      }
    }
    throw new LinkageException(NoClassDefFoundError.class, name);
  }

  private static @Nullable ClassDescription find(RuntimeLoader loader, String name) {
    byte[] bytes = read(loader, name);
    if (bytes == null) {
      ClassDefinition synthetic = loader.isBoot() ? BootClasses.find(name) : null;
      return synthetic == null ? null : ClassDescription.of(synthetic);
    }
    ClassDescription description =
        ClassFileParser.parse(bytes, "The class file of " + name, loader.isBoot());
    if (!description.name().equals(name)) {
      throw new LinkageException(
          NoClassDefFoundError.class, name + " (wrong name: " + description.name() + ")");
    }
    return description;
  }

  private static byte @Nullable [] read(RuntimeLoader loader, String name) {
    ClassSource source = loader.source();
    try {
      return source == null ? null : source.find(name).orElse(null);
    } catch (IOException e) {
      LinkageException failure =
          new LinkageException(NoClassDefFoundError.class, name + " (unreadable: " + e + ")");
      failure.initCause(e);
      throw failure;
    }
  }

  private InstanceClass run(Derivation first) {
    begin(first);
    while (true) {
      Derivation top = unfinished.element();
      String missing = top.missingSupertype();
      if (missing != null) {
        begin(locate(top.loader(), missing));
        continue;
      }
      InstanceClass type = top.derive();
      top.loader().add(type);
      unfinished.pop().end();
      if (unfinished.isEmpty()) {
        return type;
      }
    }
  }

  private void begin(Derivation derivation) {
    if (unfinished.size() > Supertypes.MAX_HEIGHT) {
      throw unfinished.getLast().tooDeep();
    }
    derivation.begin();
    unfinished.push(derivation);
  }
}
