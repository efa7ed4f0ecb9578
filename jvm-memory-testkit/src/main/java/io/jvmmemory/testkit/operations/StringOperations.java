package io.jvmmemory.testkit.operations;

import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.Role;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.RawAccess;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Strings and the string table. There are few texts, so that they meet again. */
public final class StringOperations {
  /** Among them are two with the same hash code, and two that need UTF-16. */
  private static final List<String> TEXTS =
      List.of("", "Aa", "BB", "a text of several words", "π", "25 €");

  private StringOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(
            6, dice -> new NewString(dice.variable(), dice.among(TEXTS), dice.access())),
        new OperationKind(
            12, dice -> new LoadLiteral(dice.variable(), dice.among(TEXTS), dice.access())),
        new OperationKind(6, dice -> new Intern(dice.variable(), dice.variable(), dice.access())));
  }

  /** {@code target = new String(text)}. */
  public record NewString(int target, String text, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      obtain(
          mutator,
          target,
          text,
          access,
          scope -> scope.newString(text),
          raw -> raw.newString(text),
          result -> mutator.strings().newString(text));
    }
  }

  /** {@code target = "text"}, which revives an interned string that is garbage. */
  public record LoadLiteral(int target, String text, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      obtain(
          mutator,
          target,
          text,
          access,
          scope -> scope.intern(text),
          raw -> raw.intern(text),
          result -> mutator.strings().interned(text, null, result));
    }
  }

  /** {@code target = source.intern()}. */
  public record Intern(int target, int source, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator
          .choose(source, variable -> variable.role() == Role.STRING)
          .ifPresent(
              string -> {
                String text = mutator.strings().textOf(string.object());
                obtain(
                    mutator,
                    target,
                    text,
                    access,
                    scope -> scope.intern(string.handle()),
                    raw -> raw.intern(string.handle().raw()),
                    result -> mutator.strings().interned(text, string.object(), result));
              });
    }
  }

  private static void obtain(
      Mutator mutator,
      int target,
      String text,
      Access access,
      Function<HandleScope, Handle> byHandle,
      ToLongFunction<RawAccess> byRaw,
      Function<Handle, ModelObject> expectation) {
    MutatorThread thread = mutator.thread();
    // Loading the class is a safepoint, which must not come between the call and the assignment.
    mutator.classes().builtIn(Role.STRING);
    mutator.tryAllocating(
        () -> {
          Handle result =
              access == Access.HANDLE
                  ? byHandle.apply(thread.scope())
                  : thread.scope().wrap(byRaw.applyAsLong(thread.real().raw()));
          if (!result.readString().equals(text)) {
            throw Mutator.disagreement("\"" + text + "\" became \"" + result.readString() + "\"");
          }
          mutator.assign(target, expectation.apply(result), result, thread);
        });
  }
}
