// The small parts that the page's views are made of.

import { clickable, el } from "./shared/dom.js";
import { VERDICTS } from "./shared/verdicts.js";

/** @typedef {import("./shared/dom.js").Child} Child */
/** @typedef {import("./shared/verdicts.js").Verdict} Verdict */

/** @type {(label: string, action: () => void, kind?: string) => HTMLButtonElement} */
export const button = (label, action, kind = "") =>
  clickable(el("button", { type: "button", class: kind }, label), action);

/** @param {Verdict} verdict */
export const badge = (verdict) =>
  el("span", { class: `badge ${verdict}`, title: VERDICTS[verdict] }, verdict);

/** @type {(verdict: Verdict, title?: string) => HTMLElement} */
export const headline = (verdict, title = VERDICTS[verdict]) =>
  el("h2", { class: "headline" }, badge(verdict), title);

/** @param {unknown} error */
export const failure = (error) =>
  el("p", { class: "error", role: "alert" }, error instanceof Error ? error.message : `${error}`);

/** @type {(headings: string[], body: HTMLElement) => HTMLElement} */
export const table = (headings, body) =>
  el("div", { class: "card scroll", tabindex: "0" }, el("table", {},
     el("thead", {}, el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)))),
     body));

/** @param {Child[]} cells */
export const row = (...cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, cell)));

/** @type {(view: string, name: string | number, ...children: Child[]) => HTMLAnchorElement} */
export const link = (view, name, ...children) =>
  el("a", { href: `#/${view}/${encodeURIComponent(name)}` }, ...children);
