package io.jvmmemory.interpreter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import io.jvmmemory.interpreter.error.LaunchException;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.ClassModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Compiles a source file in memory, as the running JDK's {@code java} does (JEP 330, JEP 458). */
final class SourceCompiler {
  /** From this JDK on, a program may use the source files around it, and gets fuller warnings. */
  private static final int MULTI_FILE_RELEASE = 22;

  private static final List<String> OPTIONS = List.of("-proc:none", "-Xdiags:verbose");
  private static final String WARNINGS = "-Xlint:deprecation,unchecked,overrides,-options";

  /** Has the class files and the text of their source files, both by the name of the class. */
  record Result(
      Map<String, byte[]> classFiles,
      Map<String, String> sources,
      String mainClass,
      String warnings) {}

  private final boolean multiFile = Runtime.version().feature() >= MULTI_FILE_RELEASE;
  private final Map<String, byte[]> classFiles = new HashMap<>();
  private final Map<String, String> sources = new HashMap<>();
  private final List<String> topLevelClasses = new ArrayList<>();
  private final Path file;
  private final JavaFileObject source;
  private String packageName = "";
  private @Nullable ConstantLocals constants;

  SourceCompiler(Path file, String text) {
    this.file = file;
    source = new Source(file, text);
  }

  /** Has the compilation fill in {@code found}. */
  SourceCompiler finding(ConstantLocals found) {
    constants = found;
    return this;
  }

  /** Takes whether the file exists, so that others may lie beside it. */
  Result compile(JavaCompiler compiler, List<Path> classPath, List<String> given, boolean onDisk) {
    List<String> options = new ArrayList<>(OPTIONS);
    if (multiFile) {
      options.add(WARNINGS);
    }
    options.addAll(given);
    StringWriter messages = new StringWriter();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      if (multiFile && onDisk && file.toString().endsWith(".java")) {
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, sourceRoot(compiler, files));
      }
      JavacTask task =
          (JavacTask)
              compiler.getTask(messages, new InMemory(files), null, options, null, List.of(source));
      task.setLocale(Locale.ROOT);
      task.addTaskListener(new Declarations());
      if (constants != null) {
        constants.findIn(task);
      }
      if (!task.call()) {
        throw new LaunchException(messages + "error: compilation failed");
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new LaunchException(
          String.valueOf(e.getMessage()).replaceFirst("^(error: )?", "error: "));
    }
    return new Result(
        Map.copyOf(classFiles), Map.copyOf(sources), mainClass(), messages.toString());
  }

  /** Returns the directory above those of the file's package. */
  private List<Path> sourceRoot(JavaCompiler compiler, JavaFileManager files) throws IOException {
    JavacTask task =
        (JavacTask) compiler.getTask(null, files, ignored -> {}, OPTIONS, null, List.of(source));
    Tree declared = task.parse().iterator().next().getPackageName();
    Path root = file.toAbsolutePath().normalize().getParent();
    String[] names = declared == null ? new String[0] : declared.toString().split("\\.", -1);
    for (int i = names.length - 1; i >= 0 && root != null; i--) {
      root = root.endsWith(names[i]) ? root.getParent() : null;
    }
    if (root == null) {
      throw new LaunchException(
          "error: end of path to source file does not match its package name "
              + declared
              + ": "
              + file);
    }
    return List.of(root);
  }

  /** The first class is the main one, but a later JDK falls back on the one named as the file. */
  private String mainClass() {
    if (topLevelClasses.isEmpty()) {
      throw new LaunchException("error: no class declared in source file");
    }
    String first = topLevelClasses.get(0);
    String named = qualified(String.valueOf(file.getFileName()).replaceFirst("\\.java$", ""));
    return multiFile && topLevelClasses.contains(named) && !hasMain(first) ? named : first;
  }

  private boolean hasMain(String className) {
    byte[] bytes = classFiles.get(className);
    if (bytes == null) {
      return false;
    }
    ClassModel type = ClassFile.of().parse(bytes);
    return type.methods().stream().anyMatch(method -> method.methodName().equalsString("main"))
        || hasMain(type.superclass().orElseThrow().asInternalName().replace('/', '.'));
  }

  private String qualified(CharSequence simpleName) {
    return (packageName.isEmpty() ? "" : packageName + ".") + simpleName;
  }

  /** Notes the classes of the first file that is entered, when even a compact one has its class. */
  private final class Declarations implements TaskListener {
    @Override
    public void finished(TaskEvent event) {
      CompilationUnitTree unit = event.getCompilationUnit();
      if (event.getKind() != TaskEvent.Kind.ENTER
          || !unit.getSourceFile().toUri().equals(source.toUri())) {
        return;
      }
      packageName = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
      for (Tree declaration : unit.getTypeDecls()) {
        if (declaration instanceof ClassTree type) {
          topLevelClasses.add(qualified(type.getSimpleName()));
        }
      }
    }
  }

  /** A source file whose name need not be that of its public class. */
  private static final class Source extends SimpleJavaFileObject {
    private final String name;
    private final String text;

    Source(Path file, String text) {
      super(file.toUri(), Kind.SOURCE);
      name = file.toString();
      // A script's first line is for the shell. Its line break stays, for the line numbers.
      this.text = name.endsWith(".java") ? text : text.replaceFirst("\\A#!.*", "");
    }

    @Override
    public String getName() {
      return name;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind wanted) {
      return wanted == Kind.SOURCE && !simpleName.endsWith("-info");
    }
  }

  private final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
    InMemory(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, @Nullable FileObject sibling)
        throws IOException {
      if (sibling != null) {
        sources.put(className, sibling.getCharContent(true).toString());
      }
      return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classFiles.put(className, toByteArray());
            }
          };
        }
      };
    }
  }
}
