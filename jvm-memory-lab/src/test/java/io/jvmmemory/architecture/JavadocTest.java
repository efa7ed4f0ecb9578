package io.jvmmemory.architecture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every exported package, and all that is public in it, has a comment. */
class JavadocTest {
  private final List<String> bare = new ArrayList<>();
  private Trees trees;

  @ParameterizedTest
  @EnumSource(names = {"API", "GC", "TESTKIT", "INTERPRETER"})
  void theApiIsDocumented(Artifact artifact) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String name : artifact.exports()) {
      Path directory = artifact.sources().resolve(name.replace('.', '/'));
      assertThat(directory.resolve("package-info.java")).content(UTF_8).contains("/**");
      try (Stream<Path> files = Files.list(directory)) {
        files.filter(Files::isRegularFile).forEach(sources::add);
      }
    }

    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
      trees = Trees.instance(task);
      for (CompilationUnitTree unit : task.parse()) {
        unit.getTypeDecls()
            .forEach(type -> visit(new TreePath(new TreePath(unit), type), "", false));
      }
    }
    assertThat(sources).isNotEmpty();
    assertThat(bare).isEmpty();
  }

  private void visit(TreePath path, String owner, boolean inInterface) {
    Tree tree = path.getLeaf();
    if (tree instanceof ClassTree type && isOpen(type.getModifiers(), inInterface)) {
      String name = owner + type.getSimpleName();
      expectComment(path, name);
      for (Tree member : type.getMembers()) {
        visit(new TreePath(path, member), name + ".", type.getKind() == Tree.Kind.INTERFACE);
      }
    } else if (tree instanceof MethodTree method
        && isOpen(method.getModifiers(), inInterface)
        && !method.getModifiers().getAnnotations().toString().contains("@Override")) {
      expectComment(path, owner + method.getName());
    } else if (tree instanceof VariableTree field && isOpen(field.getModifiers(), inInterface)) {
      expectComment(path, owner + field.getName());
    }
  }

  private void expectComment(TreePath path, String name) {
    if (trees.getDocComment(path) == null) {
      bare.add(name);
    }
  }

  private static boolean isOpen(ModifiersTree modifiers, boolean inInterface) {
    Set<Modifier> flags = modifiers.getFlags();
    return inInterface
        ? !flags.contains(Modifier.PRIVATE)
        : flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED);
  }
}
