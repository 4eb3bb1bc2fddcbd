// One problem's statistics: its verdicts, the tests that fail most, and time and memory.

import { anyTestRan, entriesOf, gradebook, testVerdict, VERDICT_CODES } from "./data.js";
import { showWhoFailed } from "./matrix.js";
import { MEMORY, plot, TIME } from "./plot.js";
import { clickable, el, find } from "./shared/dom.js";
import { number } from "./shared/format.js";
import { VERDICTS } from "./shared/verdicts.js";

const TESTS_LISTED = 12;

/** @param {string[]} verdicts */
const tally = (verdicts) => VERDICT_CODES
  .map((code) => ({ code, times: verdicts.filter((verdict) => verdict === code).length }))
  .filter(({ times }) => times > 0);

/**
 * A bar with a segment for each verdict. It has the full width if there are `whole` verdicts.
 * @type {(verdicts: string[], whole: number) => HTMLElement}
 */
const stack = (verdicts, whole) => el("span",
  { class: "stack", style: `width:${(100 * verdicts.length) / whole}%` },
  ...tally(verdicts).map(({ code, times }) =>
    el("span", { class: code, style: `flex:${times}`, title: `${VERDICTS[code]}: ${times}` })));

/** @param {number} problem */
function failingTests(problem) {
  const tests = gradebook.problems[problem].tests
    .map((name, place) => ({
      name,
      place,
      verdicts: entriesOf[problem].flatMap((entry) => testVerdict(entry, place) ?? [])
        .filter((verdict) => verdict !== "AC"),
    }))
    .filter((test) => test.verdicts.length > 0)
    .sort((a, b) => b.verdicts.length - a.verdicts.length);
  if (tests.length === 0) return [el("p", { class: "note" }, "No test failed.")];
  const buttons = tests.map(({ name, place, verdicts }) => clickable(
    el("button", { class: "failing", title: `Show who failed ${name}` }, el("span", {}, name),
      stack(verdicts, tests[0].verdicts.length), el("span", {}, number(verdicts.length))),
    () => showWhoFailed(problem, place)));
  const rest = buttons.splice(TESTS_LISTED);
  const summary = el("summary", { class: "note" }, `${rest.length} more`);
  return rest.length > 0 ? [...buttons, el("details", {}, summary, ...rest)] : buttons;
}

/** @param {number} problem */
export function drawProblem(problem) {
  const verdicts = entriesOf[problem].map((entry) => entry.verdict);
  const ran = entriesOf[problem].filter(anyTestRan);
  const width = Math.max(find("#time-plot").clientWidth, 300);
  [...find("#tabs").children].forEach((tab, k) =>
    tab.setAttribute("aria-pressed", String(k === problem)));
  find("#verdicts").replaceChildren(stack(verdicts, Math.max(verdicts.length, 1)),
    el("p", { class: "legend" }, ...tally(verdicts).map(({ code, times }) =>
      el("span", { class: `verdict ${code}` }, el("b", {}, VERDICTS[code]), ` ${times}`))));
  find("#failing").replaceChildren(...failingTests(problem));
  find("#time-plot").replaceChildren(plot(ran, TIME, width));
  find("#memory-plot").replaceChildren(plot(ran, MEMORY, width));
}
