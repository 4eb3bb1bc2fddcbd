// Loads a library that the build embedded from the system's package. scripts/browser-libraries lists them.

import { el } from "./shared/dom.js";

/** @type {Map<string, Promise<boolean>>} */
const loads = new Map();

/** @type {(element: HTMLElement) => Promise<boolean>} */
const added = (element) => new Promise((resolve) => {
  element.addEventListener("load", () => resolve(true));
  element.addEventListener("error", () => resolve(false));
  document.head.prepend(element); // so that the page's own styles come later, and win
});

/** @type {(key: string, start: () => Promise<boolean>) => Promise<boolean>} */
async function once(key, start) {
  const load = loads.get(key) ?? start();
  loads.set(key, load);
  if (!await load) loads.delete(key);
  return load;
}

/**
 * Tells whether the library's globals are now defined. They are not if the server was built without
 * it, or cannot be reached, and then the next call tries again.
 * @param {string} name
 */
export const loadLibrary = (name) => once(name, () => Promise.all([
  added(el("script", { src: `lib/${name}/all.js` })),
  added(el("link", { rel: "stylesheet", href: `lib/${name}/all.css` })),
]).then((parts) => parts.every(Boolean)));

/**
 * Adds the part of a loaded library that few readers need.
 * @param {string} name
 */
export const loadMoreOf = (name) => once(`${name}/more`, () => added(el("script", { src: `lib/${name}/more.js` })));
