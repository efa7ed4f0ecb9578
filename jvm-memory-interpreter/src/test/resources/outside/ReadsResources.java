import java.io.InputStream;
import java.net.URL;
import java.util.*;

public class ReadsResources {
  public static class First implements Runnable { public void run() { System.out.println("first"); } }

  public static class Second implements Runnable { public void run() { System.out.println("second"); } }

  public static void main(String[] args) throws Exception {
    ClassLoader loader = ReadsResources.class.getClassLoader();
    for (String name : List.of("data/both.txt", "a b.txt", "data", "data/", "/data/both.txt", "data/../messages.properties",
        "../secret.txt", "data/../../secret.txt", "missing", "nul\0")) {
      for (URL url : Collections.list(loader.getResources(name))) {
        try (InputStream in = url.openStream()) {
          System.out.println(name + ": " + url + " " + url.getProtocol() + " " + new String(in.readAllBytes()));
        }
      }
    }
    System.out.println(new Scanner(ReadsResources.class.getResourceAsStream("/data/both.txt")).nextLine());
    System.out.println(ResourceBundle.getBundle("messages").getString("greeting"));
    ServiceLoader.load(Runnable.class).forEach(Runnable::run);
  }
}
