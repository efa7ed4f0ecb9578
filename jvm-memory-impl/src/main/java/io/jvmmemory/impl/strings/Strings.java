package io.jvmmemory.impl.strings;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.impl.classes.BootClasses;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Mutator;
import io.jvmmemory.metadata.StringTableStatistics;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import io.jvmmemory.thread.RawAccess;
import org.jspecify.annotations.Nullable;

/**
 * Creates, reads and interns the strings of one runtime. Each operation takes the calling thread's
 * access, which must be active, and raw references.
 */
public final class Strings {
  private final HeapCore core;
  private final StringTable table;

  /** A cache that threads may race to fill. */
  private @Nullable StringLayout layout;

  public Strings(HeapCore core, Options options) {
    this.core = core;
    table = new StringTable(core.roots().newWeakTable(), options.get(JvmOptions.STRING_TABLE_SIZE));
  }

  /** Returns a new string. This is a safepoint. */
  public <A extends Mutator & RawAccess> long allocate(A access, String text) {
    requireNonNull(text, "text");
    access.checkActive();
    return layout().allocate(access, text);
  }

  /** Returns the text of the object at {@code string}. This is no safepoint. */
  public String read(int string) {
    RuntimeClass type = core.classes().classOf(string);
    if (!type.loader().isBoot() || !type.name().equals(BootClasses.STRING)) {
      throw new TypeMismatchException("An instance of " + type + " is not a " + BootClasses.STRING);
    }
    return layout().read(string);
  }

  /** Returns the interned string with this text, as a literal does. This is a safepoint. */
  public <A extends Mutator & RawAccess> long intern(A access, String text) {
    requireNonNull(text, "text");
    access.checkActive();
    StringLayout known = layout();
    int found = table.find(text, known);
    if (found == 0) {
      found = table.findOrAdd(text, access.address(known.allocate(access, text)), known);
    }
    return access.reference(found);
  }

  /** Does what {@link String#intern} does. This is a safepoint. */
  public <A extends Mutator & RawAccess> long intern(A access, long string) {
    int object = access.address(string);
    return access.reference(table.findOrAdd(read(object), object, layout()));
  }

  /** Returns the shape of the table. The caller is inside the model, or has closed it. */
  public StringTableStatistics statistics() {
    return table.statistics();
  }

  /** This is a safepoint only if the class is not loaded, and so has no instances. */
  private StringLayout layout() {
    StringLayout known = layout;
    if (known == null) {
      known = new StringLayout(core, core.methodArea().bootLoader().load(BootClasses.STRING));
      layout = known;
    }
    return known;
  }
}
