// Building elements and wording figures. Text only ever becomes text nodes, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {import("./types.js").Verdict} Verdict */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} attributes False leaves one out.
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) => parent.replaceChildren(...present(children));

/** @type {(label: string, action: () => void, kind?: string) => HTMLButtonElement} */
export function button(label, action, kind = "") {
  const element = el("button", { type: "button", class: kind }, label);
  element.addEventListener("click", action);
  return element;
}

/** @type {Record<Verdict, string>} */
export const VERDICTS = {
  AC: "Accepted", WA: "Wrong answer", TLE: "Time limit exceeded", MLE: "Memory limit exceeded",
  OLE: "Output limit exceeded", RE: "Runtime error", CE: "Compile error", JE: "Judge error",
};

/** @param {Verdict} verdict */
export const badge = (verdict) =>
  el("span", { class: `badge ${verdict}`, title: VERDICTS[verdict] }, verdict);

/** @type {(verdict: Verdict, title?: string) => HTMLElement} */
export const headline = (verdict, title = VERDICTS[verdict]) =>
  el("h2", { class: "headline" }, badge(verdict), title);

/** @param {unknown} error */
export const failure = (error) =>
  el("p", { class: "error", role: "alert" }, error instanceof Error ? error.message : `${error}`);

/**
 * A labelled block of text; nothing if there is no such text.
 * @type {(label: string, text: string | null | undefined) => Child}
 */
export const block = (label, text) =>
  typeof text === "string" &&
  el("figure", {}, el("figcaption", {}, label),
     el("pre", { tabindex: "0", class: text ? "" : "muted" }, text || "(nothing)"));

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

/** @param {?number} value */
export const number = (value) =>
  value === null ? "" : value.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {number} ms */
export const duration = (ms) => (ms < 1000 ? `${ms} ms` : `${number(ms / 1000)} s`);

/** @param {number} kib */
export const size = (kib) => `${number(Math.round(kib / 102.4) / 10)} MiB`;

/** @type {(amount: number, noun: string) => string} */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
