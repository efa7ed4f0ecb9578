// The page's frame, and what its views share. Text reaches the page only as text nodes.
const Report = (() => {
  "use strict";

  const renderers = new Map();
  const SERIES_COLORS = 10;
  const present = (value) => value != null && value !== false;

  /** Registers the function that fills a view's panel when it is first shown. */
  function view(id, render) {
    renderers.set(id, render);
  }

  /**
   * Creates an element. An attribute whose value is a function, such as onclick, is a listener.
   * Children are nodes, text or arrays of them. Null, undefined and false are left out of both.
   */
  function el(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(name.slice(2), value);
      else if (present(value)) element.setAttribute(name, value);
    }
    return fill(element, children);
  }

  /** Replaces an element's children, and returns it. */
  function fill(element, ...children) {
    element.replaceChildren(...children.flat(Infinity).filter(present));
    return element;
  }

  /** Returns a table whose first column is text, and whose others are numbers. */
  function table(headings, rows) {
    const row = (tag, cells) => el("tr", {}, cells.map((cell, at) => el(tag, { class: at > 0 && "number" }, cell)));
    return el("table", {}, el("thead", {}, row("th", headings)), el("tbody", {}, rows.map((cells) => row("td", cells))));
  }

  /** Returns a bar with a stretch for each part, the first in the strongest colour. */
  function bar(parts, whole) {
    const width = (part) => (part > 0 ? `max(2px, ${Math.min(100, (100 * part) / whole)}%)` : "0");
    return el("div", { class: "bar" }, [parts].flat().map((part) => el("div", { style: `width: ${width(part)}` })));
  }

  /** Returns a row of headline figures, each a [name, value, remark]. */
  function tiles(figures) {
    return el("dl", { class: "tiles" }, figures.map(([name, value, remark]) =>
      el("div", { class: "card" }, el("dt", {}, name), el("dd", {}, value), el("dd", { class: "note" }, remark))));
  }

  const card = (title, ...children) => el("section", { class: "card" }, el("h2", {}, title), children);
  const note = (...text) => el("p", { class: "note" }, text);
  const swatch = (color) => el("span", { class: "swatch", style: `background: var(${color})` });

  /** Returns the name of the custom property that colours the nth of some things. */
  const seriesColor = (n) => `--series-${n % SERIES_COLORS}`;

  /** Returns the present value of a custom property, for a canvas. */
  const color = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

  function onSchemeChange(redraw) {
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  }

  /** Scrolls a pane so that an element in it shows. */
  function reveal(scroller, element) {
    const outer = scroller.getBoundingClientRect();
    const inner = element.getBoundingClientRect();
    if (inner.top < outer.top + 8 || inner.bottom > outer.bottom - 8) {
      scroller.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
    }
  }

  const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
  const count = (n) => n.toLocaleString("en-US");
  const counted = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
  const rounded = (n) => count(Math.abs(n) >= 100 ? Math.round(n) : Number(n.toPrecision(3)));
  const percent = (share) => `${rounded(share * 100)}%`;

  function scaled(n, step, units) {
    let unit = 0;
    for (; Math.abs(n) >= step && unit < units.length - 1; unit++) n /= step;
    return `${rounded(n)}\u00a0${units[unit]}`;
  }

  const bytes = (n) => scaled(n, 1024, ["B", "KB", "MB", "GB", "TB"]);
  const nanos = (n) => (n === 0 ? "0" : scaled(n, 1000, ["ns", "µs", "ms", "s"]));

  function start() {
    const page = JSON.parse(document.getElementById("data").textContent);
    document.title = `${page.title} · jvm-memory`;
    document.getElementById("title").append(page.title);
    document.getElementById("facts").append(
      ...page.facts.map(({ name, value }) => el("div", {}, el("dt", {}, name), el("dd", {}, value))));

    const tabs = page.tabs.map(({ id, label, data }, index) => ({
      id,
      data,
      button: el("button", {
        id: `tab-${id}`, role: "tab", "aria-controls": `view-${id}`,
        onclick: () => choose(index), onkeydown: (event) => move(event, index),
      }, label),
      panel: el("div", { id: `view-${id}`, role: "tabpanel", "aria-labelledby": `tab-${id}` }),
    }));

    function show(chosen) {
      for (const tab of tabs) {
        tab.button.setAttribute("aria-selected", tab === chosen);
        tab.button.tabIndex = tab === chosen ? 0 : -1;
        tab.panel.hidden = tab !== chosen;
      }
      if (chosen && !chosen.panel.hasChildNodes()) renderers.get(chosen.id)(chosen.panel, chosen.data);
    }

    function choose(index) {
      show(tabs[index]);
      tabs[index].button.focus();
      location.replace(`#${tabs[index].id}`);
    }

    function move(event, from) {
      const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      choose((to + tabs.length) % tabs.length);
    }

    const showAddressed = () => show(tabs.find((tab) => `#${tab.id}` === location.hash) ?? tabs[0]);
    document.getElementById("tabs").append(...tabs.map((tab) => tab.button));
    document.getElementById("tabs").hidden = tabs.length < 2;
    document.getElementById("panels").append(...tabs.map((tab) => tab.panel));
    addEventListener("hashchange", showAddressed);
    showAddressed();
  }

  return {
    view, start, el, fill, card, note, swatch, table, bar, tiles, seriesColor, color, onSchemeChange, reveal,
    largest, count, counted, rounded, percent, bytes, nanos,
  };
})();
