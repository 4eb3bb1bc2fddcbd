// A problem's page.

import { get } from "./api.js";
import { el, fill } from "./shared/dom.js";
import { block, fileBlocks, withFile } from "./shared/evidence.js";
import { count, duration, size } from "./shared/format.js";
import { t } from "./shared/words.js";
import { statement } from "./statement.js";
import { openWork } from "./workbench/work.js";
import { workbench } from "./workbench/workbench.js";

/** @typedef {import("./types.js").Problem} Problem */
/** @typedef {import("./types.js").Visit} Visit */

/** @type {(problem: Problem, language?: import("./types.js").Language) => (string | false | null | undefined)[]} */
function factTexts(problem, language) {
  const terms = language && problem.by_language?.[language.id];
  const { time_limit_ms: time, memory_limit_kib: memory } = terms ?? problem;
  return [
    time === null ? t("time limit derived") : duration(time), size(memory),
    terms && t("limits for {language}", { language: language.name }), count(problem.test_count, "test"),
    problem.interactive && t("interactive"), problem.function_style && t("function or program"),
    problem.input_file && t("reads {file}", { file: problem.input_file }),
    problem.output_file && t("writes {file}", { file: problem.output_file }),
  ];
}

/** @type {(problem: Problem, language?: import("./types.js").Language) => HTMLElement} */
export const facts = (problem, language) =>
  el("ul", { class: "facts" }, ...factTexts(problem, language).map((text) => text && el("li", {}, text)));

/** @type {(problem: Problem, sample: import("./types.js").Sample, n: number) => HTMLElement} */
function sampleView(problem, sample, n) {
  const label = withFile(t("Input {n}", { n }), problem.input_file);
  return el("div", { class: "sample" },
    sample.call && block(t("Call {n}", { n }), sample.returns ? `${sample.call} → ${sample.returns}` : sample.call),
    block(t("Command {n}", { n }), sample.command),
    fileBlocks(t("Given file"), sample.files),
    el("div", { class: "pair" },
      block(sample.truncated ? t("{label} (cut short)", { label }) : label, sample.input),
      block(withFile(t("Answer {n}", { n }), problem.output_file), sample.answer)),
    fileBlocks(t("Expected file"), sample.expect_files),
    sample.output_ignored && el("p", { class: "muted" }, t("What the program prints is not checked.")),
    Boolean(sample.exit_code) && el("p", {}, t("The program must exit with code {code}.", { code: `${sample.exit_code}` })));
}

/** @param {Visit} visit */
export async function problemView(visit) {
  const { name, signal } = visit;
  /** @type {[Problem, {languages: import("./types.js").Language[]}]} */
  const [problem, { languages }] = await Promise.all([get(`problems/${encodeURIComponent(name)}`, signal), get("languages", signal)]);
  const work = await openWork(problem.id, signal);
  const limits = facts(problem);
  function showLimits() {
    const wanted = facts(problem, languages.find(({ id }) => id === work.language));
    if (!limits.isEqualNode(wanted)) fill(limits, ...wanted.children);
  }
  const samples = problem.samples ?? [];
  const article = el("article", { id: "statement", "data-scroller": true }, ...statement(problem, limits),
    samples.length > 0 && el("h2", {}, t("Samples")), ...samples.map((sample, i) => sampleView(problem, sample, i + 1)));
  const page = await workbench({ visit, problem, languages, work }, article);
  work.addEventListener("change", showLimits, { signal });
  showLimits();
  return page;
}
