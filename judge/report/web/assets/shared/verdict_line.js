// A verdict in words, with its score.

import { el } from "./dom.js";
import { number } from "./format.js";
import { VERDICTS } from "./verdicts.js";

/** @type {(verdict: import("./verdicts.js").Verdict, score: ?number, most: ?number) => HTMLElement} */
export function verdictLine(verdict, score, most) {
  const line = el("span", { class: `verdict ${verdict}` }, el("b", {}, VERDICTS[verdict]));
  if (verdict === "JE" || score === null) return line;
  line.append(` · score ${number(score)}`);
  if (most !== null) line.append(` of ${number(most)}`);
  return line;
}
