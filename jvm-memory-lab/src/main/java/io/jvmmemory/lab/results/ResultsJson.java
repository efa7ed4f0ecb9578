package io.jvmmemory.lab.results;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jvmmemory.lab.files.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;

/** The stored form of {@link Results}. A reader skips names that it does not know. */
final class ResultsJson {
  private static final String VERSION_NAME = "formatVersion";
  private static final int VERSION = 1;

  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .disable(
              DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
              DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(
              DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
              DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
              DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private ResultsJson() {}

  static String write(Results results) {
    ObjectNode parts = MAPPER.valueToTree(results);
    ObjectNode json = MAPPER.createObjectNode().put(VERSION_NAME, VERSION);
    json.setAll(parts);
    return json.toPrettyString() + "\n";
  }

  static Results read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      JsonNode json = MAPPER.readTree(in);
      JsonNode version = json.path(VERSION_NAME);
      if (version.isMissingNode()) {
        throw new ResultsException(file + ": not the results of compare: no " + VERSION_NAME);
      }
      if (!version.isInt() || version.intValue() != VERSION) {
        throw new ResultsException(
            file + ": has format version " + version + ", and this release reads " + VERSION);
      }
      return MAPPER.treeToValue(json, Results.class);
    } catch (JsonProcessingException e) {
      throw new ResultsException(file + describe(e), e);
    } catch (IOException e) {
      throw new ResultsException(file + ": " + FileErrors.describe(e), e);
    }
  }

  private static String describe(JsonProcessingException e) {
    JsonLocation location = e.getLocation();
    String line = location != null && location.getLineNr() > 0 ? ":" + location.getLineNr() : "";
    StringJoiner path = new StringJoiner("/", " at /", "").setEmptyValue("");
    if (e instanceof JsonMappingException mapping) {
      for (JsonMappingException.Reference step : mapping.getPath()) {
        path.add(step.getIndex() < 0 ? step.getFieldName() : Integer.toString(step.getIndex()));
      }
    }
    String problem =
        e.getCause() instanceof IllegalArgumentException refusal
            ? String.valueOf(refusal.getMessage())
            : e.getOriginalMessage();
    return line + ": damaged results" + path + ": " + problem.replaceAll("\\s+", " ");
  }
}
