// How full each space and the running thread's stack are. Returns their row, and the function that
// shows a step, once the boxes are those of that step.
function stepGauges(data, boxes) {
  "use strict";
  const { spaces, stackBytes } = data;
  const { el, counted, bytes } = Report;

  function gauge(color, attributes) {
    const [name, figure, meter] = [el("b"), el("span"), el("i")];
    return {
      element: el("div", { ...attributes, style: `--space: var(${color})` }, name, figure, el("span", { class: "steps-meter" }, meter)),
      show(label, used, limit) {
        name.textContent = label;
        figure.textContent = used === undefined ? "–" : bytes(used) + (limit > 0 ? ` of ${bytes(limit)}` : "");
        meter.style.width = `${used && limit ? (100 * used) / limit : 0}%`;
      },
    };
  }

  const stack = gauge("--muted", { id: "steps-stack", title: StepStory.STACK });
  const heap = spaces.map((_, index) => gauge(Report.seriesColor(index)));
  return {
    row: el("div", { id: "steps-gauges" }, [stack, ...heap].map(({ element }) => element)),
    render(step) {
      const [frames, used] = boxes.get(`k${step.thread}`) ?? [];
      stack.show(frames ? `stack: ${counted(frames, "frame")}` : "stack", used, stackBytes);
      spaces.forEach((name, index) => heap[index].show(name, ...(boxes.get(`u${name}`) ?? [])));
    },
  };
}
