package io.jvmmemory.lab.report.steps;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.lab.report.steps.Contents.Part;
import io.jvmmemory.lab.report.steps.Contents.Shape;
import io.jvmmemory.lab.report.steps.Identities.Identity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the objects to draw: what the program reaches, and what it once reached and is now
 * garbage or in the string table. It uses only views, so it can look during a pause.
 */
final class HeapPicture {
  private static final int MAX_REACHED = 120;
  private static final int MAX_GARBAGE = 24;
  private static final int MAX_IDLE_INTERNED = 10;

  /** How many objects a search of the heap passes in the time that it takes to draw one. */
  private static final int CARD_COST = 30;

  /** An object, which has outlived the collections from number {@code born} on. */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  record Card(
      String type,
      Shape shape,
      String space,
      long address,
      long bytes,
      long born,
      @Nullable String text,
      List<Slot> slots,
      int more,
      boolean garbage,
      boolean interned) {}

  /** Whether reachable objects are left out, and how many of the garbage are. */
  record Undrawn(boolean reached, int garbage) {}

  /** A card, and the objects worth following from it. */
  private record Drawn(Card card, List<Identity> targets) {}

  private final Heap heap;
  private final Identities identities;
  private final Contents contents = new Contents();
  private final Set<Identity> garbage = new LinkedHashSet<>();
  private final Set<Identity> undrawnGarbage = new HashSet<>();
  private final Set<Identity> idleInterned = new LinkedHashSet<>();

  /** What has been drawn since the heap last changed. */
  private final Map<Identity, Drawn> drawn = new HashMap<>();

  private Set<Identity> reached = new LinkedHashSet<>();
  private Map<Identity, Card> cards = new LinkedHashMap<>();
  private boolean crowded;
  private long cost;

  HeapPicture(Heap heap, Identities identities) {
    this.heap = heap;
    this.identities = identities;
  }

  /** Returns the objects of the last picture. */
  Map<Identity, Card> cards() {
    return cards;
  }

  /** Returns the work done so far, in objects passed. */
  long cost() {
    return cost;
  }

  /**
   * Returns the objects and the spaces, by their keys.
   *
   * @param heapChanged whether any object may differ from what it was in the last picture
   */
  Map<String, Object> draw(List<Identity> roots, boolean heapChanged) {
    if (heapChanged) {
      drawn.clear();
    }
    Set<Identity> before = reached;
    reached = new LinkedHashSet<>();
    cards = new LinkedHashMap<>();
    drawReached(roots);
    for (Identity identity : before) {
      if (!reached.contains(identity) && !identity.dead) {
        classifyDropped(identity);
      }
    }
    drawUnreached(garbage, MAX_GARBAGE);
    drawUnreached(idleInterned, MAX_IDLE_INTERNED);

    Map<String, Object> boxes = new LinkedHashMap<>();
    cards.forEach((identity, card) -> boxes.put(identity.key, card));
    boxes.put("undrawn", new Undrawn(crowded, undrawnGarbage.size()));
    for (SpaceUsage space : heap.usage()) {
      boxes.put("u" + space.name(), List.of(space.usedBytes(), space.committedBytes()));
    }
    cost += (long) CARD_COST * cards.size();
    return boxes;
  }

  /** Takes new views, since a collection has made all others stale. */
  void collectionFinished() {
    undrawnGarbage.removeIf(identity -> identity.dead);
    heap.usage().forEach(space -> heap.forEachObject(space.name(), identities::renew));
    cost += 4L * identities.count();
  }

  /** Goes breadth first, so that the objects nearest to the roots are those that find room. */
  private void drawReached(List<Identity> roots) {
    crowded = false;
    List<Identity> queue = new ArrayList<>(roots);
    for (int i = 0; i < queue.size(); i++) {
      Identity identity = queue.get(i);
      if (identity.dead || reached.contains(identity)) {
        continue;
      }
      if (reached.size() == MAX_REACHED) {
        crowded = true;
        return;
      }
      reached.add(identity);
      undrawnGarbage.remove(identity);
      cards.put(identity, cardOf(identity, queue));
    }
  }

  /** The JDK may still hold an object that the program has let go of. It is then left out. */
  private void classifyDropped(Identity identity) {
    HeapObject object = requireNonNull(identity.view);
    if (heap.isInterned(object)) {
      idleInterned.add(identity);
    } else if (!identity.fromStartUp) {
      cost += identities.count();
      if (heap.pathFromRoot(object).isEmpty()) {
        garbage.add(identity);
      }
    }
  }

  /** When there are too many, the oldest go, and the program's own objects last. */
  private void drawUnreached(Set<Identity> objects, int most) {
    objects.removeIf(identity -> identity.dead || reached.contains(identity));
    while (objects.size() > most) {
      Identity victim =
          objects.stream()
              .limit(objects.size() - most / 4)
              .filter(each -> contents.shapeOf(requireNonNull(each.view).type()) != Shape.OWN)
              .findFirst()
              .orElse(objects.iterator().next());
      if (garbage.contains(victim)) {
        undrawnGarbage.add(victim);
      }
      objects.remove(victim);
    }
    objects.forEach(identity -> cards.put(identity, cardOf(identity, new ArrayList<>())));
  }

  /** Adds the objects that are worth following to {@code queue}. */
  private Card cardOf(Identity identity, List<Identity> queue) {
    boolean isGarbage = garbage.contains(identity) && !reached.contains(identity);
    Drawn known = drawn.get(identity);
    if (known == null || known.card().garbage() != isGarbage) {
      List<Identity> targets = new ArrayList<>();
      known = new Drawn(newCard(identity, isGarbage, targets), targets);
      drawn.put(identity, known);
    }
    queue.addAll(known.targets());
    return known.card();
  }

  private Card newCard(Identity identity, boolean isGarbage, List<Identity> queue) {
    HeapObject object = requireNonNull(identity.view);
    Shape shape = contents.shapeOf(object.type());
    Contents.Shown shown = contents.of(object);
    boolean closed =
        (shape == Shape.OPAQUE && (identity.fromStartUp || isGarbage))
            || (shape == Shape.VALUES && isGarbage);
    List<Slot> slots = new ArrayList<>();
    for (Part part : closed ? List.<Part>of() : shown.parts()) {
      Object value = part.value();
      if (value instanceof HeapObject target) {
        value = refer(shape, part.name(), target, queue);
      }
      slots.add(new Slot(part.name(), value));
    }
    String type = contents.nameOf(object.type());
    return new Card(
        object.type().isArray()
            ? new StringBuilder(type).insert(type.indexOf('[') + 1, object.length()).toString()
            : type,
        shape,
        object.space(),
        object.address(),
        object.sizeBytes(),
        identity.born,
        shown.text(),
        slots,
        closed ? 0 : shown.more(),
        isGarbage,
        shape == Shape.TEXT && isShortString(object) && heap.isInterned(object));
  }

  /** Looking a string up takes as long as its text is, which is too slow for every step. */
  private static boolean isShortString(HeapObject object) {
    if (!object.type().name().equals("java.lang.String")) {
      return false;
    }
    HeapObject text = object.reference(object.type().field("value"));
    return text != null && text.length() <= 4096;
  }

  private Object refer(Shape holder, String name, HeapObject target, List<Identity> queue) {
    Shape shape = contents.shapeOf(target.type());
    if (holder == Shape.OPAQUE && (shape == Shape.OPAQUE || shape == Shape.CONTAINER)) {
      return Text.undrawn(target.type());
    }
    boolean isWeak = holder == Shape.REFERENCE && name.equals("referent");
    return identities.refer(target, isWeak ? new ArrayList<>() : queue);
  }
}
