package io.jvmmemory.impl.strings;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.impl.classes.BootClasses;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Mutator;
import io.jvmmemory.impl.metadata.RuntimeMetadata;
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
  private final RuntimeMetadata metadata;
  private final StringTable table;

  /** A cache that threads may race to fill. */
  private @Nullable StringLayout layout;

  public Strings(HeapCore core, RuntimeMetadata metadata, Options options) {
    this.core = core;
    this.metadata = metadata;
    table =
        new StringTable(
            core.roots().newWeakTable(),
            options.get(JvmOptions.STRING_TABLE_SIZE),
            metadata::stringDied);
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
    if (!isString(type)) {
      throw new TypeMismatchException("An instance of " + type + " is not a " + BootClasses.STRING);
    }
    return layout().read(string);
  }

  /** Returns whether the table holds the object at {@code object}. This is no safepoint. */
  public boolean isInterned(int object) {
    return isString(core.classes().classOf(object))
        && layout().isConstructed(object)
        && table.find(layout().read(object), layout()) == object;
  }

  private static boolean isString(RuntimeClass type) {
    return type.loader().isBoot() && type.name().equals(BootClasses.STRING);
  }

  /** Returns the interned string with this text, as a literal does. This is a safepoint. */
  public <A extends Mutator & RawAccess> long intern(A access, String text) {
    requireNonNull(text, "text");
    access.checkActive();
    StringLayout known = layout();
    int found = table.find(text, known);
    if (found == 0) {
      found =
          metadata.holdsStrings()
              ? core.safepoints().exclusively(() -> addPermanent(access, text, known))
              : table.findOrAdd(text, access.address(known.allocate(access, text)), known);
    }
    return access.reference(core.barriers().weaklyLoaded(found));
  }

  /** Does what {@link String#intern} does. This is a safepoint. */
  public <A extends Mutator & RawAccess> long intern(A access, long string) {
    int object = access.address(string);
    String text = read(object);
    // JDK 6 interns a copy, since the string itself is not in the permanent generation.
    return metadata.holdsStrings()
        ? intern(access, text)
        : access.reference(core.barriers().weaklyLoaded(table.findOrAdd(text, object, layout())));
  }

  /** Every such addition holds the runtime's lock, so a string is charged once. */
  private <A extends Mutator & RawAccess> int addPermanent(
      A access, String text, StringLayout known) {
    int found = table.find(text, known);
    if (found != 0) {
      return found;
    }
    long bytes = known.bytesFor(text);
    metadata.reserveString(bytes);
    int string = access.address(known.allocate(access, text));
    metadata.chargeString(bytes);
    return table.findOrAdd(text, string, known);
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
