package io.jvmmemory.observing;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.diagnostics.ClassHistogram;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** The histogram and the thread dump, beside those of this JVM's own diagnostic commands. */
class JcmdFormsTest {
  record Counted(long first, long second) {}

  @Test
  void histogramHasTheRowsOfJcmd() throws JMException {
    List<Counted> kept = Stream.generate(() -> new Counted(0, 0)).limit(1234).toList();
    List<String> real = jcmd("gcClassHistogram").lines().toList();
    String realRow =
        real.stream().filter(row -> row.endsWith(Counted.class.getName())).findAny().orElseThrow();

    try (Jvm jvm = Jvm.create("-Xmx2m");
        HandleScope scope = jvm.newThread("main").openScope()) {
      JvmClass type =
          jvm.methodArea()
              .define(
                  ClassDefinition.named(Counted.class.getName())
                      .field("first", "J")
                      .field("second", "J"));
      kept.forEach(each -> scope.allocate(type));
      scope.allocateArray(type.arrayClass(), 4).release();
      assertThat(jvm.classHistogram().entries())
          .containsExactly(
              new ClassHistogram.Entry(type, 1234, 1234 * 32),
              new ClassHistogram.Entry(type.arrayClass(), 1, 32));

      jvm.heap().collect();
      assertThat(jvm.classHistogram().toString().lines())
          .containsExactly(
              real.get(0),
              real.get(1),
              "   1" + realRow.substring(realRow.indexOf(':')),
              "Total          1234          39488");
      assertThat(real.get(real.size() - 1)).matches("Total [ \\d]{12}\\d  [ \\d]{12}\\d");
    }
  }

  @Test
  void threadDumpHasTheLinesOfJcmd() throws JMException {
    String form =
        "(?s)\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\nFull thread dump [^\n]+ \\([^\n]+\\):\n\n.*"
            + "\"main\" #\\d+ (\\[\\d+] )?prio=5 os_prio=\\d+ (cpu=\\S+ elapsed=\\S+ )?"
            + "tid=0x\\p{XDigit}{16} nid=\\w+ [a-z ]+  \\[0x\\p{XDigit}{16}]\n"
            + "   java.lang.Thread.State: RUNNABLE\n(\tat [^\n]+\\([^\n]+\\)\n)+.*";
    assertThat(jcmd("threadPrint")).matches(form);

    try (Jvm jvm = Jvm.builder().flags("-Xmx2m").shared().build()) {
      JvmClass type = jvm.methodArea().define(ClassDefinition.named("Job"));
      JvmThread main = jvm.newThread("main");
      try (JvmThread.Entry entry = main.enter()) {
        main.stack().push(type.newNativeStub("outer", "()V", true));
        main.stack().push(type.newNativeStub("inner", "()V", true));
      }
      assertThat(jvm.threadDump().toString())
          .matches(form)
          .endsWith("\tat Job.inner(Native Method)\n\tat Job.outer(Native Method)\n\n");
    }
  }

  @Test
  void namesCannotForgeLines() {
    try (Jvm jvm = Jvm.create("-Xmx2m");
        JvmThread thread = jvm.newThread("a\" #9\n\"forged");
        HandleScope scope = thread.openScope()) {
      JvmClass type = jvm.methodArea().define(ClassDefinition.named("A$1\r\nTotal %d"));
      scope.allocate(type);
      thread.stack().push(type.newNativeStub("run", "()V", true));

      assertThat(jvm.classHistogram().toString().lines())
          .hasSize(4)
          .anyMatch(line -> line.endsWith("  A$1\\u000d\\u000aTotal %d"));
      assertThat(jvm.threadDump().toString().lines())
          .hasSize(7)
          .anyMatch(line -> line.startsWith("\"a\\u0022 #9\\u000a\\u0022forged\" #1 "));
    }
  }

  private static String jcmd(String command) throws JMException {
    return (String)
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                command,
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
  }
}
