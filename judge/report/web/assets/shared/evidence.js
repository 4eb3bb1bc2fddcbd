// Shows why a test failed: where the output first differs, the texts, and standard error.

import { el } from "./dom.js";
import { t } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @typedef {{line: number, column: number, expected: string, actual: string}} Difference
 * @typedef {{name: string, text: string}} FileExcerpt
 * @typedef {{kind: string, file: ?string, line: ?number, message: string}} Diagnosis
 *
 * @typedef {object} Test One test's result, as in the document of `judge run --json`.
 * @property {string} name
 * @property {import("./verdicts.js").Verdict} verdict
 * @property {number} time_ms
 * @property {number} memory_kib
 * @property {string} message
 * @property {string} [judge_message] What a checker said for staff alone.
 * @property {string} [call] Of a function, with its arguments.
 * @property {string} [command]
 * @property {FileExcerpt[]} [files] Those put in the working folder.
 * @property {string} [input_file] The input was given as this file.
 * @property {string} [output_file] The expected and the actual text are this file's.
 * @property {string} [stdout] What was printed besides.
 * @property {string} [input]
 * @property {string} [expected]
 * @property {string} [actual]
 * @property {string} [stderr]
 * @property {Difference} [difference]
 * @property {?Diagnosis} [diagnosis]
 */

/**
 * A labelled block of text; nothing if there is no such text.
 * @type {(label: string, text: string | null | undefined) => Child}
 */
export const block = (label, text) =>
  typeof text === "string" &&
  el("figure", {}, el("figcaption", {}, label),
     el("pre", { tabindex: "0", class: text ? "" : "muted" }, text || t("(nothing)")));

/**
 * The two lines. All that lies between their common start and their common end is highlighted.
 * @param {Difference} difference
 */
function differenceBlock({ line, column, expected, actual }) {
  const [a, b] = [[...expected], [...actual]];
  const shortest = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && a[head] === b[head]) head++;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  /** @type {(label: string, text: string[], tag: "ins" | "del") => HTMLElement} */
  const highlighted = (label, text, tag) => el("span", {}, el("span", { class: "muted" }, label.padEnd(10)),
    text.slice(0, head).join(""), el(tag, {}, text.slice(head, text.length - tail).join("")),
    `${text.slice(text.length - tail).join("")}\n`);
  return el("figure", { class: "difference" },
    el("figcaption", {}, t("First difference: line {line}, column {column}", { line, column })),
    el("pre", { tabindex: "0" },
       highlighted(t("expected"), a, "ins"), highlighted(t("output"), b, "del")));
}

/**
 * The call of a function, unless the message starts with it.
 * @type {(failure: {call?: string, message?: ?string}) => Child}
 */
export const callBlock = ({ call, message }) => call && !message?.startsWith(call) && block(t("Call"), call);

/** @type {(label: string, file: string | null | undefined) => string} */
export const withFile = (label, file) => (file ? `${label} (${file})` : label);

/** @type {(label: string, files?: FileExcerpt[]) => Child} */
export const fileBlocks = (label, files = []) => files.length > 0 &&
  el("div", { class: "pair" }, ...files.map(({ name, text }) => block(withFile(label, name), text)));

/**
 * The judge's one line on why a program failed, if it has one.
 * @type {(hint: string | null | undefined) => Child}
 */
export const hintLine = (hint) => hint && el("p", { class: "hint" }, el("b", {}, t("Hint:")), " ", hint);

/**
 * Where the program went wrong and why, if that is known.
 * @type {(diagnosis: Diagnosis | null | undefined) => Child}
 */
export const diagnosisLine = (diagnosis) => diagnosis &&
  el("p", { class: "hint diagnosis" }, el("b", {}, t("Diagnosis:")), " ",
     diagnosis.file && `${diagnosis.file}:${diagnosis.line}: `, diagnosis.message);

/**
 * Whether a test failed and the reason is withheld.
 * @param {Test} test
 */
export const isSecret = (test) => test.verdict !== "AC" && !test.message && test.input === undefined;

/** @type {(test: Test, outputLabel: string) => Child[]} */
export const evidence = (test, outputLabel) => [
  diagnosisLine(test.diagnosis),
  callBlock(test),
  block(t("Command"), test.command),
  test.difference && differenceBlock(test.difference),
  fileBlocks(t("Given file"), test.files),
  el("div", { class: "pair texts" }, block(withFile(t("Input"), test.input_file), test.input),
     block(withFile(t("Expected"), test.output_file), test.expected),
     block(withFile(outputLabel, test.output_file), test.actual)),
  test.stdout && block(t("Standard output"), test.stdout),
  test.stderr && block(t("Standard error"), test.stderr),
];
