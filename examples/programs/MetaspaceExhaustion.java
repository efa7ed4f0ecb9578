// Classes take Metaspace for as long as their loader is reachable.
//
//   ./jvm-memory run -XX:MaxMetaspaceSize=8m examples/programs/MetaspaceExhaustion.java
//
// Prints:
//   java.lang.OutOfMemoryError: Metaspace
//   with the loaders dropped there is room for Empty
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

public class MetaspaceExhaustion extends ClassLoader {
  public static void main(String[] args) throws IOException {
    byte[] classFile = emptyClass();
    List<Class<?>> kept = new ArrayList<>();
    try {
      while (true) {
        kept.add(defineInNewLoader(classFile));
      }
    } catch (OutOfMemoryError e) {
      kept.clear();
      System.out.println(e);
    }
    String name = defineInNewLoader(classFile).getName();
    System.out.println("with the loaders dropped there is room for " + name);
  }

  static Class<?> defineInNewLoader(byte[] classFile) {
    return new MetaspaceExhaustion().defineClass("Empty", classFile, 0, classFile.length);
  }

  /** Returns the class file of a class without members (JVMS 4.1). */
  static byte[] emptyClass() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(0xCAFEBABE);
    out.writeInt(52); // the version
    out.writeShort(5); // constants 1 to 4: two names, each followed by its class
    int nameIndex = 1;
    for (String name : List.of("Empty", "java/lang/Object")) {
      out.writeByte(1);
      out.writeUTF(name);
      out.writeByte(7);
      out.writeShort(nameIndex);
      nameIndex += 2;
    }
    out.writeShort(0x21); // public
    out.writeShort(2); // this class
    out.writeShort(4); // its superclass
    out.writeLong(0); // no interfaces, fields, methods or attributes
    return bytes.toByteArray();
  }
}
