// A program step by step: its source, its frames and its objects. The recording is a map of boxes
// that each step changes. A key starts with the kind of its box: t thread, f frame, g frames left
// out, c statics, o object, u usage of a space, k of a stack, m method and s source.
Report.view("steps", (panel, data) => {
  "use strict";
  const { el, fill, note, count, counted, bytes, reveal } = Report;
  const { steps } = data;
  if (steps.length === 0) {
    panel.append(note("The program was stopped before its first step."));
    return;
  }
  const { words } = StepStory;

  // ---- The recording

  const boxes = new Map();
  let at = -1;

  function seek(index) {
    const put = (key, box) => (box === undefined ? boxes.delete(key) : boxes.set(key, box));
    while (at < index) {
      const step = steps[++at];
      const keys = [...Object.keys(step.set), ...(step.drop ?? [])];
      step.undo ??= keys.map((key) => [key, boxes.get(key)]);
      keys.forEach((key) => put(key, step.set[key]));
    }
    while (at > index) steps[at--].undo.forEach(([key, box]) => put(key, box));
  }

  /** Returns the boxes of one numbered kind, as [number, box] in order. */
  const numbered = (kind) => [...boxes]
    .filter(([key]) => key[0] === kind && /^.\d+$/.test(key))
    .map(([key, box]) => [Number(key.slice(1)), box])
    .sort(([a], [b]) => a - b);

  const runningFrame = (step) => boxes.get(step.thread)?.frames.findLast((key) => key[0] === "f");

  function placeOf(frame) {
    const method = boxes.get(frame.method);
    return { method, bytecode: method.code.findLast(({ pc }) => pc <= frame.pc) ?? { pc: 0, line: 0, text: "" } };
  }

  let hasManyTexts = false;
  steps.forEach((step, index) => {
    seek(index);
    const frame = boxes.get(runningFrame(step));
    step.place = frame && placeOf(frame);
    if (step.kind === "line") {
      const texts = [...boxes.values()].filter((box) => box.shape === "TEXT" && !box.garbage && !box.interned);
      hasManyTexts ||= texts.length > 8;
    }
  });
  const indices = (test) => steps.flatMap((step, index) => (test(step) ? [index] : []));
  const stops = indices((step) => step.kind !== "bytecode");
  const collections = indices((step) => step.kind === "mark");
  const after = (list) => list.find((index) => index > at);
  const before = (list) => list.findLast((index) => index < at);

  // ---- Controls

  const moves = [];
  function mover(id, label, keys, target) {
    const button = el("button", { id: `steps-${id}`, title: keys, onclick: () => go(target()) }, label);
    moves.push({ button, target });
    return button;
  }
  const nextBytecode = () => (at + 1 < steps.length ? at + 1 : undefined);
  const slider = el("input", {
    type: "range", id: "steps-slider", min: 0, max: stops.length - 1, value: 0, "aria-label": "Step",
    oninput: () => go(stops[slider.value]),
  });
  const ticks = collections.map((index) =>
    el("i", { style: `left: ${(100 * stops.indexOf(index)) / (stops.length - 1)}%` }));
  const position = el("span", { class: "note steps-position" });
  const inline = el("input", { type: "checkbox", id: "steps-inline", checked: hasManyTexts, onchange: () => render() });
  const status = el("p", { id: "steps-status", role: "status" });

  addEventListener("keydown", (event) => {
    if (panel.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = {
      ArrowRight: () => (event.shiftKey ? nextBytecode() : after(stops)),
      ArrowLeft: () => (event.shiftKey ? Math.max(0, at - 1) : before(stops)),
      c: () => (event.shiftKey ? before(collections) : after(collections)),
    }[event.key === "C" ? "c" : event.key];
    if (target) {
      event.preventDefault();
      go(target());
    }
  });

  function go(index) {
    if (index === undefined) return;
    seek(index);
    render();
  }

  function renderControls(step) {
    // A button that is really disabled would drop the keyboard's focus.
    moves.forEach(({ button, target }) => button.setAttribute("aria-disabled", target() === undefined));
    slider.value = stops.findLastIndex((index) => index <= at);
    position.textContent = `${count(Number(slider.value) + 1)} of ${count(stops.length)}`;
    status.className = step.crash ? "steps-throw" : `steps-${step.kind}`;
    fill(status, step.skipped && !step.crash && el("em", {}, "Some steps before this were not recorded. "), StepStory.describe(step, boxes),
      step.renumbered && el("em", {}, " The objects are numbered anew."),
      step.framesLag && el("em", {}, " The frames are from a little earlier."));
  }

  // ---- Frames, statics and the string table

  const holders = el("div", { id: "steps-holders" });
  const objectBox = (number) => boxes.get(`o${number}`);
  const isInlined = (object) => inline.checked && object.shape === "TEXT";
  let lastValues = new Map();
  let values = new Map();

  /** Returns a value's cell. One that refers to a drawn object is where an arrow starts. */
  function cell(key, value, arrow) {
    values.set(key, value);
    const changed = lastValues.has(key) && lastValues.get(key) !== value ? " steps-changed" : "";
    const target = typeof value === "number" ? objectBox(value) : undefined;
    if (target && !isInlined(target)) {
      return el("span", { class: `steps-value${changed}`, "data-to": value, "data-arrow": arrow }, `#${value}`, el("i"));
    }
    const text = target?.text ?? (typeof value === "number" ? `#${value} …` : value);
    return el("span", { class: `steps-value${changed}${value === "null" ? " steps-null" : ""}` }, text);
  }

  const row = (name, value) => el("div", { class: "steps-row" },
    el("span", { class: "steps-name", title: name.startsWith("(slot ") && StepStory.SLOT }, name), value);
  const more = (n) => n > 0 && el("div", { class: "steps-aside" }, `${count(n)} more`);

  function frameElement(key, isRunning) {
    const frame = boxes.get(key);
    if (key[0] === "g") {
      return el("div", { class: "steps-gap" },
        frame.jdk ? `${frame.jdk}: ${counted(frame.frames, "frame")} of the JDK` : counted(frame.frames, "more frame"));
    }
    const { method, bytecode } = placeOf(frame);
    return el("div", { class: `steps-box steps-frame${isRunning ? " steps-running" : ""}` },
      el("header", {}, el("b", {}, method.name), el("span", { title: bytecode.text },
        bytecode.line > 0 && `line ${bytecode.line}, `, `PC ${frame.pc}`)),
      frame.locals.map(([name, value]) => row(name, cell(`${key} ${frame.method} ${name}`, value))),
      frame.operands.length > 0 && el("div", { class: "steps-operands" }, frame.operands.map((value, index) =>
        row(index === 0 ? "operands" : "", cell(`${key} ${index}`, value)))));
  }

  function renderHolders(step) {
    const statics = numbered("c");
    const interned = numbered("o").filter(([, object]) => object.interned);
    fill(holders,
      statics.length > 0 && el("section", { id: "steps-statics" }, el("h3", {}, "Statics"),
        statics.map(([number, { name, fields, more: rest }]) => el("div", { class: "steps-box" },
          el("header", {}, el("b", {}, name)),
          fields.map(([field, value]) => row(field, cell(`c${number} ${field}`, value))), more(rest))),
        boxes.get("moreClasses") > 0 && note(`Classes left out: ${count(boxes.get("moreClasses"))}`)),
      numbered("t").map(([, { name, state, frames }]) => el("section", { class: "steps-thread" },
        el("h3", {}, "Thread ", el("span", {}, name), state !== "RUNNABLE" && el("small", {}, words(state))),
        frames.map((key) => frameElement(key, key === runningFrame(step))))),
      boxes.get("moreThreads") > 0 && note(counted(boxes.get("moreThreads"), "more thread")),
      interned.length > 0 && el("section", { id: "steps-strings" }, el("h3", {}, "String table"),
        el("div", { class: "steps-box" }, interned.map(([number, { text }]) =>
          row(text, !inline.checked && cell(`s${number}`, number, "table"))))));
  }

  // ---- The heap

  const heap = el("div", { id: "steps-heap" });
  const bands = new Map(data.spaces.map((name, index) => {
    const band = el("div", { class: "steps-space", style: `--space: var(${Report.seriesColor(index)})` }, el("h3", {}, name));
    return [name, heap.appendChild(band)];
  }));
  const undrawn = el("p", { class: "note", id: "steps-undrawn" });
  const cards = new Map();

  function badgeOf(number, object, { kind, gc }) {
    const fate = gc?.fates[number];
    if (kind === "mark" && fate) return fate === "FREED" ? "unmarked" : "marked";
    if (kind === "collected" && (fate === "MOVED" || fate === "PROMOTED")) return words(fate);
    return object.garbage ? "garbage" : null;
  }

  function fillCard(card, number, object, step) {
    const badge = badgeOf(number, object, step);
    const survived = boxes.get("collections") - (object.born ?? 0);
    const cells = (object.slots ?? []).map(([name, value]) =>
      row(name, cell(`o${number} ${name}`, value,
        object.garbage ? "garbage" : object.shape === "REFERENCE" && name === "referent" ? "weak" : null)));
    card.className = `steps-box steps-object steps-shape-${words(object.shape)}`;
    Object.assign(card.dataset, { space: object.space, badge: badge ?? "", garbage: object.garbage ?? false });
    fill(card,
      el("header", {}, el("b", {}, object.type), el("span", { title: "Its number on this page" }, `#${number}`)),
      badge && el("span", { class: "steps-badge" }, badge),
      object.text && el("div", { class: "steps-text" }, object.text),
      cells.length > 0 && el("div", { class: "steps-slots" }, cells), more(object.more),
      el("footer", { title: "Address, size, and the collections that it has outlived" },
        `0x${object.address.toString(16)} · ${bytes(object.bytes)}`, survived > 0 && ` · ${counted(survived, "GC")}`));
  }

  function renderHeap(step) {
    const objects = new Map(numbered("o").filter(([, object]) => !isInlined(object) || object.garbage));
    for (const [number, card] of cards) {
      if (!objects.has(number)) {
        cards.delete(number);
        fadeOut(card);
      }
    }
    for (const [number, object] of objects) {
      if (!cards.has(number)) cards.set(number, heap.appendChild(el("div", { "data-object": number })));
      fillCard(cards.get(number), number, object, step);
    }
    const left = boxes.get("undrawn");
    fill(undrawn, !left && "The heap was not recorded this far.",
      left?.reached && "The program reaches more objects than are drawn. ",
      left?.garbage > 0 && `Not drawn: ${counted(left.garbage, "older object")} of garbage.`);
    arrange(objects);
  }

  const moving = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const MOTION_MS = 450;

  function fadeOut(card) {
    card.removeAttribute("data-object");
    const wasFreed = card.dataset.badge === "unmarked" && steps[at].kind === "collected";
    if (!wasFreed || !moving()) return card.remove();
    card.querySelectorAll("[data-to]").forEach((from) => from.removeAttribute("data-to"));
    card.animate({ opacity: 0 }, MOTION_MS).onfinish = () => card.remove();
  }

  function arrange(objects) {
    const HEADER = 34;
    const { spots, bottom } = StepLayout.place({ objects, cards, holders, spaces: data.spaces, room: heap.clientWidth });
    bands.forEach((band, name) => (band.style.height = `${bottom(name) ? bottom(name) + HEADER : 24}px`));
    for (const [number, { x, y }] of spots) {
      const card = cards.get(number);
      const from = card.style.transform;
      const to = `translate(${x}px, ${y + HEADER + bands.get(objects.get(number).space).offsetTop}px)`;
      card.style.transform = to;
      card.getAnimations().forEach((animation) => animation.cancel());
      if (from && card.style.transform !== from && moving()) {
        card.animate({ transform: [from, to] }, { duration: MOTION_MS, easing: "ease-in-out" });
      }
    }
  }

  // ---- The whole

  const code = stepCode(data, boxes, stops, (hits) => go(after(hits) ?? hits[0]));
  const canvas = el("div", { id: "steps-canvas" }, holders, el("div", {}, heap, undrawn));
  const diagram = el("div", { id: "steps-diagram", tabindex: 0, role: "group", "aria-label": "Frames and objects" }, canvas);
  const gauges = stepGauges(data, boxes);
  const drawArrows = stepArrows(canvas, heap, cards);

  function render() {
    const step = steps[at];
    [lastValues, values] = [step.renumbered ? new Map() : values, new Map()];
    renderControls(step);
    code.render(at);
    gauges.render(step);
    panel.classList.toggle("steps-thrown", Boolean(step.thrown));
    renderHolders(step);
    renderHeap(step);
    const running = holders.querySelector(".steps-running");
    if (running && !step.gc) reveal(diagram, running);
    drawArrows();
  }

  fill(panel,
    !data.complete && el("p", { class: "notice" },
      "This run is too long to record whole. Here are its first steps",
      collections.length > 0 && ", its first collections", " and its end. ", data.advice),
    el("div", { id: "steps-bar" },
      el("div", { class: "controls" },
        mover("back", "◀ Back", "Left arrow", () => before(stops)),
        mover("next", "Next line ▶", "Right arrow", () => after(stops)),
        mover("next-bytecode", "Next bytecode", "Shift and right arrow", nextBytecode),
        mover("next-collection", "Next collection", "C", () => after(collections)),
        steps.at(-1).crash && mover("crash", "To the crash", "The last step", () => (at < steps.length - 1 ? steps.length - 1 : undefined)),
        el("span", { class: "steps-track" }, slider, el("span", {}, ticks)), position),
      status),
    el("div", { id: "steps-main" },
      code.column,
      el("section", { class: "card" },
        el("div", { class: "steps-heading" }, el("h2", {}, "Frames and objects"),
          el("label", { class: "note" }, inline, " Write strings and boxes in place")),
        gauges.row, diagram)),
    StepStory.legend());
  seek(0);
  render();
  let drawnWidth = diagram.clientWidth;
  new ResizeObserver(() => {
    if (diagram.clientWidth === 0 || diagram.clientWidth === drawnWidth) return;
    drawnWidth = diagram.clientWidth;
    cards.forEach((card) => (card.style.transform = ""));
    requestAnimationFrame(render);
  }).observe(panel);
});
