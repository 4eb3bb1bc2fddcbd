// Plots the time or the memory of a problem's submissions.

import { gradebook } from "./data.js";
import { clickable, el, svg } from "./shared/dom.js";
import { duration, size } from "./shared/format.js";
import { openSubmission } from "./submission.js";

/**
 * @typedef {import("./data.js").Entry} Entry
 * @typedef {{key: "time_ms" | "memory_kib", limit: "time_limit_ms" | "memory_limit_kib",
 *            ticks: number[], format: (value: number) => string}} Measure
 */

/** @type {Measure} */
export const TIME = {
  key: "time_ms", limit: "time_limit_ms", format: duration,
  ticks: [1, 10, 100, 1e3, 1e4, 1e5, 1e6],
};
/** @type {Measure} */
export const MEMORY = {
  key: "memory_kib", limit: "memory_limit_kib", format: size,
  ticks: [256, 2048, 16384, 131072, 1024 ** 2, 8 * 1024 ** 2],
};

/**
 * A lane for each language, as each has its own limit, on a logarithmic scale.
 * @param {Entry[]} entries
 * @param {Measure} measure
 * @param {number} width
 */
export function plot(entries, { key, limit, ticks, format }, width) {
  if (entries.length === 0) return el("p", { class: "note" }, "Nothing ran.");
  const [left, right, lane] = [78, width - 24, 38];
  const languages = [...new Set(entries.map((entry) => entry.language))].sort();
  const bottom = languages.length * lane;
  const most = 1.3 * entries.reduce((m, e) => Math.max(m, e[key], e[limit]), 2 * ticks[0]);
  /** @param {number} value */
  const x = (value) => left + ((right - left) * Math.log(Math.max(value / ticks[0], 1))) /
    Math.log(most / ticks[0]);
  const figure = svg("svg", {
    viewBox: `0 0 ${width} ${bottom + 18}`,
    role: "img",
    "aria-label": `${entries.length} submissions by language`,
  });
  for (const tick of ticks.filter((value) => value <= most)) {
    figure.append(svg("line", { x1: x(tick), x2: x(tick), y1: 0, y2: bottom }),
      svg("text", { x: x(tick), y: bottom + 14, "text-anchor": "middle" }, format(tick)));
  }
  languages.forEach((language, i) => {
    const at = x(entries.find((entry) => entry.language === language)?.[limit] ?? 0);
    figure.append(svg("text", { x: 0, y: (i + 0.6) * lane }, language),
      svg("line", { class: "limit", x1: at, x2: at, y1: i * lane + 2, y2: (i + 1) * lane - 2 }));
  });
  entries.forEach((entry, i) => {
    const spread = 0.22 + 0.56 * ((i * 0.618) % 1); // so that equal values do not hide each other
    const cy = (languages.indexOf(entry.language) + spread) * lane;
    const title = `${gradebook.submitters[entry.row]}: ${entry.verdict}, ${format(entry[key])}`;
    const dot = svg("circle", { class: entry.verdict, cx: x(entry[key]), cy, r: 3.5 },
      svg("title", {}, title));
    figure.append(clickable(dot, () => openSubmission(entry)));
  });
  return figure;
}
