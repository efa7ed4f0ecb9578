package io.jvmmemory.impl.options;

import com.google.common.collect.ImmutableMap;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;

/** The values that the user gave, and those derived from them, which take precedence. */
record OptionValues(ImmutableMap<Option<?>, Object> given, ImmutableMap<Option<?>, Object> derived)
    implements Options {
  @Override
  public <T> T get(Option<T> option) {
    Object value = derived.containsKey(option) ? derived.get(option) : given.get(option);
    return value == null ? option.defaultValue() : option.type().cast(value);
  }

  @Override
  public boolean isSet(Option<?> option) {
    return given.containsKey(option);
  }
}
