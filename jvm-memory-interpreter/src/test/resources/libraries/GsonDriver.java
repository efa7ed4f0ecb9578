import com.google.gson.*;
import com.google.gson.annotations.*;
import com.google.gson.reflect.TypeToken;
import java.math.BigDecimal;
import java.util.*;

/** Gson's parser, and its binding by reflection. */
public class GsonDriver {
  enum Status { @SerializedName("open") OPEN, CLOSED }

  record Line(String item, int count, BigDecimal price) {}

  static class Entity<I> { I id; }

  static final class Order extends Entity<Long> {
    @SerializedName(value = "state", alternate = "status") private final Status status;
    List<Line> lines = new ArrayList<>();
    Map<String, double[]> extras;
    transient int ignored = 1;
    UUID key = new UUID(1, 2);

    Order(Status status) { this.status = status; }
  }

  public static void main(String[] args) {
    Gson gson = new GsonBuilder().setPrettyPrinting().serializeNulls().create();
    Order order = new Order(Status.OPEN);
    order.id = 1L << 40;
    order.lines.add(new Line("caf\u00e9 <\"x\">", 2, new BigDecimal("3.50")));
    order.extras = Map.of("weights", new double[] {1e-9, 2.5});
    String text = gson.toJson(List.of(order));
    System.out.println(text);
    List<Order> copy = gson.fromJson(text, new TypeToken<List<Order>>() {}.getType());
    System.out.println(copy.get(0).lines + " " + copy.get(0).status + copy.get(0).id + copy.get(0).ignored + copy.get(0).key);
    System.out.println(JsonParser.parseString("{a: [1, 2.0e3, 'x', null, {\"b\": true}]}"));
    System.out.println(gson.fromJson("{\"k\": [1, {\"z\": \"\\u2603\"}]}", Map.class));
    for (String bad : List.of("{\"lines\": 3}", "{\"id\": \"x\"}", "{\"lines\": [")) {
      try {
        gson.fromJson(bad, Order.class);
      } catch (JsonParseException e) {
        System.out.println(e);
      }
    }
  }
}
