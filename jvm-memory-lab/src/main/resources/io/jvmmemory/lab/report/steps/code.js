// The source, bytecode and output of the step-by-step view. Returns their column, and the function
// that shows the step of an index, once the boxes are those of that step.
function stepCode(data, boxes, stops, goToNextOf) {
  "use strict";
  const { steps, outputCut } = data;
  const { el, fill, card, reveal } = Report;
  const pane = (id, label) => el("div", { id: `steps-${id}`, class: "steps-pane", tabindex: 0, role: "group", "aria-label": label });
  const source = pane("source", "Source");
  const listing = pane("bytecode", "Bytecode");
  const output = pane("output", "Output");
  const sourceTitle = el("h2", {}, "Source");
  const listingTitle = el("h2", {}, "Bytecode");
  const sourceCard = el("section", { class: "card" }, sourceTitle, source);
  const codeLine = (number, text, attributes) =>
    el("div", attributes, el("span", { class: "steps-gutter" }, number), el("span", {}, text));
  let shownSource;
  let shownMethod;

  function point(list, name, line) {
    list.querySelector(`.${name}`)?.classList.remove(name);
    line?.classList.add(name);
    if (line && name === "steps-now") reveal(list, line);
  }

  function runTo(key, line) {
    const hits = stops.filter((index) =>
      steps[index].place?.method.source === key && steps[index].place.bytecode.line === line);
    goToNextOf(hits);
  }

  function renderCode(at) {
    const step = steps[at];
    const known = step.place ?? steps.findLast((each, index) => index < at && each.place)?.place;
    sourceCard.hidden = !known?.method.source;
    if (!known) return;
    const { method, bytecode } = known;
    if (method.source && method.source !== shownSource) {
      shownSource = method.source;
      sourceTitle.textContent = method.file || "Source";
      fill(source, boxes.get(method.source).map((text, index) => codeLine(index + 1, text.trimStart(), {
        style: `--indent: ${/^\s*/.exec(text)[0].replaceAll("\t", "    ").length}ch`,
        onclick: () => getSelection().isCollapsed && runTo(method.source, index + 1),
      })));
    }
    if (method !== shownMethod) {
      shownMethod = method;
      listingTitle.textContent = `Bytecode of ${method.name}`;
      fill(listing, method.code.map(({ pc, line, text }, index) => codeLine(pc,
        [text, line > 0 && line !== method.code[index - 1]?.line && el("i", {}, `line ${line}`)], {})));
    }
    const last = step.skipped || step.crash ? undefined
      : steps[stops.findLast((index) => index < at && steps[index].kind === "line")]?.place;
    point(source, "steps-last", last?.method.source === method.source ? source.children[last.bytecode.line - 1] : null);
    point(source, "steps-now", step.place && source.children[bytecode.line - 1]);
    point(listing, "steps-now", step.place && listing.children[method.code.indexOf(bytecode)]);
  }

  /** Scrolls to the end, or to the heading of a stack trace that stands there. */
  function renderOutput(at) {
    const chunks = steps.slice(0, at + 1).flatMap((step) => step.out ?? []);
    const errors = (lines) => el("span", { class: "steps-error" }, lines.join(""));
    const lines = chunks.at(-1)?.error ? chunks.pop().text.split(/^/m) : [];
    const heading = Math.max(0, lines.findLastIndex((line) => !/^(\t|Caused by: )/.test(line)));
    const tail = errors(lines.slice(heading));
    fill(output, chunks.map(({ error, text }) => (error ? errors([text]) : text)), errors(lines.slice(0, heading)), tail,
      outputCut && at === steps.length - 1 && el("i", {}, "\nThe rest of the output is left out."));
    output.scrollTop = output.scrollHeight;
    if (lines.length > 0) output.scrollTop += Math.min(0, tail.getBoundingClientRect().top - output.getBoundingClientRect().top - 2);
  }

  return {
    column: el("div", { id: "steps-code" }, sourceCard,
      el("section", { class: "card" }, listingTitle, listing), card("Output", output)),
    render(at) {
      // The output comes first, since its height decides how much of the source shows.
      renderOutput(at);
      renderCode(at);
    },
  };
}
