package io.jvmmemory.testkit.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class loader, which lives while it is open or anything alive needs it. */
public final class ModelLoader {
  private final String name;
  private final @Nullable ModelLoader parent;
  private boolean closed;

  /** Its classes' mirrors, and its own object. */
  final List<ModelObject> kept = new ArrayList<>();

  int mark;

  ModelLoader(String name, @Nullable ModelLoader parent) {
    this.name = name;
    this.parent = parent;
  }

  /** Returns the loader that this one asks first; the boot loader has none. */
  public @Nullable ModelLoader parent() {
    return parent;
  }

  /** Returns whether this loader finds the classes of {@code other}. */
  public boolean sees(ModelLoader other) {
    return equals(other) || (parent != null && parent.sees(other));
  }

  /** Has {@code object} live as long as this loader. */
  public void keep(ModelObject object) {
    kept.add(object);
  }

  /** Gives up the program's hold, unless this is the boot loader. */
  public void close() {
    closed = parent != null;
  }

  /** Returns whether the program has given up its hold. */
  public boolean isClosed() {
    return closed;
  }

  @Override
  public String toString() {
    return name;
  }
}
