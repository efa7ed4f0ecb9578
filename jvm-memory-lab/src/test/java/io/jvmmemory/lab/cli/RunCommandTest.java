package io.jvmmemory.lab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these command lines {@code ~} is the directory of the files. */
class RunCommandTest {
  @TempDir static Path directory;

  @BeforeAll
  static void writePrograms() throws IOException {
    write(
        "Library.java",
        """
        package lib;
        public class Library { public static int answer = 42; }
        class java { public static void main(String[] args) { System.out.println("a class"); } }
        """);
    write(
        "Programs.java",
        """
        class Show {
          public static void main(String[] args) {
            System.out.println(String.join("|", args) + " " + lib.Library.answer);
            System.out.println(System.getProperty("a") + " " + System.getProperty("java.class.path"));
            assert args.length == 0 : "no arguments";
            System.exit(7);
          }
        }
        class NoMain {}
        class NotStatic { NotStatic(int unused) {} public void main(String[] args) {} }
        class Spin { public static void main(String[] args) { while (true) {} } }
        class Stuck { public static void main(String[] a) throws Exception { Thread.currentThread().join(); } }
        class Unbound { static native void call(); public static void main(String[] args) { call(); } }
        class Copy { public static void main(String[] a) throws Exception { System.in.transferTo(System.out); } }
        class Churn {
          public static void main(String[] args) {
            byte[][] kept = new byte[Integer.getInteger("kept")][];
            for (int i = 0; i < 100; i++) kept[i % kept.length] = new byte[100_000];
            System.out.println(args[0]);
          }
        }
        """);
    tool("javac", "-proc:none -d ~/library ~/Library.java");
    tool("javac", "-proc:none -cp ~/library -d ~/classes ~/Programs.java");
    write("jars/corrupt.jar", "no jar");
    write("manifest", "Main-Class: Show\nClass-Path: absent.jar jars/library.jar\n");
    tool("jar", "cf ~/jars/library.jar -C ~/library .");
    Files.createDirectory(directory.resolve("lib"));
    Files.copy(directory.resolve("jars/library.jar"), directory.resolve("lib/library.jar"));
    write("itself", "'@" + directory.resolve("itself") + "'");
    tool("jar", "cfm ~/app.jar ~/manifest -C ~/classes .");
    write(
        "options",
        "# comment\r\n-Da=\"b c\"\t-jar\r\n~/app.jar first".replace("~", directory.toString()));
    write(
        "some/where/Source.java",
        """
        package some.where;
        class First { public static void main(String[] a) { System.out.println(lib.Library.answer / a.length); } }
        public class Second {}
        """);
    write("Wrong.java", "class Wrong {\n  int number = \"text\";\n}\n");
    write(
        "Warns.java",
        "class W { public static void main(String[] a) { Character.isSpace(' '); } }");
    write("Empty.java", "");
    write("Misplaced.java", "package p; class M { public static void main(String[] a) {} }");
    write("Mainless.java", "class Mainless {}");
    write(
        "script",
        "#!/usr/bin/java --source 17\nclass S { public static void main(String[] a) { throw new Error(); } }");
    write("Compact.java", "void main() { System.out.println(Beside.text()); }");
    write("Beside.java", "class Beside { static String text() { return \"beside\"; } }");
    write(
        "Named.java",
        "class Helper {}\nclass Named { public static void main(String[] a) { System.out.println(1); } }");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Da=b=c -jar ~/app.jar -ea --seed @file -- -h",
        "-Da -ea --class-path=~/absent:~/jars/corrupt.jar:~/classes:~/jars/library.jar Show x",
        "@~/options second",
        "-cp ~/classes:~/absent/*:~/lib/* Show",
        "-ea -da:Show -classpath ~/classes:~/library Show x",
        "-cp ~/classes Absent",
        "-cp ~/classes NoMain",
        "-cp ~/classes NotStatic",
        "-jar ~/absent.jar",
        "-jar ~/jars/corrupt.jar",
        "-jar ~/jars/library.jar",
        "-cp ~/library lib.java"
      })
  void launchesClassesAsJavaDoes(String line) throws IOException {
    assertThat(run(line)).isEqualTo(Ran.onJava(words(line)));
  }

  /** Each of these has the real launcher start a compiler. */
  @Tag("acceptance")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-cp ~/jars/library.jar ~/some/where/Source.java",
        "~/Misplaced.java",
        "~/Wrong.java",
        "~/Warns.java",
        "~/Empty.java",
        "~/Mainless.java",
        "~/Compact.java",
        "~/Named.java",
        "--source 17 ~/script"
      })
  void launchesSourceFilesAsJavaDoes(String line) throws IOException {
    assertThat(run(line)).isEqualTo(Ran.onJava(words(line)));
  }

  @Test
  void compilesASourceFileAgainstTheClassPath() {
    assertThat(run("-cp ~/jars/* ~/some/where/Source.java one two"))
        .isEqualTo(new Ran(0, "21\n", ""));
    assertThat(run("~/Wrong.java").err())
        .contains("Wrong.java:2: error: incompatible types", "^", "1 error")
        .endsWith("error: compilation failed\n");
  }

  @Test
  void aMissingLibraryIsAnErrorWhereItIsUsed() {
    assertThat(run("-cp ~/classes Show").err().lines())
        .startsWith(
            "Exception in thread \"main\" java.lang.NoClassDefFoundError: lib/Library",
            "\tat Show.main(Programs.java:3)",
            "Caused by: java.lang.ClassNotFoundException: lib.Library");
  }

  @Test
  void passesInputOn() {
    assertThat(Ran.onModel("é\r\n", words("-Xmx4m -cp ~/classes Copy")))
        .isEqualTo(new Ran(0, "é\r\n", ""));
  }

  @Test
  void aReportThatIsAskedForAfterTheProgramGetsANotice() {
    Ran ran = run("-cp ~/classes:~/library Show --report a.html");

    assertThat(ran.out()).startsWith("--report|a.html");
    assertThat(ran.err()).contains("put it before the program");
  }

  @Test
  void flagsAfterTheProgramGetANoticeAndAreStillItsArguments() throws IOException {
    String line = "-jar ~/app.jar -Xmx1m -Xss1m -XX:+UseSerialGC --gc immix -Xylophone";
    Ran ran = run(line);
    Ran real = Ran.onJava(words(line));

    assertThat(ran.out()).isEqualTo(real.out());
    assertThat(ran.exitCode()).isEqualTo(real.exitCode());
    assertThat(ran.err().lines())
        .allMatch(notice -> notice.endsWith("put it before the program."))
        .extracting(notice -> notice.split(" ", -1)[1])
        .containsExactly("-Xmx1m", "-Xss1m", "-XX:+UseSerialGC", "--gc");
  }

  @Test
  void aProgramThatNoCollectorCouldRunEndsAComparison() {
    StringWriter err = new StringWriter();
    String[] line = words("compare -Xmx4m -cp ~/classes Unbound").toArray(String[]::new);

    assertThat(Main.run(new PrintWriter(new StringWriter()), new PrintWriter(err), line))
        .isEqualTo(2);
    assertThat(err.toString()).containsOnlyOnce("Not supported: native method Unbound.call()V");
  }

  @Test
  void flagsMayComeBeforeTheCommand() {
    assertThat(RunCommand.wordsOf("-Xmx8m", "run", "run")).contains(List.of("-Xmx8m", "run"));
    assertThat(RunCommand.wordsOf("compare", "run")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --max-steps 1000 Spin          | 3 | at Spin.main(Programs.java:
          Stuck                          | 3 | Deadlock
          Unbound                        | 3 | native method Unbound.call()V
          -XX:MaxMetaspaceSize=300k Spin | 1 | too little memory
          -Xmx Spin                      | 1 | -Xmx
          --gc none Spin                 | 1 | unknown collector 'none'
          --seed x Spin                  | 1 | --seed needs a whole number
          --max-steps=-1 Spin            | 1 | at least 0
          --gc                           | 1 | --gc needs a value
          @~/absent                      | 1 | cannot read
          Absent.java                    | 1 | Absent.java: no such file
          @~/itself                      | 1 | names another argument file
          --report a.json Spin           | 1 | a report is HTML
          -ea                            | 1 | name a source file
          """)
  void saysWhyItStops(String line, int exitCode, String message) {
    Ran ran = run("-cp ~/classes " + line);

    assertThat(ran.err())
        .startsWith("jvm-memory: ")
        .contains(message)
        .doesNotContain("io.jvmmemory");
    assertThat(ran.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void aProgramsOutputIsItsChecksum() throws IOException {
    JsonNode first = compare(0, "--gc copying,immix,no-op -Dkept=2 --arg a");

    assertThat(first.findValuesAsText("status")).containsExactly("ok", "ok", "out of memory");
    assertThat(first.at("/cells/1/checksum")).isEqualTo(first.at("/cells/0/checksum"));
    assertThat(compare(0, "--gc immix -Dkept=2 --arg b").findValue("checksum"))
        .isNotEqualTo(first.findValue("checksum"));
    assertThat(compare(1, "--gc immix -Dkept=0").findValue("message").asText())
        .contains("ArithmeticException");
  }

  private static JsonNode compare(int expectedExitCode, String options) throws IOException {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    List<String> line = words("compare -Xmx4m --json -cp ~/classes Churn " + options);
    int exitCode =
        Main.run(new PrintWriter(out), new PrintWriter(err), line.toArray(String[]::new));
    assertThat(exitCode).as("%s", err).isEqualTo(expectedExitCode);
    assertThat(err.toString()).doesNotContain("-Dkept");
    return new ObjectMapper().readTree(out.toString());
  }

  private static Ran run(String line) {
    return Ran.onModel("", words("-Xmx8m " + line));
  }

  private static List<String> words(String line) {
    return Stream.of(line.split(" "))
        .map(
            word -> word.replace(":~", File.pathSeparator + "~").replace("~", directory.toString()))
        .toList();
  }

  private static void tool(String name, String line) {
    ToolProvider tool = ToolProvider.findFirst(name).orElseThrow();
    assertThat(tool.run(System.out, System.err, words(line).toArray(String[]::new))).isZero();
  }

  private static void write(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
