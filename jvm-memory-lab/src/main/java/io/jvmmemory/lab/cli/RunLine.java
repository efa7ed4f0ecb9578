package io.jvmmemory.lab.cli;

import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.interpreter.Program;
import java.io.IOException;
import java.io.Reader;
import java.io.StreamTokenizer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The words of {@code jvm-memory run}, read by the grammar of {@code java}: options, then what to
 * run, then the program's own arguments, whatever those look like.
 */
final class RunLine {
  final GuestFlags guestFlags = new GuestFlags();
  final List<String> runtimeFlags = new ArrayList<>();
  final List<Path> collectorPath = new ArrayList<>();
  @Nullable String collector;
  @Nullable Path report;
  long seed;
  long maxSteps = Long.MAX_VALUE;
  boolean help;

  private final Deque<String> words;
  private String classPath = defaultClassPath();
  private @Nullable String sourceRelease;
  private boolean jar;
  private @Nullable String target;

  RunLine(List<String> line) {
    words = new ArrayDeque<>(line);
    while (target == null && !help && !words.isEmpty()) {

      read(words.remove());
    }
  }

  static String defaultClassPath() {
    return Objects.requireNonNullElse(System.getenv("CLASSPATH"), ".");
  }

  /** Compiles or opens the program. */
  Program program() {
    if (target == null) {
      throw new UsageException(
          "name a source file, a main class or a jar; see 'jvm-memory run --help'");
    }
    if (jar) {
      return Program.ofJar(Path.of(target));
    }
    if (sourceRelease == null && !isSourceFile(target)) {
      return Program.ofClassPath(classPath, target);
    }
    List<String> options = sourceRelease == null ? List.of() : List.of("--release", sourceRelease);
    return Program.ofSource(Path.of(target), classPath, options);
  }

  /**
   * A name such as {@code a.java} that is no file may still be a class of the package {@code a}.
   */
  private boolean isSourceFile(String name) {
    if (!name.endsWith(".java")) {
      return false;
    }
    if (Files.exists(Path.of(name))) {
      return true;
    }
    try {
      if (classesOn(classPath).find(name.replace('/', '.')).isPresent()) {
        return false;
      }
    } catch (IOException e) {
      throw new UsageException("cannot read the class " + name + ": " + e.getMessage());
    }
    throw new UsageException(name + ": no such file");
  }

  /** Returns the classes of a class path, passing over missing entries as {@code java} does. */
  static ClassSource classesOn(String classPath) {
    return ClassSource.firstOf(List.copyOf(ClassSource.classPathEntries(classPath).values()));
  }

  /** Returns what is run, and its arguments. */
  String title() {
    return (target + " " + String.join(" ", words)).strip();
  }

  List<String> programArguments() {
    return List.copyOf(words);
  }

  /** Returns whether {@code --report} stands among the program's arguments, and only there. */
  boolean hasMisplacedReport() {
    return report == null && words.stream().anyMatch(word -> word.matches("--report(=.*)?"));
  }

  /** Returns those of the program's arguments that were more likely meant for the runtime. */
  List<String> misplacedFlags() {
    return words.stream()
        .filter(word -> word.matches("-X(m[xsn]|ss|log|X:).*|--gc(=.*)?"))
        .distinct()
        .toList();
  }

  private void read(String word) {
    String option = word.startsWith("--") ? word.split("=", 2)[0] : word;
    switch (option) {
      case "-h", "-help", "--help", "-?" -> help = true;
      case "-cp", "-classpath", "--class-path" -> classPath = valueOf(option, word);
      case "-jar" -> jar = true;
      case "--source" -> sourceRelease = valueOf(option, word);
      case "--gc" -> collector = valueOf(option, word);
      case "--collector-path" -> collectorPath.add(Path.of(valueOf(option, word)));
      case "--report" -> report = Path.of(valueOf(option, word));
      case "--seed" -> seed = numberOf(option, word, Long.MIN_VALUE);
      case "--max-steps" -> maxSteps = numberOf(option, word, 0);
      case "--" -> target = words.poll();
      case "-m", "--module" -> throw new UsageException("modules are not supported: use -cp");
      default -> readOther(word);
    }
  }

  private void readOther(String word) {
    if (word.startsWith("@")) {
      wordsOf(Path.of(word.substring(1))).descendingIterator().forEachRemaining(words::push);
    } else if (!word.startsWith("-") && !Arguments.isFlags(word.strip())) {
      target = word;
    } else if (Arguments.takesNextWord(word)) {
      runtimeFlags.add(word + "=" + valueOf(word, word));
    } else if (!guestFlags.take(word)) {
      runtimeFlags.add(word);
    }
  }

  private String valueOf(String option, String word) {
    if (word.length() > option.length()) {
      return word.substring(option.length() + 1);
    }
    if (words.isEmpty()) {
      throw new UsageException(option + " needs a value");
    }
    return words.remove();
  }

  private long numberOf(String option, String word, long least) {
    String value = valueOf(option, word);
    try {
      long number = Long.parseLong(value.replace("_", ""));
      if (number < least) {
        throw new UsageException(option + " must be at least " + least + ", not " + value);
      }
      return number;
    } catch (NumberFormatException e) {
      throw new UsageException(option + " needs a whole number, not '" + value + "'");
    }
  }

  /** Reads an argument file, with its quotes and comments. */
  private static Deque<String> wordsOf(Path file) {
    Deque<String> found = new ArrayDeque<>();
    try (Reader text = Files.newBufferedReader(file)) {
      StreamTokenizer tokens = new StreamTokenizer(text);
      tokens.resetSyntax();
      tokens.wordChars('!', Character.MAX_VALUE);
      tokens.whitespaceChars(0, ' ');
      tokens.commentChar('#');
      tokens.quoteChar('"');
      tokens.quoteChar('\'');
      boolean valueFollows = false;
      while (tokens.nextToken() != StreamTokenizer.TT_EOF) {
        boolean quoted = tokens.ttype != StreamTokenizer.TT_WORD;
        if (!(quoted && valueFollows) && tokens.sval.startsWith("@")) {
          throw new UsageException("@" + file + " names another argument file: " + tokens.sval);
        }
        // In -Dname="a b" the quotes continue the word.
        found.add(quoted && valueFollows ? found.removeLast() + tokens.sval : tokens.sval);
        valueFollows = !quoted && tokens.sval.endsWith("=");
      }
      return found;
    } catch (IOException e) {
      throw new UsageException("cannot read the argument file " + file);
    }
  }
}
