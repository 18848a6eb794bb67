// Depth and rates over the last minutes.

import { compact, number } from "../core/format.js";
import { ratesOf } from "../core/history.js";
import { theme } from "../core/theme.js";
import { el, h, useLayoutEffect, useRef, useState } from "../core/view.js";
import { card } from "./parts.js";

const HEIGHT = 150;
const LEAST_SECONDS = 30;

/** @typedef {{label: string, colour: string, values: (number | null)[]}} Line */

/** @param {import("../core/history.js").Sample[]} samples */
export function charts(samples) {
  const seconds = samples.map((sample) => sample.seconds);
  const depth = [{ label: "Waiting", colour: "one", values: samples.map((sample) => sample.depth) }];
  const rates = [
    { label: "In", colour: "one", values: ratesOf(samples, "entered") },
    { label: "Out", colour: "two", values: ratesOf(samples, "received") },
  ];
  return el(
    "div.pair",
    h(Chart, { title: "Depth", seconds, lines: depth }),
    h(Chart, { title: "Messages a second", seconds, lines: rates }),
  );
}

/** @param {{title: string, seconds: number[], lines: Line[]}} props */
function Chart({ title, seconds, lines }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const plot = useRef(/** @type {Plot | null} */ (null));
  const [pointed, setPointed] = useState(/** @type {number | null} */ (null));
  const look = theme.use();
  useLayoutEffect(() => {
    const parent = /** @type {HTMLElement} */ (box.current);
    const made = (plot.current = draw(parent, lines, setPointed));
    const resizing = new ResizeObserver(() => made.setSize({ width: parent.clientWidth, height: HEIGHT }));
    resizing.observe(parent);
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, [look]);
  useLayoutEffect(() => plot.current?.setData([seconds, ...lines.map((line) => line.values)]), [look, seconds.at(-1)]);
  const legend = lines.map(({ label, colour, values }) => {
    const value = values.at(pointed ?? -1);
    return el("span.key", el("i", { class: colour }), label, el("strong", value == null ? "–" : number(value)));
  });
  return card(title, el("div.chart", { ref: box, role: "img", "aria-label": `${title} over time` }), legend);
}

/** @type {(parent: HTMLElement, lines: Line[], onPoint: (index: number | null) => void) => Plot} */
function draw(parent, lines, onPoint) {
  /** A canvas knows nothing of the style sheet's variables. @param {string} name */
  const colourOf = (name) => {
    parent.style.color = `var(--${name})`;
    return getComputedStyle(parent).color;
  };
  const axis = {
    stroke: colourOf("soft"),
    font: `11px ${getComputedStyle(parent).fontFamily}`,
    ticks: { show: false },
  };
  return new uPlot(
    {
      width: parent.clientWidth,
      height: HEIGHT,
      padding: [8, 24, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false } },
      hooks: { setCursor: [(self) => onPoint(self.cursor.idx ?? null)] },
      scales: {
        x: {
          range: ({ data: [seconds] }) => {
            const end = seconds[seconds.length - 1] ?? Date.now() / 1000;
            return [Math.min(seconds[0] ?? end, end - LEAST_SECONDS), end];
          },
        },
        y: { range: (_, __, highest) => [0, Math.max(4, highest * 1.15)] },
      },
      axes: [
        {
          ...axis,
          size: 28,
          space: 90,
          grid: { show: false },
          values: (_, ticks) => ticks.map((tick) => new Date(tick * 1000).toLocaleTimeString("sv-SE")),
        },
        {
          ...axis,
          size: 46,
          space: 28,
          grid: { stroke: colourOf("line"), width: 1 },
          values: (_, ticks) => ticks.map(compact),
        },
      ],
      series: [
        {},
        ...lines.map(({ colour }) => ({
          stroke: colourOf(colour),
          fill: colourOf(colour).replace(/rgb\((.*)\)/, "rgba($1, 0.08)"),
          width: 2,
          points: { show: (/** @type {Plot} */ self) => self.data[0].length < 3, fill: colourOf(colour) },
        })),
      ],
    },
    [[], ...lines.map(() => [])],
    parent,
  );
}
