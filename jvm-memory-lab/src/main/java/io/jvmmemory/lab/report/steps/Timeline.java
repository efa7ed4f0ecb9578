package io.jvmmemory.lab.report.steps;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The steps as JSON. The state of the program is a map of boxes, such as frames and objects, and a
 * step has the boxes that it {@code set}s and the keys that it {@code drop}s.
 */
final class Timeline {
  /** With the output and the last step, the JSON stays under 5 MB. */
  private static final int MAX_BYTES = 4_200_000;

  private static final int LAST_STEP_BYTES = 400_000;

  private static final int ESCAPE_BYTES = 6;

  private final ObjectMapper json = new ObjectMapper();
  private final List<String> steps = new ArrayList<>();
  private final Listings listings;
  private final Output output;

  /** The listings of steps that found no room, which the last step may need. */
  private final Map<String, Object> unwritten = new LinkedHashMap<>();

  private Map<String, Object> state = Map.of();
  private long bytes;
  private boolean full;

  Timeline(Listings listings, Output output) {
    this.listings = listings;
    this.output = output;
  }

  /** Adds a step that leads to {@code boxes}, unless it finds no room. No other does after that. */
  synchronized void add(Map<String, Object> step, Map<String, Object> boxes) {
    String changes = changesTo(boxes);
    full |= bytes + sizeOf(changes) > MAX_BYTES;
    if (!full) {
      append(step, changes, boxes);
    }
  }

  /** Adds the last step, which has room of its own, and no boxes if they need more. */
  synchronized void end(Map<String, Object> step, Map<String, Object> boxes) {
    String changes = changesTo(boxes);
    if (bytes + sizeOf(changes) <= MAX_BYTES + LAST_STEP_BYTES) {
      append(step, changes, boxes);
    } else {
      full = true;
      append(step, "{}", Map.of());
    }
  }

  private String changesTo(Map<String, Object> boxes) {
    unwritten.putAll(listings.takeNew());
    Map<String, Object> set = new LinkedHashMap<>(unwritten);
    boxes.forEach(
        (key, box) -> {
          if (!Objects.equals(box, state.get(key))) {
            set.put(key, box);
          }
        });
    return write(set);
  }

  private void append(Map<String, Object> step, String changes, Map<String, Object> boxes) {
    Map<String, Object> whole = new LinkedHashMap<>(step);
    List<String> drop = state.keySet().stream().filter(key -> !boxes.containsKey(key)).toList();
    List<Output.Chunk> printed = output.takeNew();
    whole.put("set", new RawValue(changes));
    if (!drop.isEmpty()) {
      whole.put("drop", drop);
    }
    if (!printed.isEmpty()) {
      whole.put("out", printed);
    }
    String text = write(whole);
    steps.add(text);
    bytes += sizeOf(text);
    state = boxes;
    unwritten.clear();
  }

  /** Counts as if a page had to escape all that could be markup, and all but ASCII. */
  private static long sizeOf(String text) {
    long size = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      size += c > '~' || c == '<' || c == '>' || c == '&' ? ESCAPE_BYTES : 1;
    }
    return size;
  }

  /** Returns the part of its room that is taken, from 0 to 1. */
  synchronized double fullness() {
    return full ? 1 : (double) bytes / MAX_BYTES;
  }

  /** Returns the steps so far. Any thread may ask. */
  synchronized List<RawValue> steps() {
    return steps.stream().map(RawValue::new).toList();
  }

  private String write(Object value) {
    try {
      return json.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
