import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import sun.misc.Unsafe;

public class Buffers {
  public static void main(String[] args) throws Exception {
    for (ByteOrder order : new ByteOrder[] {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN}) {
      exercise(ByteBuffer.allocate(200_003).order(order));
      exercise(ByteBuffer.allocateDirect(200_003).order(order));
    }
    System.out.println(ByteBuffer.allocateDirect(0));
    for (int i = 0; i < 40; i++) {
      ByteBuffer.allocateDirect(1 << 20).put(i, (byte) i);
    }
    outsideTheLimit();
  }

  static void exercise(ByteBuffer buffer) {
    buffer.put((byte) -3).putShort((short) -2).putChar('é').putInt(0x01020304).putLong(-5L << 33);
    buffer.putFloat(1.5f).putDouble(Math.PI).put("text".getBytes(StandardCharsets.UTF_8)).flip();
    System.out.println(buffer + " " + buffer.hashCode());
    System.out.println(buffer.get() + " " + buffer.getShort() + " " + buffer.getChar());
    System.out.println(buffer.getInt() + " " + buffer.getLong() + " " + buffer.getFloat());
    System.out.println(buffer.getDouble() + " " + StandardCharsets.UTF_8.decode(buffer));

    int[] numbers = new int[40_000];
    Arrays.setAll(numbers, i -> i * 2_654_435);
    buffer.clear().position(1);
    buffer.slice().order(buffer.order()).asIntBuffer().put(numbers);
    buffer.put(70_001, buffer, 0, 100_000).position(9).compact().clear();
    short[] narrow = new short[7];
    buffer.slice(3, 20).order(buffer.order()).asShortBuffer().get(narrow, 1, 5);
    buffer.slice(5, 20).order(buffer.order()).asShortBuffer().put(narrow);
    System.out.println(Arrays.toString(narrow));
    long[] wide = new long[25_000];
    buffer.asLongBuffer().get(wide);
    System.out.println(Arrays.hashCode(wide) + " " + buffer.mismatch(buffer.duplicate().position(4)));
    try {
      buffer.getLong(199_999);
    } catch (IndexOutOfBoundsException e) {
      System.out.println(e);
    }
  }

  static void outsideTheLimit() throws Exception {
    Field field = Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    Unsafe unsafe = (Unsafe) field.get(null);
    long address = unsafe.allocateMemory(16 << 20);
    unsafe.setMemory(address, 64, (byte) 7);
    unsafe.putLong(address + 3, 0x1122334455667788L);
    address = unsafe.reallocateMemory(address, 32);
    byte[] copy = new byte[16];
    unsafe.copyMemory(null, address, copy, Unsafe.ARRAY_BYTE_BASE_OFFSET, copy.length);
    System.out.println(Arrays.toString(copy) + " " + unsafe.getChar(address + 3));
    unsafe.freeMemory(address);
    try {
      unsafe.allocateMemory(1L << 60);
    } catch (OutOfMemoryError e) {
      System.out.println(e.getMessage());
    }
  }
}
