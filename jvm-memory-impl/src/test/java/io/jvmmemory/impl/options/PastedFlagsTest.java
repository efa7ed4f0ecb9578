package io.jvmmemory.impl.options;

import static io.jvmmemory.impl.options.Flags.refusal;
import static io.jvmmemory.impl.options.Flags.resolve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PastedFlagsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\t-Xms16M\r\n\r\n  -Xmx65536K\r\n",
        "\uFEFF-Xms16m\u00A0-Xmx64m",
        "'-Xms16m' -Xmx\"64m\" ''",
        "-Xms16m \\\n  -Xmx64m",
        "-Xms16m \\ \r\n  -Xmx64m \\",
        "-Xms16m -Da=b\\\n-Xmx64m",
        "-Xms16m -Ddir=C:\\temp\\ -Xmx64m",
        "-Xms16m -Xmx64m -Da=\"b -Xmx1g\" -Dc='it\"s' -Dd=e\\ f",
        "# the app's heap\n-Xms16m -Xmx64m # was -Xmx1g",
        "JAVA_OPTS=-Xms16m -Da=\"b c\" -Xmx64m",
        "export JAVA_OPTS=\"-Xms16m \\\r\n -Da=\\\"b c\\\" -Xmx64m\"",
        "export JAVA_OPTS=\"-Xms16m -Xmx64m\";",
        "CATALINA_OPTS='-Xms16m\n-Xmx64m'",
        "JAVA_OPTS=\"-Xms16m\"\nJAVA_OPTS=\"$JAVA_OPTS -Xmx64m\"",
        "set JAVA_OPTS=%JAVA_OPTS% -Xms16m -Xmx64m",
        "set \"JAVA_OPTS=-Xms16m -Xmx64m\"",
        "ENV JAVA_OPTS=\"-Xms16m -Xmx64m\"",
        "JAVA_OPTS: \"-Xms16m -Xmx64m\"",
        "\"-Xms16m -Xmx64m\"",
        "--add-opens java.base/java.lang=ALL-UNNAMED -Xms16m -cp a.jar:b.jar -Xmx64m",
        "ENV JAVA_OPTS -Xms16m -Xmx64m",
        "ENV JAVA_OPTS \"-Xms16m -Xmx64m\"",
        "  - JAVA_OPTS=-Xms16m -Xmx64m",
        "  - \"ES_JAVA_OPTS=-Xms16m -Xmx64m\"",
        "JAVA_OPTS: >-\r\n  -Xms16m\r\n  -Xmx64m",
        "JAVA_OPTS: |\n  -Xms16m -Xmx64m",
        "JAVA_OPTS:\n  -Xms16m -Xmx64m",
        "Environment=\"JAVA_OPTS=-Xms16m -Xmx64m\"",
        "-ms16m -mx64m -ss1m",
        "-XX:InitialHeapSize=0x1000000 -XX:MaxHeapSize=67108864"
      })
  void readsALineAsItIsPasted(String line) {
    assertThat(Flags.sizes(line)).isEqualTo(Flags.sizes("-Xms16m -Xmx64m"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Dname=Zoë",
        "-server",
        "-ea:com.example...",
        "-javaagent:a.jar=b",
        "-agentlib:jdwp=transport=dt_socket",
        "-Xshare:off",
        "-Xint",
        "--add-opens a/b=c",
        "--add-opens=a/b=c",
        "--enable-preview",
        "-XX:+UnlockExperimentalVMOptions",
        "-XX:+UseContainerSupport",
        "-XX:TieredStopAtLevel=1",
        "-XX:-OmitStackTraceInFastThrow",
        "-XX:MaxInlineLevel=15",
        "-XX:StartFlightRecording=duration=30s",
        "-XX:StartFlightRecording:filename=a.jfr"
      })
  void reportsWhatHasNoBearingOnMemory(String flag) {
    assertThat(resolve(flag).notices())
        .containsExactly("Ignored " + flag + ": it has no bearing on memory.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+ExitOnOutOfMemoryError",
        "-XX:+CrashOnOutOfMemoryError",
        "-XX:OnOutOfMemoryError=restart.sh"
      })
  void reportsWhatWouldActOnTheHost(String flag) {
    assertThat(resolve(flag).notices())
        .containsExactly("Ignored " + flag + ": running out of memory only throws.");
  }

  @Test
  void acceptsWhatTheModelDoesAnyway() {
    assertThat(
            resolve("-XX:-UseCompressedOops -XX:+UseCompressedOops -XX:ObjectAlignmentInBytes=8")
                .notices())
        .isEmpty();
  }

  @Test
  void namesEveryMemoryOptionThatIsNotModelled() {
    String flags = "-XX:-UseCompressedOops -XX:ObjectAlignmentInBytes=16 -XX:+UseNUMA -Xincgc";
    assertThat(refusal("-XX:+UseCompressedOops -Xmx8m " + flags))
        .contains("not modelled")
        .endsWith(": " + flags);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "-XX:SurvivorRation=8 | Did you mean '-XX:SurvivorRatio=8'?",
        "-XX:maxrampercentage=5 | Did you mean '-XX:MaxRAMPercentage=5'?",
        "-XX:+UseFlatCG | Did you mean '-XX:+UseFlatGC'?",
        "-XX:ChunkSiz=1k | Did you mean '-XX:ChunkSize=1k'?",
        "-XX:+TieredCompilaton | Did you mean '-XX:+TieredCompilation'?",
        "-xmx1g | Did you mean '-Xmx1g'?",
        "–Xmx1g | Did you mean '-Xmx1g'?",
        "-XX:UseTLAB=true | write -XX:+UseTLAB or -XX:-UseTLAB",
        "-XX:NewRatio | write -XX:NewRatio=<value>",
        "-Da=\"b -Xmx1g | Unclosed quote",
        "-cp -Xmx1g | -cp requires an argument",
        "$MORE_OPTS | Variables are not expanded",
        "@jvm.options | give the contents of @jvm.options"
      })
  void saysHowToMendAFlag(String flags, String advice) {
    assertThat(refusal(flags)).contains(advice);
  }

  @Test
  void suggestsNothingFarFetched() {
    assertThat(refusal("-XX:+MakeItFaster")).isEqualTo("Unrecognized VM option '+MakeItFaster'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"java -Xmx64m", "/usr/bin/java -Xmx64m", "-Xmx64m -jar app.jar"})
  void saysToLeaveOutTheCommand(String line) {
    assertThatThrownBy(() -> Flags.sizes(line)).hasMessageContaining("Give only the flags");
  }
}
