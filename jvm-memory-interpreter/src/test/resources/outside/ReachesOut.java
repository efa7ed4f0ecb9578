import java.io.*;
import java.nio.file.*;

public class ReachesOut {
  public static void main(String[] args) {
    try {
      switch (args[0]) {
        case "read" -> new FileReader(args[1]).close();
        case "write" -> new FileWriter(args[1]).close();
        case "exists" -> new File(args[1]).exists();
        case "nio" -> Files.delete(Path.of(args[1]));
        case "socket" -> java.nio.channels.SocketChannel.open().close();
        case "process" -> new ProcessBuilder(args[1]).start();
        default -> {}
      }
    } catch (Throwable caught) {
      System.out.println(caught);
    }
  }
}
