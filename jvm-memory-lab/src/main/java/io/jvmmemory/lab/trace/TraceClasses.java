package io.jvmmemory.lab.trace;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of a trace's classes, from its optional {@code .cls} file. */
final class TraceClasses {
  /** The class of an object whose line names none. */
  static final int NONE = -1;

  private static final Pattern ENTRY =
      Pattern.compile("C(\\d{1,10})(?:\\s+[I#]-?\\d+)*+\\s+(\\S.*)");

  private final Map<Long, String> names = new HashMap<>();
  private boolean hasArrays;

  private TraceClasses() {}

  static TraceClasses read(Path file) {
    TraceClasses classes = new TraceClasses();
    if (!Files.exists(file)) {
      return classes;
    }
    try (BufferedReader reader =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
      long line = 1;
      for (String text = reader.readLine(); text != null; text = reader.readLine(), line++) {
        if (!classes.add(text.replace("\uFEFF", "").strip())) {
          throw new TraceException(
              TraceException.Kind.INVALID, file, line, "expected a class, as in 'C1 I56 #2 name'");
        }
      }
    } catch (IOException e) {
      throw new TraceException(file, e);
    }
    return classes;
  }

  String name(int id) {
    return names.getOrDefault((long) id, id == NONE ? "(no class)" : "C" + id);
  }

  boolean isArray(int id) {
    return hasArrays && names.getOrDefault((long) id, "").startsWith("[");
  }

  /** Returns whether the line is well formed. */
  private boolean add(String line) {
    if (line.isEmpty() || line.startsWith("%")) {
      return true;
    }
    Matcher entry = ENTRY.matcher(line);
    if (!entry.matches()) {
      return false;
    }
    names.put(Long.valueOf(entry.group(1)), entry.group(2));
    hasArrays |= entry.group(2).startsWith("[");
    return true;
  }
}
