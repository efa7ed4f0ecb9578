package io.jvmmemory.impl.options;

import static io.jvmmemory.impl.options.Flags.KB;
import static io.jvmmemory.impl.options.Flags.MB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives random flags to the model and to the JVM that runs this test, and compares the spaces. */
@Tag("acceptance")
@EnabledOnJre(JRE.JAVA_17)
class RealJvmSizingTest {
  @TempDir static Path probe;

  @BeforeAll
  static void compileProbe() throws Exception {
    Path source = Path.of(RealJvmSizingTest.class.getResource("HeapGeometry.java").toURI());
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", probe.toString(), source.toString()))
        .isZero();
  }

  static Stream<String> flagSets() {
    Random random = new Random(1717);
    return Stream.generate(() -> randomFlags(random)).limit(600);
  }

  @ParameterizedTest
  @MethodSource("flagSets")
  void sizesAsTheRealJvmDoes(String flags) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(java, "-XX:+UseSerialGC", "-Xint", "-Xlog:disable", "-cp", probe.toString()));
    command.addAll(List.of(flags.split(" ")));
    command.add("HeapGeometry");
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();

    if (process.waitFor() == 0) {
      List<Long> real = Stream.of(output.split("\t")).limit(6).map(Long::valueOf).toList();
      assertThat(Flags.sizes(flags)).as(flags).isEqualTo(real);
    } else if (output.contains("GC triggered before VM initialization")) {
      // The real JVM's start-up objects did not fit eden. The model has none.
      assertThat(Flags.sizes(flags).get(0)).as(flags).isLessThan(MB);
    } else {
      assertThat(output).as(flags).contains(Flags.refusal(flags).split("[:(]", 2)[0]);
    }
  }

  /** Always describes the machine, unless both heap sizes are given, so the host has no say. */
  private static String randomFlags(Random random) {
    long heap = (long) (2 * MB * Math.pow(2, random.nextDouble(10)));
    List<String> flags = new ArrayList<>();
    boolean hasMax = random.nextInt(3) > 0;
    boolean hasInitial = random.nextInt(3) > 0;
    if (hasMax) {
      flags.add("-Xmx" + heap);
    }
    if (hasInitial) {
      flags.add("-Xms" + (random.nextInt(4) == 0 ? heap : near(random, heap)));
    }
    if (!hasMax || !hasInitial || random.nextInt(4) == 0) {
      flags.add("-XX:MaxRAM=" + (long) (heap * random.nextDouble(0.8, 5)));
    }
    List<String> optional =
        List.of(
            "-Xmn" + near(random, heap),
            "-XX:NewSize=" + near(random, heap),
            "-XX:MaxNewSize=" + near(random, heap),
            "-XX:NewRatio=" + random.nextInt(1, 12),
            "-XX:SurvivorRatio=" + random.nextInt(1, random.nextBoolean() ? 10 : 200),
            "-XX:MaxRAMPercentage=" + random.nextInt(1001) / 10.0,
            "-XX:MinRAMPercentage=" + random.nextInt(101),
            "-XX:InitialRAMPercentage=" + random.nextInt(1001) / 10.0);
    optional.stream().filter(flag -> random.nextInt(4) == 0).forEach(flags::add);
    Collections.shuffle(flags, random);
    if (random.nextInt(8) == 0) {
      // A young generation that can grow by one step only, across a step of the survivor size.
      long maxYoung = (heap / 3 / (640 * KB) + 1) * 640 * KB;
      flags.add("-XX:MaxNewSize=" + maxYoung);
      flags.add("-XX:NewSize=" + (maxYoung - 64 * KB));
    }
    return String.join(" ", flags);
  }

  /** Returns a size up to a little over {@code heap}, often close to it, where the rules meet. */
  private static long near(Random random, long heap) {
    long bytes =
        random.nextInt(3) == 0
            ? heap - random.nextLong(-MB / 2, 7 * MB)
            : (long) (heap * random.nextDouble(1.05));
    return Math.max(64 * KB, bytes);
  }
}
