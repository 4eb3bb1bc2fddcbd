// A run on one's own input, and a search for a counterexample.

import { follow } from "../api.js";
import { el, fill } from "../shared/dom.js";
import { block, callBlock, diagnosisLine, fileBlocks, hintLine } from "../shared/evidence.js";
import { duration, size } from "../shared/format.js";
import { plural, t } from "../shared/words.js";
import { headline } from "../widgets.js";
import { awaitDiagnosis, cancelControl, inputActions, lineRoom, message, plainHeadline, statusText } from "./parts.js";

/** @typedef {import("../types.js").Experiment} Experiment */
/** @typedef {import("../shared/dom.js").Child} Child */
/** @typedef {import("./parts.js").Host} Host */

const MAX_BOARD_CELLS = 10000;
const MAX_LABELLED_COLUMNS = 30;
const MAX_SHOWN_CHARACTERS = 64 * 1024; // a counterexample that cannot be shrunk may be far larger
const PHASES = new Map([["shrinking", t("Found one. Shrinking it…")], ["confirming", t("Confirming…")]]);

/** @param {import("../types.js").Grid} grid */
function board({ name, rows, blank, marked }) {
  const columns = rows[0]?.length ?? 0;
  if (!columns || rows.length * columns > MAX_BOARD_CELLS) return null;
  const cells = rows.flat().map((cell) => {
    const kind = marked.includes(cell) ? `mark${marked.indexOf(cell) % 2}` : "solid";
    return cell === blank ? el("span")
      : el("span", { class: kind, title: cell }, columns <= MAX_LABELLED_COLUMNS && cell);
  });
  const label = t("{name}: {rows} by {columns}, as in the input", { name, rows: rows.length, columns });
  const drawing = el("div", { class: "board", role: "img", "aria-label": label }, ...cells);
  drawing.style.setProperty("--columns", `${columns}`);
  return el("figure", {}, el("figcaption", {}, `${name}, ${rows.length} × ${columns}`), drawing);
}

/** @type {(label: string, text: ?string | undefined, truncated?: boolean) => Child} */
function textBlock(label, text, truncated = false) {
  const isCut = truncated || (text ?? "").length > MAX_SHOWN_CHARACTERS;
  return block(isCut ? t("{label} (cut short)", { label }) : label, text?.slice(0, MAX_SHOWN_CHARACTERS));
}

/**
 * Gives null, and says so, if the job was cancelled.
 * @type {(place: HTMLElement, path: string, signal: AbortSignal) => Promise<?(Experiment & {diagnosing: boolean})>}
 */
async function followed(place, path, signal) {
  const status = el("h2", { class: "headline working" }, t("Sent…"));
  const progress = el("p", { class: "muted" });
  const summary = el("div", { role: "status" }, status);
  const cancel = cancelControl(path);
  fill(place, summary, progress, cancel);
  const { result, cancellation, diagnosing } = await follow(path, (name, data) => {
    if (name === "status") status.textContent = statusText(data);
    if (name !== "progress") return;
    status.textContent = PHASES.get(data.phase) ?? t("Searching…");
    progress.textContent = plural(data.runs, "{n} input tried", "{n} inputs tried");
  }, signal);
  if (cancellation) {
    fill(summary, plainHeadline(t("Cancelled")));
    cancel.remove();
    return null;
  }
  if (!result) throw new Error(t("This problem no longer offers that."));
  return { ...result, diagnosing };
}

/**
 * The heading goes where the status was, so that a screen reader speaks it.
 * @type {(place: HTMLElement, heading: Child[], ...rest: Child[]) => void}
 */
function conclude(place, heading, ...rest) {
  const status = /** @type {HTMLElement} */ (place.firstElementChild);
  fill(status, ...heading);
  fill(place, status, ...rest);
}

/** @param {Experiment} result */
const logs = ({ verdict, compile_output: output, stderr }) => [
  verdict === "CE" && block(t("Compiler output"), output), stderr && block(t("Standard error"), stderr),
];

/** @type {(result: Experiment, host: Host) => void} */
const blame = ({ compile_output: compiler, diagnosis }, host) => host.blame({ compiler, diagnosis });

/** @param {Experiment} result */
function runTitle({ verdict, checked }) {
  if (verdict !== "AC") return headline(verdict ?? "JE");
  return checked ? headline("AC", t("Right on this input")) : plainHeadline(t("It ran; the output was not checked"));
}

