package io.jvmmemory.impl.classfile;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.Constant;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** The attributes of a class file, free of the library that read them. */
public record ParsedClassFile(
    int majorVersion,
    int minorVersion,
    Optional<String> sourceFile,
    List<Constant> constantPool,
    List<ClassFile.BootstrapMethod> bootstrapMethods,
    Optional<String> nestHost,
    List<String> nestMembers,
    Optional<List<String>> permittedSubclasses,
    ByteBuffer content)
    implements ClassFile {
  @Override
  public byte[] bytes() {
    byte[] copy = new byte[content.capacity()];
    content.get(0, copy);
    return copy;
  }

  @Override
  public String toString() {
    return "class file of version " + majorVersion + "." + minorVersion;
  }
}
