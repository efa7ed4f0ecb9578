package io.jvmmemory.interpreter.jdk;

import static io.jvmmemory.interpreter.jdk.MemberNatives.referenceIn;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Spares {@code String.format} the locale providers, which take hundreds of classes to say that
 * English has a decimal point. Other locales go to them.
 */
final class LocaleNatives implements Library {
  private static final String SYMBOLS = "java.text.DecimalFormatSymbols";
  private static final List<String> PLAIN = List.of("___", "en___", "en_US__");

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return name.equals(SYMBOLS + ".getInstance") && method.argumentSlots() == 1
        ? LocaleNatives::symbols
        : null;
  }

  private static void symbols(Call call) {
    JvmClass type = call.machine.bootClass(SYMBOLS);
    NewObject symbols = NewObject.push(call, SYMBOLS);
    if (!isPlain(call.raw, call.objectAt(0))) {
      call.frame.duplicate(1, 0);
      call.pushReference(call.objectAt(0));
      call.invoke(type.method("<init>", "(Ljava/util/Locale;)V"), Native.NOTHING);
      return;
    }
    JvmField version = type.field("currentSerialVersion");
    symbols
        .argument("locale", 0)
        .number("serialVersionOnStream", call.raw.getInt(call.raw.mirror(type), version))
        .number("zeroDigit", '0')
        .number("digit", '#')
        .number("patternSeparator", ';')
        .number("decimalSeparator", '.')
        .number("monetarySeparator", '.')
        .number("groupingSeparator", ',')
        .number("monetaryGroupingSeparator", ',')
        .number("percent", '%')
        .text("percentText", "%")
        .number("perMill", '‰')
        .text("perMillText", "‰")
        .number("minusSign", '-')
        .text("minusSignText", "-")
        .number("exponential", 'E')
        .text("exponentialSeparator", "E")
        .text("infinity", "∞")
        .text("NaN", "NaN");
  }

  private static boolean isPlain(RawAccess raw, long locale) {
    long base = referenceIn(raw, locale, "baseLocale");
    StringJoiner name = new StringJoiner("_");
    for (String part : List.of("language", "region", "script", "variant")) {
      name.add(raw.readString(referenceIn(raw, base, part)));
    }
    return PLAIN.contains(name.toString())
        && referenceIn(raw, locale, "localeExtensions") == RawAccess.NULL;
  }
}
