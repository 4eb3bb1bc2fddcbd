// The program's language: chosen, or else guessed by the server. What is shown here is what is sent.

import { outlast } from "../api.js";
import { recall, remember } from "../memory.js";
import { el, fill } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { button } from "../widgets.js";
import { guessLanguage } from "./send.js";

/**
 * @typedef {import("../types.js").Language} Language
 * @typedef {import("./workbench.js").Bench} Bench
 */

const KEY = "code language";
const GUESS_AFTER_MS = 300;

/**
 * Code often cannot be told from its neighbour's: C from C++, Python from PyPy, or JavaScript from TypeScript.
 * @param {Language} language
 */
const familyOf = ({ highlight }) => highlight?.replace("++", "").replace("typescript", "javascript");

/**
 * By name, and those that no worker can grade last.
 * @type {(a: Language, b: Language) => number}
 */
const listOrder = (a, b) => Number(b.available) - Number(a.available) || a.name.localeCompare(b.name, "en");

/** @param {Bench} bench */
function keepGuessing({ work, visit: { signal } }) {
  let timer = 0;
  let asked = work.program;
  // A refusal is told when the program is sent.
  const ask = () => outlast(() => guessLanguage(work, work.program, signal), signal).catch(() => {});
  work.addEventListener("change", () => {
    if (work.program === asked) return;
    asked = work.program;
    clearTimeout(timer);
    timer = setTimeout(ask, work.guess ? GUESS_AFTER_MS : GUESS_AFTER_MS / 3);
  }, { signal });
  ask();
}

/**
 * Starter code follows the language for as long as it has not been touched.
 * @type {(bench: Bench, language: string) => import("./program.js").Program}
 */
function inLanguage({ work: { program }, problem: { by_language: terms = {} } }, language) {
  const isBlank = !program.bytes && !program.source.trim();
  const isStarter = Object.values(terms).some(({ starter }) => starter === program.source);
  if (!isBlank && !isStarter) return { ...program, language };
  return { filename: "", source: terms[language]?.starter ?? "", language };
}

/** @param {Bench} bench */
export function languageChoice(bench) {
  const { work, problem, languages, visit } = bench;
  const offered = languages.filter(({ id, extensions }) => extensions.length > 0 && problem.by_language?.[id]).sort(listOrder);
  const detect = el("option", { value: "" });
  const select = el("select", { id: "language", "aria-label": t("Language") }, detect, ...offered.map(({ id, name, available }) =>
    el("option", { value: id }, available ? name : t("{name} (no worker)", { name }))));
  const doubt = el("p", { id: "language-doubt", class: "hint", role: "status" });
  let doubted = "";

  /** @param {string} language */
  function choose(language) {
    remember(KEY, language, true);
    work.setProgram(inLanguage(bench, language));
  }

  function show() {
    const { language, filename } = work.program;
    const [chosenId, ...version] = language.split(" ");
    const [chosen, guessed] = [chosenId, work.guess].map((wanted) => languages.find(({ id }) => id === wanted));
    const unknown = filename ? t("As the file tells") : t("Detect language");
    detect.textContent = guessed && !language ? t("Detected: {name}", { name: guessed.name }) : unknown;
    // A copy of a submission may be in a language that is not offered, such as a script's, or in a version.
    if (language && ![...select.options].some(({ value }) => value === language)) {
      select.append(el("option", { value: language }, [chosen?.name ?? chosenId, ...version].join(" ")));
    }
    select.value = language;
    const other = chosen && guessed && offered.includes(guessed) && familyOf(chosen) !== familyOf(guessed) ? guessed : null;
    if ((other?.id ?? "") === doubted) return;
    doubted = other?.id ?? "";
    fill(doubt, other && t("This looks like {name}.", { name: other.name }),
         other && button(t("Switch to {name}", { name: other.name }), () => choose(other.id), "quiet"));
  }

  const usual = offered.find(({ id }) => id === recall(KEY)) ?? (offered.length === 1 ? offered[0] : null);
  if (usual && !work.program.source && !work.program.language && !work.program.bytes) work.suggest(inLanguage(bench, usual.id));
  select.addEventListener("change", () => choose(select.value));
  work.addEventListener("change", show, { signal: visit.signal });
  keepGuessing(bench);
  show();
  return { select, doubt };
}
