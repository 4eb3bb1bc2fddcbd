// A submission's tests as they come in, then its result.

import { follow, get, getBytes, post, Refusal } from "../api.js";
import { el, fill } from "../shared/dom.js";
import { block, evidence, hintLine, isSecret } from "../shared/evidence.js";
import { duration, number, size } from "../shared/format.js";
import { VERDICTS } from "../shared/verdicts.js";
import { plural, t } from "../shared/words.js";
import { badge, headline, link, row, table } from "../widgets.js";
import { awaitDiagnosis, cancelControl, inputActions, lineRoom, message, plainHeadline, statusText } from "./parts.js";
import { Tiles } from "./tiles.js";

/** @typedef {import("../shared/evidence.js").Test} Test */
/** @typedef {import("../types.js").Result} Result */

/** @type {(test: Test, actions: import("../shared/dom.js").Child, foreign?: boolean) => import("../shared/dom.js").Child[]} */
const testDetails = (test, actions, foreign) => [
  el("div", { class: "test-title" }, el("h3", {}, badge(test.verdict), test.name,
     el("span", { class: "muted" }, `${duration(test.time_ms)} · ${size(test.memory_kib)}`)), actions),
  isSecret(test) && el("p", { class: "muted" }, t("{verdict}. The details are secret.", { verdict: VERDICTS[test.verdict] })),
  (test.call || !test.difference) && message(test.message),
  test.judge_message && block(t("For staff"), test.judge_message),
  ...evidence(test, foreign ? t("Output") : t("Your output")),
];

/** @param {Result} result */
function totals(result) {
  if (result.time_ms === null || result.memory_kib === null) {
    return [t("Score {score}. This assignment keeps the tests secret.", { score: number(result.score) })];
  }
  if (!result.tests.length) return [];
  const passed = result.tests.filter(({ verdict }) => verdict === "AC").length;
  return [
    plural(result.test_total, "{passed} of {n} test passed", "{passed} of {n} tests passed", { passed }),
    result.groups?.length && t("score {score}", { score: number(result.score) }),
    t("{used} of {limit}", { used: duration(result.time_ms), limit: duration(result.time_limit_ms) }),
    t("{used} of {limit}", { used: size(result.memory_kib), limit: size(result.memory_limit_kib) }),
  ].flatMap((part) => (part ? [" · ", el("span", { class: "whole" }, part)] : [])).slice(1);
}

/** @param {Result} result */
function remarks({ verdict, message: text, compile_output: output, groups = [] }) {
  const said = block(t("Compiler output"), output);
  return [
    verdict === "JE" && el("p", { class: "muted" }, t("This is not your program's fault.")),
    message(text),
    groups.length > 0 && table([t("Group"), t("Verdict"), t("Score"), t("Out of")], el("tbody", {},
      ...groups.map((g) => row(g.name, badge(g.verdict), number(g.score), number(g.max_score))))),
    output && (verdict === "CE" ? said : el("details", {}, el("summary", {}, t("What the build said")), said)),
  ];
}

/** @type {(verdict: Result["verdict"], cancellation: "withdrawn" | "stopped") => HTMLElement[]} */
function cancelledSummary(verdict, cancellation) {
  if (cancellation === "stopped") {
    return [headline(verdict, t("Cancelled")), el("p", {}, t("It counts as rejected, with no points."))];
  }
  return [plainHeadline(t("Cancelled")), el("p", {}, t("It counts for nothing."))];
}

/**
 * The server has no copy of an input that a generator makes, so a worker is asked for it by a run.
 * @type {(path: string, test: string, signal: AbortSignal) => Promise<Uint8Array<ArrayBuffer>>}
 */
async function wholeInput(path, test, signal) {
  try {
    return await getBytes(`${path}/input?${new URLSearchParams({ test })}`);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 422)) throw error;
  }
  const [{ problem, language }, upload] = await Promise.all([get(path, signal), get(`${path}/source`, signal)]);
  const { id } = await post("runs", { problem, language, filename: upload.filename, source_base64: upload.source_base64, test });
  const { result } = await follow(`runs/${id}`, () => {}, signal);
  if (result?.input !== undefined) return new TextEncoder().encode(result.input);
  throw new Error(result?.verdict === "JE" ? result.message : t("This input is too large to fetch, or is not text."));
}

