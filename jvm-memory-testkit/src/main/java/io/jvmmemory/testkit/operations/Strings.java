package io.jvmmemory.testkit.operations;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.testkit.model.ModelGlobal;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.Role;
import io.jvmmemory.thread.Handle;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The strings of a program, and what the string table should hold. */
final class Strings {
  private static final int BYTES = 0;
  private static final int CODER = 1;

  private final Mutator mutator;
  private final boolean internsCopies;
  private final Map<ModelObject, String> texts = new HashMap<>();
  private final Map<String, ModelGlobal> table = new HashMap<>();

  Strings(Mutator mutator, boolean internsCopies) {
    this.mutator = mutator;
    this.internsCopies = internsCopies;
  }

  /** Returns the text of one of the model's strings. */
  String textOf(ModelObject string) {
    return requireNonNull(texts.get(string));
  }

  /**
   * Returns the model of a string that the runtime has just made, in its compact form (JEP 254).
   */
  ModelObject newString(String text) {
    boolean latin1 = true;
    for (int i = 0; i < text.length(); i++) {
      latin1 &= text.charAt(i) <= 0xFF;
    }
    int width = latin1 ? 1 : 2;
    ModelObject bytes =
        mutator.newObject(mutator.classes().arrayOf(ValueType.BYTE), width * text.length());
    for (int i = 0; i < bytes.slotCount(); i++) {
      bytes.setBits(i, text.charAt(i / width) >> (Byte.SIZE * (i % width)));
    }
    BoundType type = mutator.classes().builtIn(Role.STRING);
    ModelObject string = mutator.newObject(type, type.fields().size());
    string.setReference(BYTES, bytes);
    string.setBits(CODER, width - 1);
    texts.put(string, text);
    return string;
  }

  /**
   * Returns the object that interning {@code text} must have given as {@code result}. Entries are
   * hashed, which tells one that is dead but not yet dropped from a new one.
   *
   * @param receiver the string that was interned, unless it was a literal
   */
  ModelObject interned(String text, @Nullable ModelObject receiver, Handle result) {
    ModelGlobal entry = table.get(text);
    if (entry != null) {
      boolean dropped =
          !mutator.heap().inspect(result).identityHash().equals(entry.object().identityHash());
      if (!mutator.settle(entry, dropped, "the string table")) {
        return entry.object();
      }
      mutator.model().close(entry);
    }
    ModelObject string = receiver == null || internsCopies ? newString(text) : receiver;
    if (string.identityHash().isEmpty()) {
      string.rememberHash(result.identityHash());
    }
    table.put(text, mutator.model().newGlobal(string, true));
    return string;
  }
}
