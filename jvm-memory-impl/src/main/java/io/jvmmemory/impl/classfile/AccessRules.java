package io.jvmmemory.impl.classfile;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.reflect.Modifier.ABSTRACT;
import static java.lang.reflect.Modifier.FINAL;
import static java.lang.reflect.Modifier.INTERFACE;
import static java.lang.reflect.Modifier.NATIVE;
import static java.lang.reflect.Modifier.PRIVATE;
import static java.lang.reflect.Modifier.PROTECTED;
import static java.lang.reflect.Modifier.PUBLIC;
import static java.lang.reflect.Modifier.STATIC;
import static java.lang.reflect.Modifier.STRICT;
import static java.lang.reflect.Modifier.SYNCHRONIZED;
import static java.lang.reflect.Modifier.TRANSIENT;
import static java.lang.reflect.Modifier.VOLATILE;

import java.lang.reflect.Modifier;

/**
 * The legal access flags of one class file (JVMS 4.1, 4.5 and 4.6), with HotSpot's leniency to old
 * versions. Each check returns the flags that count, or throws {@link IllegalArgumentException}.
 */
final class AccessRules {
  private static final int SUPER = 0x20;
  private static final int BRIDGE = 0x40;
  private static final int VARARGS = 0x80;
  private static final int SYNTHETIC = 0x1000;
  private static final int ANNOTATION = 0x2000;
  private static final int ENUM = 0x4000;
  private static final int VISIBILITY = PUBLIC | PROTECTED | PRIVATE;

  private final int release;
  private final boolean isInterface;

  /** Takes the Java release of the file, such as 17. */
  AccessRules(int release, int classFlags) {
    this.release = release;
    isInterface = any(classFlags, INTERFACE);
  }

  int ofClass(int declared) {
    int flags = isInterface && release < 6 ? declared | ABSTRACT : declared;
    boolean legal =
        !all(flags, ABSTRACT | FINAL)
            && (!isInterface || any(flags, ABSTRACT))
            && (release < 5 || !any(flags, isInterface ? SUPER | ENUM : ANNOTATION));
    check(legal, "the class", flags);
    return flags & (PUBLIC | FINAL | INTERFACE | ABSTRACT | SYNTHETIC | ANNOTATION | ENUM);
  }

  int ofField(String name, int flags) {
    boolean legal =
        hasOneVisibility(flags)
            && !all(flags, FINAL | VOLATILE)
            && (!isInterface
                || (all(flags, PUBLIC | STATIC | FINAL)
                    && !any(flags, TRANSIENT | since(5, ENUM))));
    check(legal, name, flags);
    return flags & (Modifier.fieldModifiers() | SYNTHETIC | ENUM);
  }

  int ofMethod(String name, int flags) {
    if (name.equals("<clinit>")) {
      check(release < 7 || any(flags, STATIC), name, flags);
      return STATIC;
    }
    int forbidden = 0;
    if (any(flags, ABSTRACT)) {
      forbidden |=
          FINAL | NATIVE | PRIVATE | STATIC | since(5, SYNCHRONIZED | (release < 17 ? STRICT : 0));
    }
    if (name.equals("<init>")) {
      checkArgument(!isInterface, "an interface has a constructor");
      forbidden |= STATIC | FINAL | SYNCHRONIZED | NATIVE | ABSTRACT | since(5, BRIDGE);
    }
    if (isInterface) {
      check(
          release < 8 ? all(flags, PUBLIC | ABSTRACT) : any(flags, PUBLIC | PRIVATE), name, flags);
      forbidden |= FINAL | NATIVE | since(5, PROTECTED | SYNCHRONIZED);
    }
    check(hasOneVisibility(flags) && !any(flags, forbidden), name, flags);
    return flags & (Modifier.methodModifiers() | BRIDGE | VARARGS | SYNTHETIC);
  }

  private int since(int firstRelease, int flags) {
    return release >= firstRelease ? flags : 0;
  }

  private static void check(boolean legal, String what, int flags) {
    if (!legal) {
      throw new IllegalArgumentException(
          what + " has the illegal modifiers 0x" + Integer.toHexString(flags));
    }
  }

  private static boolean hasOneVisibility(int flags) {
    return Integer.bitCount(flags & VISIBILITY) <= 1;
  }

  private static boolean any(int flags, int mask) {
    return (flags & mask) != 0;
  }

  private static boolean all(int flags, int mask) {
    return (flags & mask) == mask;
  }
}
