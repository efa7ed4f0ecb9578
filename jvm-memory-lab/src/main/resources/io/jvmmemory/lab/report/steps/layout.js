// Where the step-by-step view puts its objects.
const StepLayout = (() => {
  "use strict";
  const [MARGIN, GAP_X, GAP_Y] = [14, 34, 16];

  /**
   * Lays each space out as trees that grow to the right, with what nothing reaches below them.
   * Returns each object's spot within its space, and a function that gives a space's height.
   */
  function place({ objects, cards, holders, spaces, room }) {
    const width = room - MARGIN;
    const spots = new Map();
    const inSpace = new Map(spaces.map((name) => [name, []]));
    const bottom = (space) => Math.max(0, ...inSpace.get(space).map((spot) => spot.y + spot.height + GAP_Y));
    const sizeOf = (number) => ({ width: cards.get(number).offsetWidth, height: cards.get(number).offsetHeight });
    const targets = (element) => [...element.querySelectorAll("[data-to]:not([data-arrow=table], [data-arrow=weak])")]
      .map((from) => Number(from.dataset.to));

    /** Returns the width of the first levels of an object's tree. A list may wrap, so it counts once. */
    const reaches = new Map();
    function reach(number, levels) {
      const key = `${number} ${levels}`;
      if (!reaches.has(key)) {
        const children = levels === 0 ? [] : targets(cards.get(number))
          .filter((child) => !spots.has(child) && objects.get(child).type !== objects.get(number).type);
        reaches.set(key, sizeOf(number).width + Math.max(0, ...children.map((child) => GAP_X + reach(child, levels - 1))));
      }
      return reaches.get(key);
    }

    function put(number, x, y) {
      const object = objects.get(number);
      const spot = { x, y, ...sizeOf(number) };
      const others = inSpace.get(object.space);
      const overlaps = (other) => spot.x < other.x + other.width + 10 && other.x < spot.x + spot.width + 10
        && spot.y < other.y + other.height + GAP_Y && other.y < spot.y + spot.height + GAP_Y;
      for (let other; (other = others.find(overlaps));) spot.y = other.y + other.height + GAP_Y;
      others.push(spot);
      spots.set(number, spot);

      // The next of a list comes first, so that a list is a row.
      const isAlike = (child) => objects.get(child).type === object.type;
      const children = targets(cards.get(number)).filter((child) => !object.garbage || objects.get(child).garbage);
      let lowest = spot.y;
      for (const child of children.sort((a, b) => isAlike(b) - isAlike(a))) {
        if (spots.has(child)) continue;
        const right = spot.x + spot.width + GAP_X;
        const childWidth = sizeOf(child).width;
        const fitsOnlyBelow = right + reach(child, 2) > width && spot.x + reach(child, 2) <= width && reach(child, 2) > childWidth;
        if (objects.get(child).space !== object.space) putBelow(child);
        else if (fitsOnlyBelow && children.length === 1 && !isAlike(child)) put(child, spot.x, spot.y);
        else if (right + childWidth <= width) lowest = put(child, right, lowest).y;
        else if (isAlike(child)) putBelow(child);
        else put(child, Math.max(MARGIN, Math.min(spot.x + GAP_X, width - childWidth)), spot.y);
      }
      return spot;
    }
    const putBelow = (number) => put(number, MARGIN, bottom(objects.get(number).space));

    targets(holders).forEach((number) => spots.has(number) || putBelow(number));
    const isLinked = (number) => targets(cards.get(number))
      .some((child) => !spots.has(child) && objects.get(child).type === objects.get(number).type);
    // What only a weak reference holds stands beside that, if there is room.
    for (const [number, spot] of [...spots]) {
      const referent = Number(cards.get(number).querySelector("[data-arrow=weak]")?.dataset.to);
      const right = spot.x + spot.width + GAP_X;
      if (objects.get(referent)?.space !== objects.get(number).space || spots.has(referent)) continue;
      const next = isLinked(referent) ? GAP_X + sizeOf(referent).width : 0;
      if (right + sizeOf(referent).width + next <= width) put(referent, right, spot.y);
    }
    const cursors = new Map(spaces.map((name) => [name, { x: MARGIN, y: bottom(name) }]));
    const referred = new Set([...objects.keys()].flatMap((number) => targets(cards.get(number))));
    for (const [number, { space }] of [...objects].sort(([a], [b]) => referred.has(a) - referred.has(b))) {
      if (spots.has(number)) continue;
      const cursor = cursors.get(space);
      // A list or a cycle starts a row, so that its arrows do not wrap around other objects.
      if ((isLinked(number) || cursor.x + reach(number, 1) > width) && cursor.x > MARGIN) Object.assign(cursor, { x: MARGIN, y: bottom(space) });
      const placed = inSpace.get(space).length;
      put(number, cursor.x, cursor.y);
      cursor.x = Math.max(...inSpace.get(space).slice(placed).map((spot) => spot.x + spot.width)) + 12;
    }
    return { spots, bottom };
  }

  return { place };
})();
