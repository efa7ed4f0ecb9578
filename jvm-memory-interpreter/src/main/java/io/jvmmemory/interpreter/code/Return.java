package io.jvmmemory.interpreter.code;

import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** The return instructions. */
final class Return extends Statement {
  /** Null if there is no result, or it is already on the operand stack. */
  private final @Nullable Expression result;

  private final boolean isSynchronized;

  Return(Run run, @Nullable Expression result) {
    super(run);
    this.result = result instanceof Expression.Operand ? null : result;
    isSynchronized = Modifier.isSynchronized(code.method.modifiers());
  }

  @Override
  public Instruction execute(Context context) {
    if (result != null) {
      long bits = result.asAny(context);
      consume(context);
      result.kind.push(context.frame, bits);
    }
    if (isSynchronized) {
      context.exitMethodMonitor();
    }
    context.stack.pop();
    return context.resume();
  }
}
