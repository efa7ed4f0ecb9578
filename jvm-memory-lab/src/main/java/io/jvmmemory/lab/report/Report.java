package io.jvmmemory.lab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jvmmemory.internal.AtomicFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An HTML page that holds its own scripts, styles and data. Any thread may use it. */
public final class Report {
  private static final String CHARTS = "/META-INF/resources/webjars/uplot/1.6.30/";
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  private record Fact(String name, String value) {}

  private record Tab(String id, String label, Object data) {}

  private record Page(String title, List<Fact> facts, List<Tab> tabs) {}

  private final String title;
  private final Map<String, Fact> facts = new LinkedHashMap<>();
  private final List<View> views = new ArrayList<>();

  /** Creates a report with no views. */
  public Report(String title) {
    this.title = requireNonNull(title);
  }

  /** Shows a value under the title, in place of any of the same name. */
  public synchronized Report fact(String name, String value) {
    facts.put(name, new Fact(name, value));
    return this;
  }

  /**
   * Adds a tab. The page opens on the first.
   *
   * @throws IllegalArgumentException if there is a view with the same id
   */
  public synchronized Report add(View view) {
    if (views.stream().anyMatch(other -> other.id().equals(view.id()))) {
      throw new IllegalArgumentException("The report already has a view '" + view.id() + "'");
    }
    views.add(view);
    return this;
  }

  /** Writes the page. If that fails, whatever was at {@code file} is still there. */
  public void writeTo(Path file) throws IOException {
    AtomicFile.write(file, toHtml());
  }

  /** Returns how much a view's data adds to the file, so that the view can keep to a limit. */
  public static int bytesOf(Object data) {
    return json(data).getBytes(UTF_8).length;
  }

  /** Returns the page. */
  public synchronized String toHtml() {
    StringBuilder styles = new StringBuilder();
    StringBuilder scripts = new StringBuilder();
    styles.append(resource(Report.class, CHARTS + "dist/uPlot.min.css"));
    styles.append(resource(Report.class, "report.css"));
    scripts.append("/* uPlot\n\n" + resource(Report.class, CHARTS + "LICENSE") + "*/\n");
    scripts.append(resource(Report.class, CHARTS + "dist/uPlot.iife.min.js"));
    scripts.append(resource(Report.class, "report.js"));
    scripts.append(resource(Report.class, "charts.js"));
    List<Tab> tabs = new ArrayList<>();
    for (View view : views) {
      styles.append(resource(view.getClass(), view.id() + ".css"));
      view.helperScripts().forEach(name -> scripts.append(resource(view.getClass(), name)));
      scripts.append(resource(view.getClass(), view.id() + ".js"));
      tabs.add(view.comesFirst() ? 0 : tabs.size(), new Tab(view.id(), view.label(), view.data()));
    }
    String data = json(new Page(title, List.copyOf(facts.values()), tabs));
    Map<String, CharSequence> parts = Map.of("styles", styles, "scripts", scripts, "data", data);
    return PLACEHOLDER
        .matcher(resource(Report.class, "report.html"))
        .replaceAll(
            found ->
                Matcher.quoteReplacement(requireNonNull(parts.get(found.group(1))).toString()));
  }

  /** All of the user's text is in such a value, and without a '<' it cannot end its element. */
  private static String json(Object value) {
    try {
      return new ObjectMapper().writeValueAsString(value).replace("<", "\\u003c");
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("A view's data cannot be written as JSON", e);
    }
  }

  private static String resource(Class<?> owner, String name) {
    try (InputStream in = owner.getResourceAsStream(name)) {
      if (in == null) {
        throw new FileNotFoundException(owner.getName() + " has no resource " + name);
      }
      return new String(in.readAllBytes(), UTF_8) + "\n";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
