import java.math.*;
import java.nio.charset.*;
import java.text.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

/** Text and numbers. */
public class Formatting {
  public static void main(String[] args) throws Exception {
    System.out.printf("%d|%5s|%-6b|%08.3f|%,d|%x|%e|%c|%10.2g|%S%n", 42, "ab", true, Math.PI, 1234567890123L, 255, 1e-7, 'é', 12345.678, "up");
    System.out.println(String.format(Locale.ROOT, "%,.2f %+d %(d", 1234.5, 3, -4) + String.format(Locale.US, " %,.1f", -1e6));
    System.out.println("""
        two
          lines %s\
        """.formatted(Optional.of(1).map(n -> n + 1)).indent(1).strip());
    System.out.println(IntStream.rangeClosed(1, 20).boxed()
        .collect(Collectors.groupingBy(n -> n % 3, TreeMap::new, Collectors.summarizingInt(n -> n))).toString());
    System.out.println(Stream.of("b", "a", "cc").sorted(Comparator.comparing(String::length).reversed()).collect(Collectors.joining(",", "[", "]")));
    Matcher matcher = Pattern.compile("(?<word>\\p{L}+)-(\\d{2,})", Pattern.CASE_INSENSITIVE).matcher("größe-42 x-1 y-007");
    System.out.println(matcher.replaceAll("$2:${word}"));
    System.out.println(BigInteger.TWO.pow(200).mod(new BigInteger("1000000007")) + " " + BigInteger.valueOf(97).isProbablePrime(5));
    System.out.println(BigDecimal.ONE.divide(new BigDecimal(7), new MathContext(30)).sqrt(MathContext.DECIMAL64));
    Random random = new Random(1);
    System.out.println(random.nextInt(100) + " " + random.nextGaussian() + " " + new SplittableRandom(2).ints(3).sum() + (Math.random() < 1));
    System.out.println(Math.pow(2, 0.5) + " " + Math.floorMod(-7, 3) + " " + Math.hypot(3, 4) + " " + StrictMath.sin(1) + Math.fma(2, 3, 4));
    Scanner scanner = new Scanner("12 3.5 word\nrest");
    System.out.println(scanner.nextInt() + scanner.nextDouble() + scanner.next() + new Scanner(System.in).hasNextLine());
    for (String name : List.of("UTF-16", "ISO-8859-1", "windows-1252")) System.out.println(Arrays.toString("é€".getBytes(Charset.forName(name))));
    System.out.println(new DecimalFormat("#,##0.00").format(1234.567) + MessageFormat.format(" {0} has {1,number,percent}", "it", 0.25));
    System.out.println(UUID.fromString("123e4567-e89b-12d3-a456-426614174000").version() + HexFormat.of().formatHex(Base64.getDecoder().decode("AQID")));
  }
}
