package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Shapes that were measured in HotSpot get the same offsets and sizes here. */
class ObjectLayoutTest extends RuntimeFixture {
  private static final Pattern FIELD = Pattern.compile("([^ #]+)#([^:]+):(.)@(\\d+)");
  private static final Pattern SIZE = Pattern.compile("(\\d+)=(\\d+)");

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "object-layout.tsv", delimiter = '\t', numLinesToSkip = 1)
  void instances(String name, int bytes, String fields) {
    Map<String, ClassDefinition> hierarchy = new LinkedHashMap<>();
    List<Integer> offsets = new ArrayList<>();
    FIELD
        .matcher(fields)
        .results()
        .forEach(
            field -> {
              hierarchy
                  .computeIfAbsent(
                      field.group(1), owner -> ClassDefinition.named("recorded." + owner))
                  .field(field.group(2), field.group(3).equals("L") ? OBJECT : field.group(3));
              offsets.add(Integer.valueOf(field.group(4)));
            });

    JvmClass type = load("java.lang.Object");
    for (ClassDefinition definition : hierarchy.values()) {
      type = define(definition.extending(type.name()));
    }

    assertThat(type.instanceFields()).as(name).extracting(JvmField::offset).isEqualTo(offsets);
    assertThat(type.instanceBytes()).isEqualTo(bytes);
    assertThat(scope.allocate(type).sizeBytes()).isEqualTo(bytes);
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "array-layout.tsv", delimiter = '\t', numLinesToSkip = 1)
  void arrays(String name, int elementBytes, int baseOffset, String sizes) {
    assertThat(load(name).elementType().orElseThrow().bytes()).isEqualTo(elementBytes);
    assertThat(load(name).instanceBytes()).isEqualTo(baseOffset);
    assertThat(SIZE.matcher(sizes).results())
        .isNotEmpty()
        .allSatisfy(
            size ->
                assertThat(newArray(name, Integer.parseInt(size.group(1))).sizeBytes())
                    .isEqualTo(Long.parseLong(size.group(2))));
  }
}
