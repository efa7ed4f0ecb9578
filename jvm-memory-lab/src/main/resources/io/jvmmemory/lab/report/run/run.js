Report.view("run", (panel, run) => {
  "use strict";

  const { el, card, note, swatch, table, bar, seriesColor, color } = Report;
  const { largest, bytes, nanos, count, counted, percent } = Report;
  const { points, frames } = run;
  const CROWDED_POINTS = 400;
  const RADIX = 36;
  const CLASS_COLORS = 9;
  const OTHER_COLOR = seriesColor(CLASS_COLORS);
  const PRIMITIVES = { Z: "boolean", B: "byte", C: "char", S: "short", I: "int", J: "long", F: "float", D: "double" };
  const CLOCKS = {
    nanos: { label: "Time", format: nanos },
    allocatedBytes: { label: "Allocated", format: bytes },
  };

  const words = (constant) => constant[0] + constant.slice(1).toLowerCase().replaceAll("_", " ");
  const stateNames = (frame) => (frame.event ? ["Before", "After"] : ["End"]);
  const titleOf = ({ event }) => (event ? `GC(${event.id}) ${words(event.kind)}` : "End of the run");
  const mapEnd = (map) => map.start + map.cellBytes * map.fill.length;
  const occupied = (maps) => maps.filter((map) => map.fill);

  const breakable = (name) => name.split(/(?=[.$])/).map((part) => [el("wbr"), part]);

  function sourceName(name) {
    const [, brackets, element, letter] = name.match(/^(\[+)(?:L(.*);|([ZBCSIJFD]))$/s) ?? [];
    return brackets ? (element ?? PRIMITIVES[letter]) + "[]".repeat(brackets.length) : name;
  }

  // The totals, and the charts over time.

  function totals() {
    const longest = largest(points.map((point) => point.pauseNanos));
    return Report.tiles([
      ["Collections", count(run.collections), `${count(run.fullCollections)} full`],
      ["Paused", nanos(run.totalPauseNanos), `longest ${nanos(longest)}`],
      ["Allocated", bytes(run.allocatedBytes), `${bytes(run.copiedBytes)} copied`],
      ["Peak occupancy", bytes(largest(points.map((point) => point.levels.heap))),
        `${bytes(largest(points.map((point) => point.levels.committed)))} committed`],
    ]);
  }

  function sampling() {
    const shown = frames.filter((frame) => frame.event).length;
    const sentences = [
      shown < run.collections && `The slider has ${count(shown)} of ${counted(run.collections, "collection")}. `,
      points.length < run.pointsSeen
        && `The charts keep the peaks and troughs of ${count(run.pointsSeen)} readings. `,
    ].filter(Boolean);
    return sentences.length > 0 && el("p", { class: "notice" }, "This run is sampled. ", sentences, "Totals are exact.");
  }

  /** Each series is drawn at the height of itself and all older spaces, over those before it. */
  function stackedSpaces() {
    return run.spaces.map((label, index) => ({
      label,
      color: seriesColor(index),
      values: points.map(({ levels }) => levels.spaces.slice(index).reduce((a, b) => a + b)),
      value: (_, __, ___, at) => (at == null ? "" : bytes(points[at].levels.spaces[index])),
      fill: () => Charts.tint(seriesColor(index)),
      width: points.length < CROWDED_POINTS ? 1 : 0.4,
    }));
  }

  function pauseSeries() {
    const kinds = [...new Set(points.map((point) => point.kind))].filter(Boolean);
    return kinds.map((kind, index) => ({
      label: words(kind),
      color: seriesColor(index),
      values: points.map((point) => (point.kind === kind ? point.pauseNanos : null)),
      paths: () => null,
      points: { show: true, size: 5, fill: () => color(seriesColor(index)) },
    }));
  }

  function drawCharts() {
    plots.forEach((plot) => plot.destroy());
    const x = CLOCKS[clock.value];
    const xs = points.map((point) => point[clock.value]);
    const level = (label, name, key, own) => ({ label, color: name, values: points.map((p) => p.levels[key]), ...own });
    const draw = (box, description, format, series, more) => {
      box.replaceChildren();
      return Charts.line(box, { description, x, y: { format }, xs, series, height: 190, ...more });
    };
    const roomy = largest(points.map(({ levels }) => levels.heap / levels.committed)) < 0.25;
    plots = [
      draw(occupancy, "Bytes used in each space", bytes,
        [...stackedSpaces(), level("committed", "--muted", "committed", { dash: [5, 4], width: 1, show: !roomy })],
        { height: 220, hooks: { draw: [placeMarker] } }),
      draw(offHeap, "Bytes used outside the heap", bytes,
        [level("Metaspace", seriesColor(4), "metadata"), level("Direct", seriesColor(2), "direct")]),
    ];
    if (pauseSeries().length > 0) plots.push(draw(pauses, "The length of each pause", nanos, pauseSeries()));
    else pauses.replaceChildren(note("No collection ran."));
    plots[0].over.append(marker);
    plots[0].over.addEventListener("click", ({ offsetX }) => showNearest(plots[0].posToVal(offsetX, "x")));
  }

  function placeMarker(plot) {
    const frame = frames[slider.value];
    const left = frame?.event ? plot.valToPos(frame[clock.value], "x") : -1;
    marker.hidden = !(left >= 0 && left <= plot.over.clientWidth + 1);
    marker.style.left = `${left}px`;
  }

  function showNearest(x) {
    const distances = frames.map((frame) => Math.abs(frame[clock.value] - x));
    if (frames.length > 0) show(distances.indexOf(Math.min(...distances)));
  }

  // One collection.

  /** The classes that take most room over the whole run keep their colours from frame to frame. */
  const favourites = (() => {
    const weights = new Map();
    for (const { classes, states } of frames) {
      classes.forEach((name, index) => weights.set(name, (weights.get(name) ?? 0) + states[0].amounts[index].bytes));
    }
    return [...weights].sort((a, b) => b[1] - a[1]).slice(0, CLASS_COLORS).map(([name]) => name);
  })();

  function classColors({ classes }) {
    const own = classes.map((name) => favourites.indexOf(name));
    const spare = [...Array(CLASS_COLORS).keys()].filter((index) => !own.includes(index));
    return own.map((index) => seriesColor(index < 0 ? spare.shift() : index));
  }

  /** The addresses that these maps cover. The end is that of the last cell that is surely reached. */
  function extentOf(maps) {
    const start = Math.min(...occupied(maps).map((map) => map.start));
    return { start, end: largest(occupied(maps).map((map) => mapEnd(map) - map.cellBytes + 1)) };
  }

  /**
   * Where each space lies, judged by where its objects were seen. Spaces that trade addresses, as
   * sets of regions do, are drawn over all that they share.
   */
  const ranges = (() => {
    const own = run.spaces.map((_, index) =>
      extentOf(frames.flatMap((frame) => frame.states.map((state) => state.spaces[index]))));
    const joined = [];
    for (const { start, end } of own.filter(({ end }) => end > 0).sort((a, b) => a.start - b.start)) {
      const last = joined.at(-1);
      if (last && start < last.end) Object.assign(last, { end: Math.max(last.end, end), shared: true });
      else joined.push({ start, end, shared: false });
    }
    return own.map(({ start }) => joined.find((range) => start < range.end) ?? { start: 0, end: 0 });
  })();

  function paint(canvas, map, { start, span, room }, colors) {
    const width = (canvas.width = Math.round(canvas.clientWidth * devicePixelRatio));
    const height = (canvas.height = Math.round(canvas.clientHeight * devicePixelRatio));
    const pen = canvas.getContext("2d");
    const xOf = (offset) => Math.round((offset / span) * width);
    const inks = colors.map(color);
    const otherInk = color(OTHER_COLOR);
    pen.fillStyle = color("--sunken");
    pen.fillRect(0, 0, xOf(room), height);
    for (let cell = 0; cell < map.fill.length; cell++) {
      const offset = map.start - start + cell * map.cellBytes;
      const tall = Math.ceil((parseInt(map.fill[cell], RADIX) / (RADIX - 1)) * height);
      pen.fillStyle = inks[parseInt(map.classes[cell], RADIX)] ?? otherInk;
      pen.fillRect(xOf(offset), height - tall, Math.max(1, xOf(offset + map.cellBytes) - xOf(offset)), tall);
    }
  }

  function space(frame, index, colors) {
    const maps = frame.states.map((state) => state.spaces[index]);
    const zoomed = zoom.checked && occupied(maps).length > 0;
    const { start, end, shared } = zoomed ? extentOf(maps) : ranges[index];
    const size = largest(maps.map((map) => map.usage.committedBytes));
    const reach = largest(occupied(maps).map(mapEnd)) - start;
    const span = zoomed ? reach : Math.max(1, reach, shared ? end - start : size);
    const sizes = [...new Set(maps.map((map) => bytes(map.usage.committedBytes)))].join(" → ");
    return el("div", { class: "run-space" },
      el("header", {}, el("h3", {}, run.spaces[index]),
        note(sizes, zoomed && `, zoomed to ${bytes(span)}`, shared && ` within a shared ${bytes(span)}`)),
      maps.map((map, state) => {
        const name = stateNames(frame)[state];
        const used = bytes(map.usage.usedBytes);
        const room = zoomed || shared ? span : span - size + map.usage.committedBytes;
        const canvas = el("canvas", { role: "img", "aria-label": `${name}: ${used} used in ${run.spaces[index]}` });
        painters.push(() => paint(canvas, map, { start, span, room }, colors));
        return [note(name), canvas, el("span", { class: "number" }, used)];
      }));
  }

  function classTable(frame, colors) {
    const names = [...frame.classes.map((name) => el("code", {}, breakable(sourceName(name)))), "Other classes"];
    const rows = names.map((name, index) => [
      el("div", { class: "run-class" }, swatch(colors[index] ?? OTHER_COLOR), name),
      ...frame.states.map((state) => bytes(state.amounts[index].bytes)),
      count(frame.states.at(-1).amounts[index].objects),
    ]);
    if (frame.states.every((state) => state.amounts.at(-1).objects === 0)) rows.pop();
    return table(["Class", ...stateNames(frame), frame.event ? "Objects after" : "Objects"], rows);
  }

  function describe(frame) {
    const { event } = frame;
    const figure = (value, name) => el("span", {}, el("b", {}, value), ` ${name}`);
    return [
      el("h3", {}, titleOf(frame)),
      el("span", {}, event && `${words(event.cause)} `, `at ${nanos(frame.nanos)}`),
      event && [
        event.outcome !== "COMPLETED"
          && el("span", { class: event.outcome === "PROMOTION_FAILED" && "failed" }, words(event.outcome)),
        figure(nanos(event.pauseNanos), "pause"),
        figure(bytes(event.freedBytes), "freed"),
        figure(bytes(event.copiedBytes), "copied"),
        figure(bytes(event.promotedBytes), "promoted"),
        figure(count(event.survivors), event.survivors === 1 ? "survivor" : "survivors"),
      ],
    ];
  }

  function ages({ event }) {
    const most = largest(event?.bytesByAge ?? []);
    const rows = (event?.bytesByAge ?? []).map((size, age) => [age, bar(size, most), bytes(size)]).slice(1);
    return el("section", { class: "card run-ages" }, el("h2", {}, "Ages"),
      most > 0 ? table(["Age", "", "Survivors"], rows)
        : note(event ? "This collection left no survivors with an age." : "Ages are counted by a collection."),
      event?.tenuringThreshold != null && note(`The next tenuring threshold is ${event.tenuringThreshold}.`));
  }

  const change = (frame, read) => [...new Set(frame.states.map((state) => read(state.offHeap)))].join(" → ");

  function metaspace(frame) {
    const { metadata, loaders, loaderCount } = frame.states.at(-1).offHeap;
    const row = (name, classes, size) => [[name, bar(size, metadata.usedBytes)], classes, bytes(size)];
    const rows = loaders.map((loader) => row(loader.name, count(loader.classes), loader.bytes));
    if (loaderCount > loaders.length) {
      const rest = loaders.reduce((left, loader) => left - loader.bytes, metadata.usedBytes);
      rows.push(row(counted(loaderCount - loaders.length, "other loader"), "", rest));
    }
    return card("Metaspace",
      note(change(frame, (off) => bytes(off.metadata.usedBytes)), " used, ",
        change(frame, (off) => bytes(off.metadata.committedBytes)), " committed. Loaders: ",
        change(frame, (off) => count(off.loaderCount)), "."),
      table(["Loader", "Classes", "Used"], rows));
  }

  function direct(frame) {
    const row = (name, read) => [name, ...frame.states.map((state) => read(state.offHeap))];
    const { directBytes, directMaxBytes } = frame.states.at(-1).offHeap;
    return card("Direct memory",
      note(`${percent(directBytes / Math.max(1, directMaxBytes))} of the limit of ${bytes(directMaxBytes)}.`),
      bar(directBytes, directMaxBytes),
      table(["", ...stateNames(frame)], [
        row("Buffers", (off) => count(off.directBuffers)),
        row("Their capacity", (off) => bytes(off.directBytes)),
        row("Other native memory", (off) => bytes(off.nativeBytes)),
      ]));
  }

  function show(index) {
    slider.value = index;
    const frame = frames[slider.value];
    const colors = classColors(frame);
    slider.setAttribute("aria-valuetext", titleOf(frame));
    painters = [];
    Report.fill(heading, describe(frame));
    Report.fill(heap, el("div", {}, run.spaces.map((_, at) => space(frame, at, colors))), classTable(frame, colors));
    Report.fill(details, ages(frame), metaspace(frame), direct(frame));
    repaint();
    placeMarker(plots[0]);
  }

  let plots = [];
  let painters = [];
  const repaint = () => painters.forEach((painter) => painter());
  const moveBy = (steps) => () => show(slider.valueAsNumber + steps);
  const [occupancy, pauses, offHeap] = [el("div"), el("div"), el("div")];
  const marker = el("div", { class: "run-marker" });
  const heading = el("div", { class: "run-event", "aria-live": "polite" });
  const heap = el("div", { class: "run-heap" });
  const details = el("div", { class: "columns" });
  const clock = el("select", { "aria-label": "Horizontal axis", onchange: drawCharts },
    el("option", { value: "nanos" }, "By time"), el("option", { value: "allocatedBytes" }, "By bytes allocated"));
  const slider = el("input", {
    type: "range", min: 0, max: frames.length - 1, value: 0, "aria-label": "Collection", oninput: moveBy(0),
  });
  const zoom = el("input", { type: "checkbox", checked: run.collections === 0, onchange: moveBy(0) });

  Report.fill(panel,
    totals(),
    sampling(),
    el("section", { class: "card" }, el("div", { class: "controls spread" }, el("h2", {}, "Occupancy"), clock), occupancy),
    frames.length > 0 && [
      el("section", { class: "card" },
        el("div", { class: "controls spread" }, el("h2", {}, "Heap map"), el("label", {}, zoom, " Zoom to the objects")),
        el("div", { class: "controls", hidden: frames.length < 2 },
          el("button", { onclick: moveBy(-1) }, "Previous"), slider, el("button", { onclick: moveBy(1) }, "Next")),
        heading,
        heap,
        note("Addresses rise to the right. A column is as tall as it is full, and has the colour of the class "
          + "with most of it. Dead objects count until they are collected.")),
      details,
    ],
    el("div", { class: "columns" }, card("Pauses", pauses), card("Outside the heap", offHeap)));
  drawCharts();
  if (frames.length > 0) show(0);
  new ResizeObserver(repaint).observe(heap);
  Report.onSchemeChange(repaint);
});