/** @type {import("./parts.js").ResultView} */
export async function showSubmission(place, id, host) {
  const path = `submissions/${id}`;
  /** @type {?Result} */
  let ended = null;
  const details = el("div", { class: "details" });
  const lateDiagnosis = el("div", { role: "status" });
  const tiles = new Tiles((test) => {
    if (lateDiagnosis.querySelector(".diagnosis")) fill(lateDiagnosis); // from now on it is among the details
    const actions = ended && test?.input && inputActions(test, `${test.name.replaceAll("/", "-")}.in`,
      () => wholeInput(path, test.name, host.signal), host);
    fill(details, ...(test ? testDetails(test, actions, host.foreign) : []));
    host.blame({ compiler: ended?.compile_output, diagnosis: test?.diagnosis });
  });
  const summary = el("div", { role: "status" });
  /** @param {string} text */
  const working = (text) => fill(summary, el("h2", { class: "headline working" }, text));
  const progress = el("p", { class: "muted" });
  const cancel = cancelControl(path, t("If cancelled after it has started, it is rejected and earns no points."));
  let settled = false;
  working(t("Sent…"));
  fill(place, el("div", { class: "title" }, summary, link("submissions", id, `#${id}`)), progress,
       tiles.element, cancel, lineRoom(), lateDiagnosis, details);

  /** @type {{result: Result, cancellation: import("../types.js").Job["cancellation"], diagnosing: boolean}} */
  const { result, cancellation, diagnosing } = await follow(path, (name, data) => {
    if (name === "status") {
      settled = Boolean(data.settled_verdict);
      if (!settled) working(statusText(data));
      else fill(summary, headline(data.settled_verdict), el("p", { class: "muted" }, t("The score is still being worked out…")));
    }
    if (name === "restart") tiles.reset(0);
    if (name !== "test") return;
    if (tiles.tiles.length !== data.total) tiles.reset(data.total);
    tiles.set(data.index, data);
    progress.textContent = plural(data.total, "{done} of {n} test", "{done} of {n} tests", { done: data.index + 1 });
  }, host.signal);

  ended = result;
  cancel.remove();
  if (cancellation) fill(summary, ...cancelledSummary(result.verdict, cancellation));
  else fill(summary, headline(result.verdict));
  fill(progress, ...(cancellation ? [] : totals(result)));
  if (!cancellation && result.hint) progress.after(el("div", { role: "status" }, hintLine(result.hint)));
  const { chosen } = tiles;
  const hadFocus = tiles.element.contains(document.activeElement);
  tiles.reset(result.tests.length && Math.max(result.test_total, result.tests.length));
  result.tests.forEach((test, index) => tiles.set(index, test));
  const named = result.tests.findIndex(({ name }) => name === host.test);
  const failed = result.tests.findIndex(({ verdict }) => verdict !== "AC" && verdict === result.verdict);
  tiles.choose([chosen, named, failed].find((index) => index >= 0) ?? -1);
  if (hadFocus) tiles.tiles[Math.max(tiles.chosen, 0)]?.focus();
  place.append(el("div", {}, ...remarks(result)));
  if (diagnosing) {
    awaitDiagnosis(path, lateDiagnosis, host.signal, (/** @type {Result} */ { tests }) => {
      const shown = result.tests[tiles.chosen];
      const wasKnown = shown?.diagnosis;
      result.tests.forEach((test, index) => (test.diagnosis = tests[index]?.diagnosis));
      host.blame({ compiler: result.compile_output, diagnosis: shown?.diagnosis });
      return wasKnown ? null : shown?.diagnosis;
    });
  }
  return cancellation === "withdrawn" ? null : result.verdict;
}
