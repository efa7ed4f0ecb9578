package io.jvmmemory.interpreter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.LocalVariable;
import io.jvmmemory.interpreter.error.LaunchException;
import io.jvmmemory.interpreter.jdk.MainClass;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Classes with a main class among them. A program holds nothing of a run, so it can run again.
 *
 * <p>A class path is as {@code java -cp} takes it: directories, jars and {@code dir/*}, of which
 * those that are missing or unreadable are passed over. What cannot be made a program throws {@link
 * LaunchException}.
 */
public final class Program {
  private static final String CLASS_PATH = "java.class.path";
  private static final int MAX_SOURCE_BYTES = 64 << 20;

  private final ClassSource classes;
  private final MainClass mainClass;
  private final Map<String, String> properties;
  private final String warnings;
  private final DebugInfo debugInfo;

  private Program(ClassSource classes, MainClass mainClass, Map<String, String> properties) {
    this(classes, mainClass, properties, "", new DebugInfo(Map.of(), constants -> Map.of()));
  }

  private Program(
      ClassSource classes,
      MainClass mainClass,
      Map<String, String> properties,
      String warnings,
      DebugInfo debugInfo) {
    this.debugInfo = debugInfo;
    this.classes = classes;
    this.mainClass = mainClass;
    this.properties = properties;
    this.warnings = warnings;
  }

  /** Returns what {@code java -cp classPath mainClass} runs. */
  public static Program ofClassPath(String classPath, String mainClass) {
    Map<Path, ClassSource> entries = ClassSource.classPathEntries(classPath);
    return new Program(
        ClassSource.firstOf(List.copyOf(entries.values())),
        new MainClass(mainClass.replace('/', '.'), false),
        Map.of(CLASS_PATH, withoutWildcards(classPath, entries.keySet())));
  }

  /**
   * Returns what {@code java -jar file} runs: its {@code Main-Class}, with its {@code Class-Path}.
   */
  public static Program ofJar(Path file) {
    if (!Files.isReadable(file)) {
      throw new LaunchException("Error: Unable to access jarfile " + file);
    }
    try (JarFile jar = new JarFile(file.toFile(), /* verify= */ false)) {
      Manifest manifest = jar.getManifest();
      String main =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
      if (main == null) {
        throw new LaunchException("no main manifest attribute, in " + file);
      }
      return ofClassPath(file.toString(), main.strip());
    } catch (IOException e) {
      throw new LaunchException("Error: Invalid or corrupt jarfile " + file);
    }
  }

  /** Compiles a source file in UTF-8 that needs only the JDK, as {@code java file} does. */
  public static Program ofSource(Path file) {
    return compile(file, read(file), true, null, List.of());
  }

  /**
   * Compiles a source file in UTF-8, as {@code java -cp classPath file} does.
   *
   * @param compilerOptions as for {@code javac}, such as {@code -g}
   */
  public static Program ofSource(Path file, String classPath, List<String> compilerOptions) {
    return compile(file, read(file), true, requireNonNull(classPath), compilerOptions);
  }

  /** Compiles text as a file such as {@code Main.java}, with the names of its local variables. */
  public static Program ofText(String fileName, String text) {
    return compile(Path.of(fileName), text, false, null, List.of("-g"));
  }

  /** Returns a program whose classes come from anywhere. */
  public static Program of(ClassSource classes, String mainClass) {
    return new Program(
        requireNonNull(classes),
        new MainClass(requireNonNull(mainClass), false),
        Map.of(CLASS_PATH, ""));
  }

  /** Returns a class path as a program sees it, with the jars that were found for each wildcard. */
  private static String withoutWildcards(String classPath, Set<Path> found) {
    StringJoiner expanded = new StringJoiner(File.pathSeparator);
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      List<String> jars = new ArrayList<>();
      if (entry.endsWith("*")) {
        String directory = entry.substring(0, entry.length() - 1);
        for (Path file : found) {
          String jar = directory + file.getFileName();
          if (Path.of(jar).equals(file) && Files.isRegularFile(file)) {
            jars.add(jar);
          }
        }
      }
      expanded.add(jars.isEmpty() ? entry : String.join(File.pathSeparator, jars));
    }
    return expanded.toString();
  }

  private static String read(Path file) {
    try (InputStream stream = Files.newInputStream(file)) {
      byte[] bytes = stream.readNBytes(MAX_SOURCE_BYTES + 1);
      if (bytes.length > MAX_SOURCE_BYTES) {
        throw new LaunchException("error: source file is larger than 64 MB: " + file);
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IOException e) {
      String problem = Files.exists(file) ? "error reading file: " : "source file not found: ";
      throw new LaunchException("error: " + problem + file);
    }
  }

  private static Program compile(
      Path file, String text, boolean onDisk, @Nullable String classPath, List<String> options) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new LaunchException(
          "error: a source file needs a JDK, and this runtime has no compiler");
    }
    Map<Path, ClassSource> entries =
        classPath == null ? Map.of() : ClassSource.classPathEntries(classPath);
    List<Path> paths = List.copyOf(entries.keySet());
    SourceCompiler.Result result =
        new SourceCompiler(file, text).compile(compiler, paths, options, onDisk);
    List<String> withNames = new ArrayList<>(options);
    withNames.add("-g");
    DebugInfo debugInfo =
        new DebugInfo(
            result.sources(),
            constants ->
                new SourceCompiler(file, text)
                    .finding(constants)
                    .compile(compiler, paths, withNames, onDisk)
                    .classFiles());
    List<ClassSource> sources = new ArrayList<>(entries.values());
    sources.add(0, name -> Optional.ofNullable(result.classFiles().get(name)));
    return new Program(
        ClassSource.firstOf(sources),
        new MainClass(result.mainClass(), true),
        Map.of(
            CLASS_PATH,
            classPath == null ? "" : withoutWildcards(classPath, entries.keySet()),
            "jdk.launcher.sourcefile",
            file.toString()),
        result.warnings(),
        debugInfo);
  }

  /** Returns the name of the main class. */
  public String mainClass() {
    return mainClass.name();
  }

  /**
   * Returns what the compiler warned of, in lines as {@code javac} prints them. It may be empty.
   */
  public String warnings() {
    return warnings;
  }

  /** Returns whether a guest's class is its own: not the JDK's, nor one made for a call site. */
  public static boolean owns(JvmClass type) {
    return type.loader().parent().isPresent() && !type.isHidden() && !type.isArray();
  }

  /** Returns the text of the source file of a class, if this program compiled it. */
  public Optional<String> source(JvmClass type) {
    return debugInfo.source(type);
  }

  /**
   * Returns the local variables of a method: those in its class file, or else those in its source.
   * The first call that needs the source compiles it again.
   */
  public List<LocalVariable> localVariables(JvmMethod method) {
    return debugInfo.localVariables(method);
  }

  MainClass main() {
    return mainClass;
  }

  ClassSource classes() {
    return classes;
  }

  Map<String, String> properties() {
    return properties;
  }
}
