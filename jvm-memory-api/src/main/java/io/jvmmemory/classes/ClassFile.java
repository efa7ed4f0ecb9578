package io.jvmmemory.classes;

import java.util.List;
import java.util.Optional;

/** What a class keeps of its class file (JVMS chapter 4), besides its supertypes and members. */
public interface ClassFile {
  /**
   * An entry of the {@code BootstrapMethods} attribute.
   *
   * @param methodHandleIndex the index of the {@link Constant.MethodHandle} to invoke
   * @param argumentIndices the indices of its static arguments
   */
  record BootstrapMethod(int methodHandleIndex, List<Integer> argumentIndices) {}

  /** Returns the major version, which is 61 for Java 17. */
  int majorVersion();

  /** Returns the minor version. */
  int minorVersion();

  /** Returns the name of the source file, if it was recorded. */
  Optional<String> sourceFile();

  /** Returns the constant pool, by the indices that the bytecode uses. */
  List<Constant> constantPool();

  /** Returns the bootstrap methods that dynamic constants and call sites refer to. */
  List<BootstrapMethod> bootstrapMethods();

  /** Returns the name of the nest host that the class claims; see {@link JvmClass#nestHost}. */
  Optional<String> nestHost();

  /** Returns the names of the classes that may claim this one as their nest host. */
  List<String> nestMembers();

  /** Returns the names of the only direct subtypes allowed, if the class is sealed. */
  Optional<List<String>> permittedSubclasses();

  /** Returns a copy of the file, for the attributes that the model has no use for. */
  byte[] bytes();
}
