import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Echo {
  public static void main(String[] args) throws IOException {
    System.out.println(String.join("|", args));
    System.err.println(System.getProperty("colour"));
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      System.out.println(line.length());
    }
    System.exit(args.length);
  }
}
