package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.interpreter.verify.Verdict;
import io.jvmmemory.interpreter.verify.Verifier;
import java.util.Optional;

/** Verifies each class once, before it is linked. The JDK's own and generated ones are trusted. */
public final class Verification {
  private final Loaders loaders;
  private final PerClass<Verdict> verdicts = new PerClass<>(this::judge);
  private boolean complete = true;

  Verification(Loaders loaders) {
    this.loaders = loaders;
  }

  /**
   * Verifies a class after its supertypes. This may load other classes, and is then a safepoint.
   *
   * @throws LinkageException each time, if one of them is not verifiable
   */
  public void check(JvmClass type) {
    if (type.loader() != loaders.boot && type.classFile().isPresent()) {
      String error = verdicts.get(type).error();
      if (error != null) {
        throw new LinkageException(VerifyError.class, error);
      }
    }
  }

  /** The model's stacks let any object be thrown. */
  void checkThrown(JvmClass type) {
    if (!complete && !type.isSubtypeOf(loaders.boot.load(Throwable.class.getName()))) {
      throw new LinkageException(VerifyError.class, "A " + type + " cannot be thrown");
    }
  }

  /** Returns whether no code may run that verification has left to the checks at run time. */
  boolean isComplete() {
    return complete;
  }

  private Verdict judge(JvmClass type) {
    type.superclass().ifPresent(this::check);
    type.interfaces().forEach(this::check);
    if (type.isHidden()) {
      return new Verdict(null, true);
    }
    Verdict verdict = Verifier.verify(type, name -> find(type.loader(), name));
    complete &= verdict.complete();
    return verdict;
  }

  /** A loader of the guest's own is not asked, since no guest code can run here. */
  private Optional<JvmClass> find(JvmClassLoader loader, String name) {
    try {
      if (loader == loaders.application) {
        return Optional.of(loader.load(name));
      }
      return name.startsWith("java.")
          ? Optional.of(loaders.boot.load(name))
          : loader.findLoaded(name);
    } catch (LinkageException e) {
      return Optional.empty();
    }
  }
}
