package io.jvmmemory.interpreter;

import com.sun.source.tree.LineMap;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** The locals of a compilation that are constant variables (JLS 4.12.4). */
final class ConstantLocals {
  private record Declaration(String name, long line) {}

  private final Set<Declaration> declarations = new HashSet<>();

  boolean has(String name, int line) {
    return declarations.contains(new Declaration(name, line));
  }

  void findIn(JavacTask task) {
    Trees trees = Trees.instance(task);
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void finished(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.ANALYZE && event.getTypeElement() != null) {
              TreePath type = trees.getPath(event.getTypeElement());
              if (type != null) {
                new Scanner(trees).scan(type, null);
              }
            }
          }
        });
  }

  private final class Scanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private final Trees trees;

    Scanner(Trees trees) {
      this.trees = trees;
    }

    @Override
    public @Nullable Void visitVariable(VariableTree tree, @Nullable Void unused) {
      if (trees.getElement(getCurrentPath()) instanceof VariableElement variable
          && variable.getKind() == ElementKind.LOCAL_VARIABLE
          && variable.getConstantValue() != null) {
        var unit = getCurrentPath().getCompilationUnit();
        SourcePositions positions = trees.getSourcePositions();
        LineMap lines = unit.getLineMap();
        long last = lines.getLineNumber(positions.getStartPosition(unit, tree.getInitializer()));
        for (long line = lines.getLineNumber(positions.getStartPosition(unit, tree));
            line <= last;
            line++) {
          declarations.add(new Declaration(tree.getName().toString(), line));
        }
      }
      return super.visitVariable(tree, null);
    }
  }
}
