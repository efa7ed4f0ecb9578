// What the step-by-step view says in words: about each step, and about its own signs.
const StepStory = (() => {
  "use strict";
  const { el, count, counted, bytes } = Report;
  const words = (constant) => constant.toLowerCase().replaceAll("_", " ");
  const where = ({ method, bytecode }) => (bytecode.line ? `line ${bytecode.line} in ${method.name}` : method.name);

  /** Returns the sentences of a step, given the boxes as they are after it. */
  function describe(step, boxes) {
    const { kind, gc, place, thread, thrown } = step;
    if (kind === "end") return ending(step);
    if (gc) return collection(step);
    const name = el("b", {}, boxes.get(thread).name);
    return kind === "throw"
      ? [name, " throws ", el("b", {}, thrown), ` at ${where(place)}.`]
      : [name, ` is at ${where(place)}. Next: `, el("code", {}, place.bytecode.text)];
  }

  function ending({ ending: text, crash, thrown, place }) {
    if (!crash) return el("b", {}, text);
    const cause = thrown === crash.exception ? "" : `after ${thrown} `;
    return [el("b", {}, `Thread ${crash.thread} died of ${crash.exception}`),
      thrown && place ? ` ${cause}at ${where(place)}. Here is the moment of the throw. ` : ". ", text];
  }

  function collection({ kind, gc }) {
    const title = el("b", {}, `Collection ${gc.id}: ${words(gc.kind)} (${words(gc.cause)}). `);
    if (kind === "mark") {
      return [title, `It finds ${counted(gc.survivors, "live object")}, the JDK's included.`,
        gc.kind === "YOUNG" && " It does not look at old objects.", " The next step shows what it does."];
    }
    const had = (fate) => Object.values(gc.fates).filter((each) => each === fate).length;
    const promoted = (amount, format) => amount > 0 && ` (${format(amount)} promoted)`;
    return [title, gc.outcome !== "COMPLETED" && `Outcome: ${words(gc.outcome)}. `,
      `Of the objects drawn, it freed ${had("FREED")} and moved ${gc.moved}`, promoted(had("PROMOTED"), count),
      `. In the whole heap it freed ${bytes(Math.max(0, gc.freedBytes))} and moved ${bytes(gc.copiedBytes)}`,
      promoted(gc.promotedBytes, bytes), "."];
  }

  const SLOT = "A local variable with no name here: it is out of scope or the compiler's own, or the class was compiled without -g. "
    + "It still keeps its object alive.";
  const STACK = "The depth and size of the running thread's stack, against -Xss. It overflows 102 KB early, at its guard zones.";
  const LEGEND = [
    ["← →", "The previous or next line, and with Shift bytecode. A click on a line goes to its next run."],
    ["C", "The next collection, and with Shift the previous one."],
    ["#5", "The number that this page gives an object. It stays when the object moves."],
    ["0x9d58 · 16 B · 1 GC", "An object's address, its size, and the number of collections that it has outlived."],
    ["(slot 1)", SLOT],
    ["PC, operands", "The offset of a frame's bytecode, and its operand stack with the top last."],
    ["promoted", "Moved to an older generation."],
    ["stack", STACK],
    ["Dashed arrow", "A weak, soft or phantom reference."],
    ["…", "An object that is not drawn."],
    ["Left out", "The JDK's frames, its interned strings, the objects that only it holds or has used, and the byte array of each string. "
      + "They all count in the gauges."],
  ];

  const legend = () => el("details", { id: "steps-legend", class: "note" },
    el("summary", {}, "Keys, and what #5, 1 GC, (slot 1) and the other signs mean"),
    el("dl", {}, LEGEND.map(([sign, meaning]) => [el("dt", {}, sign), el("dd", {}, meaning)])));

  return { words, describe, legend, SLOT, STACK };
})();
