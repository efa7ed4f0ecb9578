package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyBufferTest {
  @ParameterizedTest
  @ValueSource(ints = {4, 30, 130, 514, 1022, 3000})
  void sharedBuffersWasteLittleWhateverTheObjectsSize(int words) {
    BareHeap heap = new BareHeap(1 << 19);
    BumpSpace space = heap.bumpSpace(128, 1 << 19);
    AddressStack unscanned = new AddressStack(heap);
    List<CopyBuffer> buffers =
        List.of(new CopyBuffer(space, unscanned), new CopyBuffer(space, unscanned));
    buffers.forEach(buffer -> buffer.beginSharing(1024));
    int objects = 200_000 / words;
    BitSet copies = new BitSet();

    for (int i = 0; i < objects; i++) {
      int copy = buffers.get(i % 2).allocate(words);
      copies.set(copy, copy + words);
    }
    buffers.get(0).endSharing();
    buffers.get(0).absorb(buffers.get(1));

    int copied = objects * words;
    assertThat(copies.cardinality()).isEqualTo(copied).isEqualTo(buffers.get(0).copiedWords());
    assertThat(space.usage().usedBytes()).isEqualTo(4L * copied);
    assertThat(space.occupiedWords()).isLessThanOrEqualTo(copied + copied / 31 + 2 * 1024);
    BitSet listed = new BitSet();
    for (int i = 0; i < unscanned.size(); i += 2) {
      listed.set(unscanned.get(i), unscanned.get(i + 1));
    }
    assertThat(listed).isEqualTo(copies);
  }
}
