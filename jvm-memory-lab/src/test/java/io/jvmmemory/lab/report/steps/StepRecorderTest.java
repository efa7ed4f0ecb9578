package io.jvmmemory.lab.report.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.interpreter.Interpreter;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.interpreter.error.DeadlockException;
import io.jvmmemory.lab.report.steps.Recording.Moment;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepRecorderTest {
  private static final String SMALL = "-Xmx4m";

  private static final String FACTORIAL =
      """
      public class Main {
        static long factorial(int n) {
          return n < 2 ? 1 : n * factorial(n - 1);
        }

        public static void main(String[] args) {
          final long from = 3;
          int zero = 0; final int also = 0; char letter = 'é';
          boolean yes = from > also;
          String word = "wörd€", copy = new String(word);
          System.out.println(factorial((int) from) + word);
        }
      }
      """;

  private static final String RACE =
      """
      import java.util.*;

      public class Main {
        static int shared;

        public static void main(String[] args) throws Exception {
          Runnable work = () -> {
            List<Object> kept = new LinkedList<>();
            for (int i = 0; i < 4000; i++) {
              int seen = shared;
              kept.add(i % 50 == 0 ? new Main() : "item" + i);
              if (kept.size() > 40) kept.remove(0);
              shared = seen + new int[100].length;
            }
            System.out.println(Thread.currentThread().getName() + shared + kept.get(10).hashCode());
          };
          Thread other = new Thread(work, "other");
          other.start();
          work.run();
          other.join();
          System.out.println(System.nanoTime() + " " + Runtime.getRuntime().freeMemory());
          int[] none = null;
          none[0]++;
        }
      }
      """;

  @TempDir Path directory;

  private Program source(String text) throws IOException {
    return Program.ofSource(Files.writeString(directory.resolve("Main.java"), text));
  }

  @Test
  void framesHaveTheirLocalsByNameAndTheirOperands() throws IOException {
    Recording recording = Recording.of(source(FACTORIAL), SMALL);

    assertThat(recording.all("line").stream().map(Moment::line))
        .containsExactly(8, 9, 10, 11, 3, 3, 3, 3, 3, 11, 12);
    Moment deepest = recording.first(moment -> moment.frames().size() == 4);
    assertThat(deepest.frames().stream().skip(1).map(frame -> frame.get("locals").toString()))
        .containsExactly("[[\"n\",\"3\"]]", "[[\"n\",\"2\"]]", "[[\"n\",\"1\"]]");
    assertThat(deepest.frames().stream().skip(1).map(frame -> frame.get("operands").toString()))
        .containsExactly("[\"3\"]", "[\"2\"]", "[]");

    Moment printing = recording.atLine(11);
    assertThat(printing.bytecode().get("text").asText()).isEqualTo("getstatic System.out");
    Map<String, String> locals = printing.locals();
    assertThat(locals.keySet()).containsExactly("args", "zero", "letter", "yes", "word", "copy");
    assertThat(locals).contains(entry("zero", "0"), entry("letter", "'é'"), entry("yes", "true"));
    JsonNode word = printing.object(locals.get("word"));
    JsonNode copy = printing.object(locals.get("copy"));
    assertThat(Stream.of(word, copy).map(each -> each.get("text").asText()))
        .containsOnly("\"wörd€\"");
    assertThat(word.path("interned").asBoolean()).isTrue();
    assertThat(copy.path("interned").asBoolean()).isFalse();

    assertThat(printing.output()).isEmpty();
    assertThat(recording.atLine(12).output()).isEqualToIgnoringNewLines("6wörd€");
    assertThat(recording.data.get("complete").asBoolean()).isTrue();
  }

  @Test
  void objectsAreMovedPromotedAndFreed() throws IOException {
    Recording recording =
        Recording.of(
            Program.ofText(
                "Main.java",
                """
                public class Main {
                  static Main kept;
                  Main next;

                  public static void main(String[] args) {
                    kept = new Main();
                    Main cycle = new Main();
                    cycle.next = cycle;
                    cycle = null;
                    for (int i = 0; i < 20; i++) new byte[200_000].clone();
                  }
                }
                """),
            "-Xmx8m -Xmn4m -XX:MaxTenuringThreshold=1");

    Moment built = recording.atLine(9);
    String kept = Recording.slots(built.boxes().get("c0").get("fields")).get("kept");
    String cycle = built.locals().get("cycle");
    assertThat(built.fields(cycle)).containsExactly(entry("next", cycle));
    assertThat(built.object(cycle).has("garbage")).isFalse();
    assertThat(recording.atLine(10).object(cycle).get("garbage").asBoolean()).isTrue();

    List<Moment> before = recording.all("mark");
    List<Moment> after = recording.all("collected");
    assertThat(before.get(0).object(cycle)).isNotNull();
    assertThat(after.get(0).object(cycle)).isNull();
    assertThat(after.get(0).fate(cycle)).isEqualTo("FREED");
    assertThat(after.subList(0, 2).stream().map(moment -> moment.fate(kept)))
        .containsExactly("MOVED", "PROMOTED");
    assertThat(
            Stream.of(built, after.get(0), after.get(1))
                .map(at -> at.object(kept).get("space").asText()))
        .satisfiesExactly(
            space -> assertThat(space).isEqualTo("eden"),
            space -> assertThat(space).startsWith("survivor"),
            space -> assertThat(space).isEqualTo("old"));
  }

  @Test
  void theJdkIsSteppedOverAndItsCollectionsAreOpened() throws IOException {
    Recording recording =
        Recording.of(
            Program.ofText(
                "Main.java",
                """
                public class Main {
                  public static void main(String[] args) {
                    var map = new java.util.HashMap<Integer, String>();
                    map.computeIfAbsent(5, key ->
                        "five");
                    System.setProperty("held", new String("by the JDK"));
                    args = null;
                  }
                }
                """),
            SMALL);

    assertThat(
            recording
                .first(moment -> moment.frames().size() == 3)
                .frames()
                .get(1)
                .get("jdk")
                .asText())
        .isEqualTo("HashMap.computeIfAbsent");
    Moment filled = recording.atLine(7);
    Map<String, String> table =
        filled.fields(filled.fields(filled.locals().get("map")).get("table"));
    assertThat(table.keySet()).containsExactly("0–4", "5", "6–15");
    Map<String, String> node = filled.fields(table.get("5"));
    assertThat(filled.object(node.get("key")).get("text").asText()).isEqualTo("5");
    assertThat(filled.object(node.get("value")).get("text").asText()).isEqualTo("\"five\"");
    assertThat(filled.boxes().values()).noneMatch(box -> box.path("garbage").isBoolean());
  }

  @Test
  void classFilesWithoutSourceShowTheirBytecode() throws IOException {
    Path file = Files.writeString(directory.resolve("Main.java"), FACTORIAL);
    ToolProvider.getSystemJavaCompiler()
        .run(null, null, null, "-encoding", "UTF-8", file.toString());

    Moment call = Recording.of(Program.ofClassPath(directory.toString(), "Main"), SMALL).atLine(3);

    assertThat(call.boxes()).doesNotContainKey("s0");
    assertThat(call.locals()).containsExactly(entry("(slot 0)", "3"));
    assertThat(call.bytecode().get("text").asText()).isEqualTo("iload_0");
  }

  @Test
  void aDeadlockEndsWithEachThreadWhereItWaits() throws IOException {
    StepRecorder recorder =
        Recording.start(
            Program.ofText(
                "Main.java",
                """
                public class Main {
                  public static synchronized void main(String[] args) throws Exception {
                    Thread other = new Thread(() -> { synchronized (Main.class) {} }, "other");
                    other.start();
                    other.join();
                  }
                }
                """),
            SMALL);
    try (Execution unused = recorder.execution()) {
      assertThatThrownBy(() -> recorder.resume(Long.MAX_VALUE))
          .isInstanceOf(DeadlockException.class);
    }

    Map<String, JsonNode> boxes = new Recording(recorder).end().boxes();
    assertThat(
            Stream.of("t0", "t1")
                .map(boxes::get)
                .map(t -> t.get("name").asText() + " " + t.get("state").asText()))
        .containsExactly("main WAITING", "other BLOCKED");
  }

  @Test
  @Tag("acceptance")
  void aLongRunIsUnchangedAndHasItsFirstCollections() throws IOException {
    Recording recording = assertUnchanged(source(RACE), Jvm.builder().flags("-Xmx4m -Xmn512k"));

    assertThat(recording.data.get("complete").asBoolean()).isFalse();
    assertThat(
            recording.all("mark").stream()
                .limit(10)
                .map(moment -> moment.step().at("/gc/id").asInt()))
        .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    assertThat(recording.all("mark")).anyMatch(moment -> moment.step().has("skipped"));
    assertThat(recording.end().output()).contains("because \"<local3>\" is null");
  }

  static Stream<String> collectors() {
    return Jvm.collectors().stream().map(CollectorFactory::name);
  }

  @Tag("acceptance")
  @ParameterizedTest
  @MethodSource("collectors")
  void recordingChangesNothingOnAnyCollector(String collector) throws IOException {
    Program program = source(RACE);
    assertUnchanged(program, Jvm.builder().flags("-Xmx3m").collector(collector));
    assertUnchanged(
        source(FACTORIAL),
        Jvm.builder().flags("-Xmx4m -XX:StressGCInterval=7").collector(collector));
  }

  @Tag("acceptance")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Object[] a = new Object[32]; for (int i = 0; i < 9000; i++) a[i % 32] = \"<\".repeat(90 + i);",
        "for (int i = 0; i < 9000; i++) { System.out.print(\"<\".repeat(99)); System.err.print('€'); }",
        "Object[][] a = new Object[200][30]; for (Object[] r : a) Arrays.setAll(r, i -> a[i]); for (int i = 0; i < 99; i++) System.gc();",
        "var all = java.util.stream.IntStream.range(0, 400_000).boxed().toList(); for (Object o : all) o.toString();",
        "try { main(args); } catch (StackOverflowError e) {}"
      })
  void heavyProgramsStayWithinTheLimit(String body) throws IOException {
    String text =
        "import java.util.*; class Main { public static void main(String[] args) { %s } }";
    Recording recording =
        assertUnchanged(source(text.formatted(body)), Jvm.builder().flags("-Xmx40m"));

    assertThat(recording.json.replace("<", "\\u003c").getBytes(UTF_8).length).isLessThan(5_000_000);
    assertThat(recording.data.get("complete").asBoolean()).isFalse();
    assertThat(recording.end().step().get("ending").asText()).contains("exit code 0");
  }

  private static Recording assertUnchanged(Program program, Jvm.Builder runtime)
      throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    Execution execution = Interpreter.of(program).out(plain).err(plain).start(runtime);
    List<Object> expected = observe(execution, execution::resume, plain);

    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StepRecorder recorder = StepRecorder.start(program, Interpreter.of(program), runtime, out, out);
    assertThat(observe(recorder.execution(), recorder::resume, out)).isEqualTo(expected);
    return new Recording(recorder);
  }

  private static List<Object> observe(
      Execution execution, LongFunction<Execution.Stop> resume, ByteArrayOutputStream out) {
    List<Object> seen = new ArrayList<>();
    try (execution) {
      execution.jvm().heap().addListener(event -> seen.add(event + " " + event.copiedBytes()));
      seen.add(resume.apply(Long.MAX_VALUE));
      seen.addAll(List.of(execution.exitCode(), execution.steps(), out.toString(UTF_8)));
    }
    return seen;
  }
}
