package io.jvmmemory.interpreter.jdk;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The guest's system properties. They describe the host's JDK, but not its locale. */
final class SystemProperties {
  private static final List<String> FROM_HOST =
      List.of(
          "file.separator",
          "java.class.version",
          "java.home",
          "java.io.tmpdir",
          "java.runtime.name",
          "java.runtime.version",
          "java.specification.name",
          "java.specification.vendor",
          "java.specification.version",
          "java.vendor",
          "java.version",
          "java.vm.specification.version",
          "java.vm.version",
          "line.separator",
          "os.arch",
          "os.name",
          "os.version",
          "path.separator",
          "user.dir",
          "user.home",
          "user.name");

  private static final List<String> ENCODINGS =
      List.of(
          "file.encoding",
          "native.encoding",
          "stderr.encoding",
          "stdin.encoding",
          "stdout.encoding",
          "sun.jnu.encoding");

  private SystemProperties() {}

  /** Returns names and values in turn. Those that the user gives win. */
  static List<String> pairs(Map<String, String> given) {
    Map<String, String> all = new TreeMap<>();
    for (String name : FROM_HOST) {
      all.put(name, System.getProperty(name, ""));
    }
    for (String name : ENCODINGS) {
      all.put(name, "UTF-8");
    }
    all.put("java.vm.name", "jvm-memory");
    all.put("user.language", "en");
    all.put("user.timezone", "UTC");
    all.putAll(given);
    List<String> pairs = new ArrayList<>();
    for (Map.Entry<String, String> property : all.entrySet()) {
      pairs.add(property.getKey());
      pairs.add(property.getValue());
    }
    return pairs;
  }
}
