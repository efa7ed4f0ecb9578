package io.jvmmemory.lab.report.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jvmmemory.Jvm;
import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.interpreter.Interpreter;
import io.jvmmemory.interpreter.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The data of the view, played back as its script does. */
final class Recording {
  /** A step, with all the boxes and the output as they are after it. */
  record Moment(JsonNode step, Map<String, JsonNode> boxes, String output) {
    String kind() {
      return step.get("kind").asText();
    }

    JsonNode thread() {
      return boxes.get(step.get("thread").asText());
    }

    /** Returns the frames of the running thread, the oldest first. */
    List<JsonNode> frames() {
      return thread().get("frames").valueStream().map(key -> boxes.get(key.asText())).toList();
    }

    /** Returns the newest frame of the program, which may have called the JDK. */
    JsonNode frame() {
      return frames().stream().filter(frame -> frame.has("pc")).reduce((a, b) -> b).orElseThrow();
    }

    JsonNode bytecode() {
      return boxes
          .get(frame().get("method").asText())
          .get("code")
          .valueStream()
          .filter(each -> each.get("pc").equals(frame().get("pc")))
          .findFirst()
          .orElseThrow();
    }

    int line() {
      return bytecode().get("line").asInt();
    }

    /** Returns the locals, with {@code #} before the number of an object. */
    Map<String, String> locals() {
      return slots(frame().get("locals"));
    }

    JsonNode object(String reference) {
      return boxes.get(reference.replace('#', 'o'));
    }

    Map<String, String> fields(String reference) {
      return slots(object(reference).path("slots"));
    }

    String fate(String reference) {
      return step.get("gc").get("fates").path(reference.substring(1)).asText();
    }
  }

  final StepRecorder view;
  final String json;
  final JsonNode data;
  private final List<Moment> moments = new ArrayList<>();

  Recording(StepRecorder view) throws IOException {
    this.view = view;
    json = new ObjectMapper().writeValueAsString(view.data());
    data = new ObjectMapper().readTree(json);
    Map<String, JsonNode> boxes = new HashMap<>();
    StringBuilder output = new StringBuilder();
    for (JsonNode step : data.get("steps")) {
      step.get("set").forEachEntry(boxes::put);
      step.path("drop").forEach(key -> boxes.remove(key.asText()));
      step.path("out").forEach(chunk -> output.append(chunk.get("text").asText()));
      if (!step.get("kind").asText().equals("bytecode")) {
        moments.add(new Moment(step, Map.copyOf(boxes), output.toString()));
      }
    }
  }

  static Recording of(Program program, String flags) throws IOException {
    StepRecorder recorder = start(program, flags);
    try (Execution unused = recorder.execution()) {
      recorder.resume(Long.MAX_VALUE);
    }
    return new Recording(recorder);
  }

  static StepRecorder start(Program program, String flags) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    return StepRecorder.start(
        program, Interpreter.of(program), Jvm.builder().flags(flags), nowhere, nowhere);
  }

  static Map<String, String> slots(JsonNode slots) {
    Map<String, String> values = new LinkedHashMap<>();
    for (JsonNode slot : slots) {
      values.put(slot.get(0).asText(), (slot.get(1).isInt() ? "#" : "") + slot.get(1).asText());
    }
    return values;
  }

  List<Moment> all(String kind) {
    return moments.stream().filter(moment -> moment.kind().equals(kind)).toList();
  }

  Moment first(Predicate<Moment> test) {
    return all("line").stream().filter(test).findFirst().orElseThrow();
  }

  Moment atLine(int line) {
    return first(moment -> moment.line() == line);
  }

  Moment end() {
    return all("end").get(0);
  }
}
