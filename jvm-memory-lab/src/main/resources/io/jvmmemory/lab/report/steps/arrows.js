// The arrows of the step-by-step view, from each element of the canvas with data-to to the card of
// that number. Returns the function that draws them, and goes on doing so while the heap moves.
function stepArrows(canvas, heap, cards) {
  "use strict";
  const svg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const arrows = svg("svg");
  arrows.id = "steps-arrows";
  arrows.setAttribute("aria-hidden", true);
  canvas.append(arrows);
  let pointedAt;
  let pendingFrame;

  /** Returns a curve's control points and its end, on the side of the target that faces its start. */
  function route(x, y, to) {
    const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
    if (to.left > x + 8) {
      const bend = clamp((to.left - x) / 2 + Math.abs(to.top - y) / 20, 18, 90);
      const endY = clamp(y, to.top + 10, to.top + Math.min(to.height - 8, 30));
      return [[x + bend, y], [to.left - bend, endY], [to.left, endY]];
    }
    if (to.top > y + 80 && to.right < x - 60) {
      return [[x + 110, y + 30], [x + 110, to.top + 30], [to.right, to.top + 30]];
    }
    if (to.top > y) {
      const endX = clamp(x, to.left + 12, to.right - 4);
      return [[x + 44, y + 24], [endX + (endX < x ? 0 : 12), to.top - clamp((to.top - y) / 2, 18, 44)], [endX, to.top]];
    }
    const endY = clamp(y - 16, to.top + 10, to.bottom - 10);
    const start = to.right < x - 30 ? [x - 16, y + 26] : [x + 44, y];
    return [start, [to.right + 34, endY], [to.right, endY]];
  }

  function drawArrows() {
    const origin = canvas.getBoundingClientRect();
    const within = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return new DOMRect(x - origin.x, y - origin.y, width, height);
    };
    arrows.replaceChildren(...[...canvas.querySelectorAll("[data-to]")].map((from) => {
      const dot = within(from.lastChild);
      const [x, y] = [dot.x + dot.width / 2, dot.y + dot.height / 2];
      const card = cards.get(Number(from.dataset.to));
      const points = route(x, y, within(card));
      const [, [lastX, lastY], [endX, endY]] = points;
      const [group, curve, head] = [svg("g"), svg("path"), svg("polygon")];
      curve.setAttribute("d", `M ${x} ${y} C ${points.join(" ")}`);
      head.setAttribute("points", "0,0 -8,-3.5 -8,3.5");
      head.setAttribute("transform",
        `translate(${endX} ${endY}) rotate(${(Math.atan2(endY - lastY, endX - lastX) * 180) / Math.PI})`);
      group.dataset.kind = from.dataset.arrow ?? (from.closest(".steps-frame:not(.steps-running)") ? "caller" : "");
      if (group.dataset.kind === "garbage" && card.dataset.garbage === "false") group.dataset.kind = "faint";
      group.dataset.target = from.dataset.to;
      group.classList.toggle("steps-lit", Boolean(pointedAt) && (pointedAt === card || pointedAt.contains(from)));
      group.append(curve, head);
      return group;
    }));
    cancelAnimationFrame(pendingFrame);
    if (heap.getAnimations({ subtree: true }).length > 0) pendingFrame = requestAnimationFrame(drawArrows);
  }

  canvas.addEventListener("pointerover", ({ target }) => {
    pointedAt = target.closest("[data-to], [data-object]");
    drawArrows();
  });

  return drawArrows;
}
