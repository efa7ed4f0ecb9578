// Line charts that follow the page's width and colour scheme.
const Charts = (() => {
  "use strict";

  const { el, color } = Report;
  const FONT = `12px ${getComputedStyle(document.body).fontFamily}`;
  const POWERS_OF_TWO = Array.from({ length: 50 }, (_, n) => 2 ** n);

  function axis({ label, format, log }, side) {
    const rule = { stroke: () => color("--line"), width: 1 };
    return {
      label, font: FONT, labelFont: FONT, labelSize: 18, stroke: () => color("--muted"),
      grid: rule, ticks: { ...rule, size: 4 },
      values: (_, ticks) => ticks.map((tick) => (tick == null ? "" : format(tick))),
      ...(format === Report.bytes && { incrs: POWERS_OF_TWO }),
      ...(log && { splits: (plot, _, min, max) => logTicks(min, max, plot.width), filter: (_, ticks) => ticks }),
      ...side,
    };
  }

  function logTicks(min, max, width) {
    const factors = max / min > (width < 480 ? 20 : 200) ? [1] : [1, 2, 5];
    const ticks = [];
    for (let power = Math.floor(Math.log10(min)); 10 ** power <= max; power++) {
      ticks.push(...factors.map((factor) => factor * 10 ** power));
    }
    return ticks.filter((tick) => tick >= min * 0.999 && tick <= max);
  }

  /** Returns an opaque, faint form of a colour, to fill an area with. */
  const tint = (name) => `color-mix(in srgb, ${color(name)} 35%, ${color("--surface")})`;

  function scale({ log, range }, otherwise) {
    return { time: false, distr: log ? 3 : 1, range: range ?? (log ? (_, min, max) => [min / 1.3, max * 1.3] : otherwise) };
  }

  /**
   * Draws a chart at the end of parent, which must be on the page, and returns its uPlot.
   * An axis is {format, label?, log?, range?, spacing?}. A series is {label, color, values}, with
   * any of uPlot's options. Other options go to uPlot as they are.
   */
  function line(parent, { description, x, y, xs, series, height = 240, ...options }) {
    const box = el("div", { class: "chart", role: "img", "aria-label": description });
    parent.append(box);
    const shown = (format) => (_, value) => (value == null ? "" : format(value));
    const plot = new uPlot({
      width: box.clientWidth,
      height,
      padding: [10, 24, 0, 0],
      scales: { x: scale(x), y: scale(y, (_, __, max) => [0, max > 0 ? max * 1.05 : 1]) },
      axes: [
        axis(x, { size: 28, space: x.spacing ?? 64 }),
        axis(y, { size: 64, space: 36 }),
      ],
      series: [
        { label: x.label, value: shown(x.format) },
        ...series.map(({ color: name, values, ...own }) => ({
          stroke: () => color(name),
          width: 1.5,
          points: { show: false },
          value: shown(y.format),
          ...own,
        })),
      ],
      ...options,
    }, [xs, ...series.map((one) => one.values)], box);
    new ResizeObserver(() => {
      if (box.clientWidth > 0 && box.clientWidth !== plot.width) plot.setSize({ width: box.clientWidth, height });
    }).observe(box);
    Report.onSchemeChange(() => box.isConnected && recolor(plot));
    return plot;
  }

  function recolor(plot) {
    plot.redraw(false);
    plot.root.querySelectorAll(".u-marker").forEach(({ style }, index) => {
      if (index === 0) return;
      style.borderColor = plot.series[index].stroke(plot, index);
      style.background = plot.series[index].fill(plot, index);
    });
  }

  return { line, tint };
})();
