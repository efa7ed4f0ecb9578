import java.io.*;
import java.nio.file.Path;
import java.security.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

/** The parts of the class library that need providers, bundles or the JDK's data files. */
public class Services {
  static void show(Callable<?> action) throws Exception { System.out.println(action.call()); }

  public static void main(String[] args) throws Exception {
    show(() -> RandomGeneratorFactory.of("L64X128MixRandom").create(7).nextLong() + " " + RandomGenerator.getDefault().nextInt(1));
    show(() -> Character.getName('ß') + Character.UnicodeScript.of('я') + Normalizer.normalize("é", Normalizer.Form.NFD).length());
    show(() -> String.format(Locale.GERMANY, "%,.2f", 1234.5) + NumberFormat.getCurrencyInstance(Locale.US).format(12.5));
    for (Locale locale : List.of(Locale.ROOT, Locale.ENGLISH, Locale.US)) {
      show(() -> DecimalFormatSymbols.getInstance(locale).equals(new DecimalFormatSymbols(locale)));
    }
    ZonedDateTime time = Instant.ofEpochSecond(1_700_000_000).atZone(ZoneId.systemDefault());
    show(() -> time.plusMonths(3).format(DateTimeFormatter.ofPattern("EEEE d MMMM yyyy HH:mm")) + Duration.ofMinutes(135));
    show(() -> time.withZoneSameInstant(ZoneId.of("Europe/Paris")) + " " + (LocalDate.now().getYear() > 1999));
    show(() -> new Date(0) + new SimpleDateFormat(" yyyy-MM-dd").format(new Date(1L << 40)));
    show(() -> HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(new byte[3])));
    show(() -> UUID.randomUUID().version() + " " + UUID.nameUUIDFromBytes(new byte[1]) + new SecureRandom().nextInt(1));
    show(() -> Path.of("a", "b", "..", "c.txt").normalize() + new File("x/y.z").getName() + System.getenv("NO_SUCH_VARIABLE"));
    show(() -> Arrays.toString("日本".getBytes("Shift_JIS")) + Collator.getInstance().compare("a", "B"));
    java.util.zip.CRC32 crc = new java.util.zip.CRC32();
    crc.update(1);
    crc.update(new byte[] {2, -3, 4}, 1, 2);
    java.util.zip.Adler32 adler = new java.util.zip.Adler32();
    adler.update(-1);
    adler.update(new byte[900]);
    show(() -> crc.getValue() + " " + adler.getValue());
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    byte[] plain = new byte[20_000];
    new Random(3).nextBytes(plain);
    Arrays.fill(plain, 3000, 15_000, (byte) 1);
    try (OutputStream zip = new java.util.zip.GZIPOutputStream(zipped)) {
      zip.write(plain);
    }
    InputStream unzip = new java.util.zip.GZIPInputStream(new ByteArrayInputStream(zipped.toByteArray()));
    show(() -> Arrays.hashCode(zipped.toByteArray()) + " " + Arrays.equals(plain, unzip.readAllBytes()));
    java.util.logging.Logger logger = java.util.logging.Logger.getLogger("guest");
    logger.fine("dropped");
    show(() -> logger.getParent().getLevel());
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out));
    out.println(new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in))).readLine());
    out.flush();
  }
}
