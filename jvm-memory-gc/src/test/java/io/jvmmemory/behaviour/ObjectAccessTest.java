package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectAccessTest extends RuntimeFixture {
  @ParameterizedTest
  @CsvSource({
    "Z, 0, 1",
    "B, -128, 127",
    "C, 0, 65535",
    "S, -32768, 32767",
    "I, -2147483648, 2147483647"
  })
  void integersKeepTheirExtremesAndSpareTheirNeighbours(String descriptor, int min, int max) {
    JvmClass pair =
        define(ClassDefinition.named("Pair").field("low", descriptor).field("high", descriptor));
    Handle object = scope.allocate(pair);
    Handle array = newArray("[" + descriptor, 5);

    object.setInt(pair.field("high"), max);
    raw.setInt(object.raw(), pair.field("low"), min);
    array.setInt(2, max);
    array.setInt(1, min);
    raw.setInt(array.raw(), 4, max);
    heap.collectYoung();

    assertThat(object.getInt(pair.field("low"))).isEqualTo(min);
    assertThat(raw.getInt(object.raw(), pair.field("high"))).isEqualTo(max);
    assertThat(intsOf(array)).containsExactly(0, min, max, 0, max);
    assertThat(heap.inspect(array).bits(1)).isEqualTo(min);
  }

  @ParameterizedTest
  @ValueSource(
      longs = {
        Long.MIN_VALUE,
        Long.MAX_VALUE,
        -1,
        1,
        0xffffffffL,
        0x80000000L,
        0x7ff800007fc00123L,
        0x7ff0000000000000L
      })
  void wideAndFloatingValuesKeepEveryBit(long bits) {
    JvmClass mixed =
        define(ClassDefinition.named("Mixed").field("j", "J").field("d", "D").field("f", "F"));
    Handle object = scope.allocate(mixed);
    Handle longs = newArray("[J", 2);
    Handle doubles = newArray("[D", 2);
    Handle floats = newArray("[F", 2);

    object.setLong(mixed.field("j"), bits);
    object.setDouble(mixed.field("d"), Double.longBitsToDouble(bits));
    object.setFloat(mixed.field("f"), Float.intBitsToFloat((int) bits));
    longs.setLong(1, bits);
    doubles.setDouble(1, Double.longBitsToDouble(bits));
    floats.setFloat(1, Float.intBitsToFloat((int) bits));
    heap.collectYoung();

    assertThat(
            List.of(
                object.getLong(mixed.field("j")),
                longs.getLong(1),
                Double.doubleToRawLongBits(object.getDouble(mixed.field("d"))),
                Double.doubleToRawLongBits(doubles.getDouble(1))))
        .containsOnly(bits);
    assertThat(
            List.of(
                Float.floatToRawIntBits(object.getFloat(mixed.field("f"))),
                Float.floatToRawIntBits(floats.getFloat(1))))
        .containsOnly((int) bits);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[B", "[C", "[I"})
  void everyOverlappingCopyMatchesTheHosts(String arrayClass) {
    int length = 10;
    Handle array = newArray(arrayClass, length);
    for (int from = 0; from <= length; from++) {
      for (int to = 0; to <= length; to++) {
        for (int count = 0; count <= length - Math.max(from, to); count++) {
          int[] expected = IntStream.range(-length, 0).map(i -> i & 0x7f).toArray();
          IntStream.range(0, length).forEach(i -> array.setInt(i, expected[i]));

          array.copyElements(from, array, to, count);

          System.arraycopy(expected, from, expected, to, count);
          assertThat(intsOf(array)).isEqualTo(expected);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"[B", "[C"})
  void longOverlappingCopiesMatchTheHosts(String arrayClass) {
    Random random = new Random(1);
    int length = 13_000;
    Handle array = newArray(arrayClass, length);
    for (int round = 0; round < 200; round++) {
      int[] expected = random.ints(length, 0, 128).toArray();
      IntStream.range(0, length).forEach(i -> array.setInt(i, expected[i]));
      int reach = round % 2 == 0 ? 9 : length / 2;
      int from = random.nextInt(reach);
      int to = random.nextInt(reach);
      int count = random.nextInt(length - reach);

      array.copyElements(from, array, to, count);

      System.arraycopy(expected, from, expected, to, count);
      assertThat(intsOf(array)).isEqualTo(expected);
    }
  }

  @Test
  void onlySubclassesHaveAFieldOrFitItsTypeAtAnyDepth() {
    List<JvmClass> chain = new ArrayList<>();
    List<JvmClass> branches = new ArrayList<>();
    for (int level = 0; level < 18; level++) {
      String parent = level == 0 ? "Node" : "Chain" + (level - 1);
      String name = "Chain" + level;
      chain.add(
          define(
              ClassDefinition.named(name)
                  .extending(parent)
                  .field("flag", "Z")
                  .field("peer", "L" + name + ";")));
      branches.add(
          define(ClassDefinition.named("Branch" + level).extending(parent).field("other", "J")));
    }
    for (int level = 0; level < chain.size(); level++) {
      for (int other = 0; other < chain.size(); other++) {
        expectInstance(chain.get(other), chain.get(level), other >= level);
        expectInstance(branches.get(other), chain.get(level), other > level);
      }
    }
  }

  private void expectInstance(JvmClass type, JvmClass owner, boolean expected) {
    JvmField flag = owner.field("flag");
    JvmField peer = owner.field("peer");
    Handle object = scope.allocate(type);
    Handle holder = scope.allocate(owner);
    Handle array = scope.allocateArray(owner.arrayClass(), 1);
    if (expected) {
      object.setInt(flag, 1);
      holder.set(peer, object);
      array.set(0, holder.get(peer));
      assertThat(array.get(0).getInt(flag)).isEqualTo(1);
    } else {
      assertThatThrownBy(() -> object.getInt(flag)).isInstanceOf(TypeMismatchException.class);
      assertThatThrownBy(() -> object.get(peer)).isInstanceOf(TypeMismatchException.class);
      assertThatThrownBy(() -> holder.set(peer, object)).isInstanceOf(TypeMismatchException.class);
      assertThatThrownBy(() -> array.set(0, object)).isInstanceOf(ArrayStoreException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"[B", "[S", "[C", "[I"})
  void fillsEveryRangeAsArraysFillDoes(String type) {
    int value = type.equals("[C") ? 0xFE01 : -3;
    for (int from = 0; from < 9; from++) {
      for (int count = 0; from + count <= 14; count++) {
        Handle array = newArray(type, 14);
        array.setInt(from, value);
        array.fillElements(from, count);

        int[] expected = new int[14];
        Arrays.fill(expected, from, from + Math.max(1, count), value);
        assertThat(intsOf(array)).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {-1, 7})
  void fillsLongs(long value) {
    for (int count : new int[] {1, 16, 17, 3001}) {
      Handle array = newArray("[J", count + 2);
      array.setLong(1, value);
      array.fillElements(1, count);

      long[] expected = new long[count + 2];
      Arrays.fill(expected, 1, 1 + count, value);
      assertThat(IntStream.range(0, count + 2).mapToLong(array::getLong).toArray())
          .isEqualTo(expected);
      assertThatThrownBy(() -> array.fillElements(3, count))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  @OnEveryCollector
  void aYoungObjectThatFillsAnOldArraySurvives(String collector) {
    start(collector, "");
    Handle old = newArray("[LNode;", 300);
    heap.collect();
    Handle element = newNode(7);
    old.set(1, element);
    element.release();

    old.fillElements(1, 298);
    old.set(1, null);
    heap.collectYoung();

    assertThat(IntStream.range(0, 300).filter(i -> old.get(i) != null))
        .containsExactlyElementsOf(IntStream.range(2, 299).boxed().toList())
        .allMatch(i -> old.get(i).getInt(value) == 7);
  }

  @Test
  void aYoungObjectCopiedIntoAnOldArraySurvives() {
    Handle old = newArray("[LNode;", 300);
    heap.collect();
    Handle young = newArray("[" + OBJECT, 1);
    Handle element = newNode(7);
    young.set(0, element);

    young.copyElements(0, old, 299, 1);
    young.release();
    element.release();
    heap.collectYoung();

    assertThat(heap.inspect(old).space()).isEqualTo("old");
    assertThat(old.get(299).getInt(value)).isEqualTo(7);
  }

  @Test
  void aCloneIsShallowAndHasItsOwnIdentity() {
    Handle original = newNode(1);
    original.set(next, newNode(2));
    int hash = original.identityHash();

    Handle copy = scope.allocateCopy(original);
    original.setInt(value, 3);

    assertThat(copy.getInt(value)).isEqualTo(1);
    assertThat(copy.get(next).isSameObject(original.get(next))).isTrue();
    assertThat(copy.isSameObject(original)).isFalse();
    assertThat(heap.inspect(copy).identityHash()).isEmpty();
    assertThat(copy.identityHash()).isNotEqualTo(hash);
  }

  @Test
  void aRawCloneSurvivesTheCollectionThatItCauses() {
    start("copying", "-XX:StressGCInterval=1");
    Handle original = newInts(1, 2, 3);
    long reference = original.raw();
    original.release();

    assertThat(intsOf(scope.wrap(raw.allocateCopy(reference)))).containsExactly(1, 2, 3);
  }

  @OnEveryCollector
  void aHashSurvivesMovesAndCostsNoSpace(String collector) {
    start(collector, "");
    newNode(0).release();
    Handle array = newInts(1, 2, 3);
    int hash = array.identityHash();

    heap.collectYoung();
    heap.collect();

    assertThat(array.identityHash()).isEqualTo(hash).isPositive();
    assertThat(array.sizeBytes()).isEqualTo(32);
    assertThat(intsOf(array)).containsExactly(1, 2, 3);
  }

  @Test
  void closingAScopeReleasesItsHandlesButNotThoseKeptOutside() {
    HandleScope inner = main.openScope();
    Handle kept = scope.keep(inner.allocate(node));
    kept.setInt(value, 7);
    main.openScope().allocate(node);

    inner.close();
    inner.close();
    heap.collect();

    assertThat(nodeValues()).containsExactly(7);
  }

  @OnEveryCollector
  void aGlobalHandleOutlivesItsThreadAndAWeakOneKeepsNothing(String collector) {
    start(collector, "");
    GlobalHandle strong = newNode(7).newGlobal();
    GlobalHandle weak = scope.resolve(strong).newWeakGlobal();
    main.close();
    heap.collect();
    RawAccess other = jvm.newThread("other").raw();

    assertThat(other.getInt(other.resolve(weak), value)).isEqualTo(7);

    strong.close();
    heap.collect();

    assertThat(weak.isCleared()).isTrue();
    assertThat(other.resolve(weak)).isEqualTo(RawAccess.NULL);
  }
}
