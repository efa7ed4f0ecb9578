Report.view("comparison", (panel, results) => {
  "use strict";

  const { el, fill, card, note, swatch, bar, seriesColor, color } = Report;
  const { largest, bytes, count, counted, rounded, percent } = Report;
  const { collectors, cells } = results;
  const FAULTS = ["failed", "wrong checksum"];

  const millis = (n) => Report.nanos(n * 1e6);
  const isOk = (cell) => cell.status === "ok";
  const ascending = (values) => [...new Set(values)].sort((a, b) => a - b);
  const colorOf = (collector) => seriesColor(collectors.indexOf(collector));
  const isDashed = (collector) => collectors.findIndex((other) => colorOf(other) === colorOf(collector))
    < collectors.indexOf(collector);
  const pauseAt = (cell, at) => cell.times.pauses.find(({ percentile }) => percentile >= at)?.millis;
  const status = ({ status: text }, prefix) =>
    el("span", { class: `comparison-status ${FAULTS.includes(text) ? "fault" : ""}` }, prefix, text);

  const hidden = new Set();
  const isShown = ({ collector }) => !hidden.has(collector);
  const ofWorkload = (all) => all.filter(
    (each) => each.workload === results.workloads[workload.selectedIndex].name && isShown(each));
  const ofHeap = () => ofWorkload(cells).filter((cell) => cell.heap === results.heaps[heap.selectedIndex]);

  // The charts.

  let plots = [];

  /** Draws a line for each collector, through the [x, y] points that its cells give. */
  function lines(box, chosen, pointsOf, { x, dots, ...chart }) {
    const curves = collectors
      .map((name) => [name, new Map(chosen.filter((cell) => cell.collector === name).flatMap(pointsOf))])
      .filter(([, points]) => [...points.values()].some((y) => y != null));
    if (curves.length === 0) {
      box.append(note("There is nothing to draw."));
      return;
    }
    const xs = ascending(curves.flatMap(([, points]) => [...points.keys()]));
    const series = curves.map(([name, points]) => ({
      label: name,
      color: colorOf(name),
      values: xs.map((at) => points.get(at)),
      width: 2,
      dash: isDashed(name) ? [3, 3] : [],
      points: { show: dots, size: 6, fill: () => color(colorOf(name)) },
    }));
    plots.push(Charts.line(box, { x, xs, series, height: 280, ...chart }));
  }

  function drawRanges(plot, chosen) {
    const { ctx: pen, bbox } = plot;
    pen.save();
    pen.beginPath();
    pen.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    pen.clip();
    pen.setLineDash([]);
    pen.lineWidth = devicePixelRatio;
    for (const { collector, heapBytes, times } of chosen.filter(isOk)) {
      const x = plot.valToPos(heapBytes, "x", true);
      pen.strokeStyle = color(colorOf(collector));
      pen.beginPath();
      pen.moveTo(x, plot.valToPos(times.runMillis.min, "y", true));
      pen.lineTo(x, plot.valToPos(times.runMillis.max, "y", true));
      pen.stroke();
    }
    pen.restore();
  }

  function timeAgainstHeap(box) {
    const chosen = ofWorkload(cells).filter((cell) => cell.heapBytes > 0);
    const runs = chosen.filter(isOk).map((cell) => cell.times.runMillis);
    const [least, most] = [Math.min(...runs.map((run) => run.min)), largest(runs.map((run) => run.max))];
    const log = most > 10 * least;
    const margin = (min, max) => (max - min || max) / 30;
    lines(box, chosen, (cell) => [[cell.heapBytes, isOk(cell) ? cell.times.runMillis.median : null]], {
      description: "The time of a run against the size of the heap, for each collector",
      x: { label: "Heap", format: bytes, range: (_, min, max) => [min - margin(min, max), max + margin(min, max)] },
      y: { format: millis, log, range: log ? [least / 1.1, most * 1.1] : [0, most * 1.05] },
      dots: true,
      height: 320,
      hooks: { draw: [(plot) => drawRanges(plot, chosen)] },
    });
    box.append(note(results.repeats > 1 ? "Points are medians, and upright lines span the repeats. " : "Points are single runs. ",
      "A collector has no point where it did not complete."));
  }

  /** The percentiles are evenly spaced, which stretches the tail. */
  function pauseDistribution(box) {
    const chosen = ofHeap().filter(isOk);
    const percentiles = ascending(chosen.flatMap((cell) => cell.times.pauses.map((pause) => pause.percentile)));
    const name = (at) => ({ 0: "min", 100: "max" })[percentiles[at]] ?? String(percentiles[at] ?? "");
    const pointsOf = (cell) => cell.times.pauses.map((pause) => [percentiles.indexOf(pause.percentile), pause.millis || null]);
    lines(box, chosen, pointsOf, {
      description: "The length of pauses by percentile, for each collector",
      x: { label: "Percentile", format: name, spacing: 36 },
      y: { format: millis, log: true },
      dots: false,
    });
    if (results.repeats > 1) box.append(note(`The pauses of all ${results.repeats} runs together.`));
  }

  function utilisation(box) {
    const pointsOf = (cell) => cell.times.utilisation.map((point) => [point.windowMillis, point.minimum]);
    lines(box, ofHeap().filter(isOk), pointsOf, {
      description: "Minimum mutator utilisation by the length of the window, for each collector",
      x: { label: "Window", format: millis, log: true, range: (_, min, max) => [min, Math.max(max, 2 * min)] },
      y: { format: percent, range: [0, 1] },
      dots: false,
    });
    if (results.repeats > 1) box.append(note(`The median of ${results.repeats} runs, which need not have the longest pause.`));
  }

  /** Returns a bar for each entry, shortest first, and the status of those that have none. */
  function bars(entries, partsOf, format) {
    const total = (entry) => (isOk(entry) ? partsOf(entry).reduce((a, b) => a + b) : Number.MAX_VALUE);
    const whole = largest(entries.filter(isOk).map(total));
    return el("div", { class: "comparison-bars" }, entries.sort((a, b) => total(a) - total(b)).map((entry) => [
      el("span", {}, entry.collector),
      el("div", { style: `--bar: var(${colorOf(entry.collector)})` },
        isOk(entry) ? bar(partsOf(entry), whole) : status(entry)),
      el("span", { class: "number" }, isOk(entry) && format(total(entry))),
    ]));
  }

  // The table.

  const measure = (heading, read, format) => ({ heading, read: (cell) => (isOk(cell) ? read(cell) : null), format });
  const PLACE = [
    { heading: "Workload", read: (cell) => cell.workload, text: true },
    { heading: "Collector", read: (cell) => cell.collector, text: true, format: (name) => [swatch(colorOf(name)), name] },
    {
      heading: "Heap",
      read: (cell) => cell.heapBytes,
      format: (size, cell) => [cell.heap.endsWith("x") && `${cell.heap} · `, size > 0 ? bytes(size) : "unknown"],
    },
  ];
  const TIMES = [
    measure("Time", ({ times }) => times.runMillis.median, millis),
    measure("Spread", ({ times: { runMillis: run } }) => (results.repeats > 1 ? (run.max - run.min) / run.median : null), percent),
    measure("Overhead", ({ times }) => times.overhead, percent),
    measure("Throughput", ({ times }) => times.allocatedBytesPerSecond, (rate) => `${bytes(rate)}/s`),
    measure("Paused", ({ times }) => times.totalPauseMillis.median, millis),
    measure("Median pause", (cell) => pauseAt(cell, 50), millis),
    measure("99th percentile", (cell) => pauseAt(cell, 99), millis),
    measure("Longest pause", (cell) => pauseAt(cell, 100), millis),
  ];
  const counter = (heading, key, format) => measure(heading, (cell) => cell.counts[key], format);
  const COUNTS = [
    counter("Side metadata", "sideMetadataBytes", bytes),
    counter("Collections", "collections", count),
    counter("Full", "fullCollections", count),
    counter("Allocated", "allocatedBytes", bytes),
    counter("Marked", "markedBytes", bytes),
    counter("Copied", "copiedBytes", bytes),
    counter("Promoted", "promotedBytes", bytes),
    counter("Mark/cons", "markConsRatio", rounded),
    counter("Barrier hits", "barrierHits", count),
    counter("Fragmentation", "fragmentation", percent),
  ];

  let order = { column: null, direction: 1 };

  /** Cells without the value come last in either direction. */
  function compareCells(one, other) {
    const [a, b] = [order.column.read(one), order.column.read(other)];
    if (a == null || b == null) return (a == null) - (b == null);
    return order.direction * (order.column.text ? a.localeCompare(b, "en") : a - b);
  }

  function sortBy(column) {
    order = { column, direction: order.column === column ? -order.direction : 1 };
    drawTable();
    table.querySelector("[aria-sort] button").focus();
  }

  function drawTable() {
    const rows = everyWorkload.checked ? cells.filter(isShown) : ofWorkload(cells);
    const place = PLACE.slice(everyWorkload.checked ? 0 : 1);
    const measures = [TIMES, COUNTS][columns.selectedIndex].filter(({ read }) => cells.some((cell) => read(cell) != null));
    if (order.column) rows.sort(compareCells);
    const heading = (column) => el("th", {
      scope: "col",
      class: !column.text && "number",
      "aria-sort": order.column === column && (order.direction > 0 ? "ascending" : "descending"),
    }, el("button", { onclick: () => sortBy(column) }, column.heading));
    const datum = (cell) => ({ read, format = String, text }) =>
      el("td", { class: !text && "number" }, read(cell) == null ? "–" : format(read(cell), cell));
    const outcome = (cell) => el("td", { colspan: Math.max(1, measures.length) }, status(cell), " ",
      cell.message?.replace(new RegExp(`^${cell.status} `), "") ?? (cell.checksum && `No majority shares its checksum ${cell.checksum}.`));
    fill(table,
      el("thead", {}, el("tr", {}, [...place, ...measures].map(heading))),
      el("tbody", {}, rows.map((cell) =>
        el("tr", {}, place.map(datum(cell)), isOk(cell) ? measures.map(datum(cell)) : outcome(cell)))));
  }

  // The page.

  function summary() {
    const tally = new Map();
    cells.filter((cell) => !isOk(cell)).forEach((cell) => tally.set(cell.status, (tally.get(cell.status) ?? 0) + 1));
    return el("p", {}, `${count(cells.filter(isOk).length)} of ${counted(cells.length, "cell")} completed. `,
      [...tally].map(([text, number]) => [status({ status: text }, `${count(number)} `), " "]));
  }

  function draw() {
    plots.forEach((plot) => plot.destroy());
    plots = [];
    const { parameters } = results.workloads[workload.selectedIndex];
    fill(about, Object.entries(parameters).map(([name, value]) => `${name} ${value}`).join(", "));
    const size = ofHeap()[0]?.heapBytes;
    const where = size ? ` in ${bytes(size)}` : "";
    const minima = ofWorkload(results.minimumHeaps);
    const [sweep, pauses, windows] = [el("div"), el("div"), el("div")];
    const split = ({ times }) => [times.runMillis.median - times.totalPauseMillis.median, times.totalPauseMillis.median];
    fill(charts,
      results.heaps.length > 1 && card("Time against heap size", sweep),
      el("div", { class: "comparison-pair" },
        card(`Time${where}`, bars(ofHeap(), split, millis), note("The faint part is spent in pauses.")),
        minima.length > 0 && card("Minimum heap",
          bars(minima, (minimum) => [minimum.heapBytes, minimum.sideMetadataBytes], bytes),
          note("The faint part is side metadata, which the figure includes."))),
      el("div", { class: "comparison-pair" },
        card(`Pauses${where}`, pauses), card(`Minimum mutator utilisation${where}`, windows)));
    if (sweep.isConnected) timeAgainstHeap(sweep);
    pauseDistribution(pauses);
    utilisation(windows);
    drawTable();
  }

  function toggle(collector) {
    const flip = () => {
      if (!hidden.delete(collector)) hidden.add(collector);
      draw();
    };
    return el("label", { style: `--bar: var(${colorOf(collector)})` },
      el("input", { type: "checkbox", checked: true, onchange: flip }),
      el("span", { class: `comparison-line ${isDashed(collector) ? "dashed" : ""}` }), collector);
  }

  const select = (id, names, onchange) => el("select", { id, onchange }, names.map((name) => el("option", {}, name)));
  const workload = select("workload", results.workloads.map(({ name }) => name), draw);
  const heap = select("heap", results.heaps, draw);
  const columns = select("columns", ["Times", "Counts"], drawTable);
  const everyWorkload = el("input", { id: "every-workload", type: "checkbox", onchange: drawTable });
  const about = note();
  const charts = el("div", { class: "stack" });
  const table = el("table", { class: "comparison-table" });
  heap.selectedIndex = Math.floor(results.heaps.length / 2);

  fill(panel,
    cells.length < results.cellsMeasured && el("p", { class: "notice" },
      `This sweep is sampled. The page has ${count(cells.length)} of its ${count(results.cellsMeasured)} cells.`),
    el("section", { class: "card" },
      el("div", { class: "controls comparison-choices" },
        el("label", {}, "Workload ", workload), el("label", { hidden: results.heaps.length < 2 }, "Heap ", heap), summary()),
      about,
      el("div", { class: "controls comparison-collectors", role: "group", "aria-label": "Collectors" }, collectors.map(toggle))),
    charts,
    el("section", { class: "card" },
      el("div", { class: "controls spread" },
        el("h2", {}, "Cells"),
        el("div", { class: "controls comparison-choices" },
          el("label", { hidden: results.workloads.length < 2 }, everyWorkload, " All workloads"),
          el("label", {}, "Show ", columns))),
      el("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": "Cells" }, table),
      results.repeats > 1 && note(`Time and Paused are each the median of ${results.repeats} runs. `,
        "The columns of single pauses cover all those runs.")));
  if (results.workloads.length > 0) draw();
});