/** @type {import("./parts.js").ResultView} */
export async function showRun(place, id, host) {
  const result = await followed(place, `runs/${id}`, host.signal);
  if (!result) return null;
  const { verdict, output } = result;
  const texts = el("div", { class: "pair" }, verdict !== "CE" && textBlock(t("Expected"), result.expected),
    Boolean(output || verdict === "AC" || verdict === "WA") && textBlock(t("Your output"), output, result.truncated));
  if (result.input_error) {
    conclude(place, [plainHeadline(t("This input is not valid")), message(result.input_error)],
      verdict && el("details", {}, el("summary", {}, t("What the program did with it")), message(result.message), texts, ...logs(result)));
    return null;
  }
  const title = runTitle(result);
  if (result.time_ms !== undefined && verdict !== "CE") {
    title.append(el("small", { class: "muted" }, `${duration(result.time_ms)} · ${size(result.memory_kib ?? 0)}`));
  }
  const room = el("div", { role: "status" }, diagnosisLine(result.diagnosis));
  conclude(place, [title, hintLine(result.hint)], lineRoom(), room, message(result.message), texts, ...logs(result));
  blame(result, host);
  if (result.diagnosing) {
    awaitDiagnosis(`runs/${id}`, room, host.signal, (/** @type {Experiment} */ diagnosed) => {
      blame(diagnosed, host);
      return diagnosed.diagnosis;
    });
  }
  return verdict;
}

/** @param {import("../types.js").TimedRun} run */
const inputSize = ({ input_bytes: bytes }) => bytes < 1024 ? `${bytes} B` : size(Math.round(bytes / 1024));

/** @param {import("../types.js").Growth} growth */
function growthText({ status, exponent, from, to }) {
  if (exponent !== null && from && to) {
    return t("The time grows about as size^{exponent}: from {time1} on {size1} to {time2} on {size2}.", {
      exponent: exponent.toFixed(1), time1: duration(from.time_ms), size1: inputSize(from),
      time2: duration(to.time_ms), size2: inputSize(to) });
  }
  return status === "too_quick" ? t("No run took long enough to tell how the time grows.")
    : t("The runs do not tell how the time grows with the size.");
}

/** @param {Experiment} result */
function timeNote({ slowest, growth, time_limit_ms: limit }) {
  if (!slowest || !growth || !limit) return null;
  const values = { time: duration(slowest.time_ms), limit: duration(limit), size: inputSize(slowest) };
  return el("p", { class: "muted" },
    slowest.time_ms >= limit ? t("The slowest run went over the limit of {limit}, on an input of {size}.", values)
      : t("The slowest run took {time} of the {limit} allowed, on an input of {size}.", values),
    " ", growthText(growth));
}

/** @param {Experiment} result */
const uncheckedNote = ({ checked }) => checked === false
  && el("p", {}, t("Answers to new inputs were not checked, because this problem has no reference program."));

/** @type {import("./parts.js").ResultView} */
export async function showSearch(place, id, host) {
  const result = await followed(place, `searches/${id}`, host.signal);
  if (!result) return null;
  const { verdict, input } = result;
  const tried = plural(result.runs ?? 0, "{n} input tried, with seed {seed}.", "{n} inputs tried, with seed {seed}.",
                       { seed: `${result.seed}` });
  if (!verdict) {
    const title = result.checked === false ? t("No crash or exceeded limit found") : t("No counterexample found");
    conclude(place, [plainHeadline(title), hintLine(result.hint)], uncheckedNote(result),
      el("p", { class: "muted" }, `${tried} `, t("That does not prove the program right.")), timeNote(result));
    return null;
  }
  const blamed = verdict !== "CE" && verdict !== "JE";
  conclude(place, [headline(verdict, blamed ? t("Your program fails on this input") : undefined), hintLine(result.hint)],
    blamed && el("p", { class: "muted" }, tried), verdict === "TLE" && timeNote(result),
    message(result.message), lineRoom(), diagnosisLine(result.diagnosis),
    blamed && input && inputActions(result, "counterexample.in", async () => new TextEncoder().encode(input), host),
    callBlock(result), block(t("Command"), result.command), fileBlocks(t("Given file"), result.files),
    el("div", { class: "pair" }, ...(result.grids ?? []).map(board), textBlock(t("Input"), input),
       textBlock(t("Expected"), result.expected), textBlock(t("Your output"), result.actual)),
    ...logs(result), blamed && verdict !== "TLE" && timeNote(result), blamed && uncheckedNote(result));
  blame(result, host);
  return verdict;
}
