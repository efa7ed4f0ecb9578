package io.jvmmemory.impl.classes;

/** What the runtime makes of a class's instances, beyond their fields. Subclasses inherit it. */
public enum Role {
  ORDINARY,
  MIRROR,
  LOADER,
  SOFT_REFERENCE,
  WEAK_REFERENCE,
  PHANTOM_REFERENCE,
  EPHEMERON;

  /** Returns the role that the boot class of this name starts. */
  static Role ofBootClass(String name) {
    return switch (name) {
      case BootClasses.CLASS -> MIRROR;
      case BootClasses.CLASS_LOADER -> LOADER;
      case BootClasses.SOFT_REFERENCE -> SOFT_REFERENCE;
      case BootClasses.WEAK_REFERENCE -> WEAK_REFERENCE;
      case BootClasses.PHANTOM_REFERENCE -> PHANTOM_REFERENCE;
      case BootClasses.EPHEMERON -> EPHEMERON;
      default -> ORDINARY;
    };
  }
}
