package io.jvmmemory.interpreter.vm;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.code.Code;
import io.jvmmemory.interpreter.code.Instruction;
import io.jvmmemory.interpreter.code.PureMethods;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.metadata.CodeCache;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives each method its code, from its bytecode or from a library, and keeps it in the code cache.
 */
public final class Methods implements PureMethods {
  private final CodeCache cache;
  private final JvmClassLoader boot;
  private final List<Library> libraries = new ArrayList<>();
  private @Nullable Consumer<Code> observer;

  Methods(Jvm jvm) {
    cache = jvm.codeCache();
    boot = jvm.methodArea().bootLoader();
  }

  /** Adds a library, which is asked after those that are there. */
  public void add(Library library) {
    libraries.add(library);
  }

  /** Shows {@code newObserver} the code of each method from now on, before that first runs. */
  public void observe(Consumer<Code> newObserver) {
    observer = newObserver;
  }

  Code codeOf(JvmMethod method) {
    return cache.find(method) instanceof Code code ? code : create(method);
  }

  @Override
  public @Nullable DoubleUnaryOperator functionOf(JvmMethod method) {
    return method.descriptor().equals("(D)D")
            && method.owner().loader() == boot
            && find(method) instanceof PureNative pure
        ? pure.function()
        : null;
  }

  private Code create(JvmMethod method) {
    Native body = method.isNative() || method.owner().loader() == boot ? find(method) : null;
    Code code;
    if (method.isNative()) {
      code =
          new Code(
              method, guarded(method, new NativeStep(body != null ? body : missing(method))), this);
    } else if (body != null) {
      code =
          install(
              method.owner().newNativeStub(method.name(), method.descriptor(), method.isStatic()),
              body);
    } else {
      code = new Code(method, guarded(method, null), this);
    }
    cache.install(method, code, code.bytes());
    if (observer != null) {
      observer.accept(code);
    }
    return code;
  }

  /** Makes {@code body} the code of a native stub. */
  Code install(JvmMethod stub, Native body) {
    Code code = new Code(stub, new NativeStep(body), this);
    cache.install(stub, code, code.bytes());
    return code;
  }

  private static @Nullable Instruction guarded(JvmMethod method, @Nullable Instruction body) {
    return Modifier.isSynchronized(method.modifiers()) ? new SynchronizedEntry(method, body) : body;
  }

  private @Nullable Native find(JvmMethod method) {
    String name = method.owner().name() + "." + method.name();
    for (Library library : libraries) {
      Native body = library.find(name, method);
      if (body != null) {
        return body;
      }
    }
    return null;
  }

  Native findPolymorphic(JvmMethod method, String descriptor) {
    for (Library library : libraries) {
      Native body = library.findPolymorphic(method, descriptor);
      if (body != null) {
        return body;
      }
    }
    return missing(method);
  }

  private static Native missing(JvmMethod method) {
    return call -> {
      throw new UnsupportedFeatureException("native method " + method);
    };
  }
}
