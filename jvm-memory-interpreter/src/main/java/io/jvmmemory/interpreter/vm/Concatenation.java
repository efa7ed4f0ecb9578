package io.jvmmemory.interpreter.vm;

import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.RawAccess;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/** One string concatenation (JLS 15.18.1). Like the JDK's, it allocates only the result. */
final class Concatenation implements Native {
  /** The text before each argument, and after the last. */
  private final List<String> text;

  /** The first character of each argument's descriptor. */
  private final char[] types;

  Concatenation(List<String> text, String descriptor) {
    this.text = text;
    List<ClassDesc> parameters = MethodTypeDesc.ofDescriptor(descriptor).parameterList();
    types = new char[parameters.size()];
    for (int i = 0; i < types.length; i++) {
      types[i] = parameters.get(i).descriptorString().charAt(0);
    }
  }

  @Override
  public void run(Call call) {
    int slot = 0;
    for (char type : types) {
      if (Kind.of(type) == Kind.REFERENCE && !isText(call.raw, call.nullableAt(slot))) {
        stringify(call, slot);
        return;
      }
      slot += Kind.of(type).slots();
    }
    call.pushString(join(call));
  }

  private static boolean isText(RawAccess raw, long object) {
    return object == RawAccess.NULL || raw.typeOf(object).name().equals("java.lang.String");
  }

  /** Replaces an argument by what its {@code toString} returns, and starts again. */
  private void stringify(Call call, int slot) {
    call.pushReference(call.nullableAt(slot));
    call.invoke(
        call.machine.method("java.lang.String.valueOf", "(Ljava/lang/Object;)Ljava/lang/String;"),
        converted -> {
          converted.frame.popToLocal(slot);
          run(converted);
        });
  }

  private String join(Call call) {
    Frame frame = call.frame;
    StringBuilder result = new StringBuilder(text.get(0));
    int slot = 0;
    for (int i = 0; i < types.length; i++) {
      switch (types[i]) {
        case 'Z' -> result.append(frame.getInt(slot) != 0);
        case 'C' -> result.append((char) frame.getInt(slot));
        case 'B', 'S', 'I' -> result.append(frame.getInt(slot));
        case 'J' -> result.append(frame.getLong(slot));
        case 'F' -> result.append(frame.getFloat(slot));
        case 'D' -> result.append(frame.getDouble(slot));
        default ->
            result.append(call.nullableAt(slot) == RawAccess.NULL ? "null" : call.stringAt(slot));
      }
      result.append(text.get(i + 1));
      slot += Kind.of(types[i]).slots();
    }
    return result.toString();
  }
}
