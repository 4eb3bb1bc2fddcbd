// One submission's page: its source, with the lines that its result points to, and that result.

import { get, postOnce, Refusal } from "./api.js";
import { submissionComments } from "./comments.js";
import { submittedAt } from "./history.js";
import { lineButtons } from "./results/parts.js";
import { showSubmission } from "./results/submission.js";
import { el, fill } from "./shared/dom.js";
import { block } from "./shared/evidence.js";
import { count } from "./shared/format.js";
import { t } from "./shared/words.js";
import { address, submitterLink } from "./teaching/parts.js";
import { reloadProblems } from "./teaching/problems.js";
import { button, complainingIn, failure, link, saveFile } from "./widgets.js";
import { codeBox, loadCodeBox } from "./workbench/code_box.js";
import { findMarks } from "./workbench/marks.js";
import { programFingerprint, unixLines } from "./workbench/program.js";
import { openWork } from "./workbench/work.js";

/** @typedef {import("./types.js").Job} Job */
/** @typedef {import("./types.js").Source} Source */
/** @typedef {import("./types.js").Language} Language */
/** @typedef {import("./workbench/marks.js").Mark} Mark */

const FILES_OPEN = 5; // a project of more is shown folded

/** A file's code, which is drawn when it is first opened. */
class FileView {
  /** @type {?import("./workbench/code_box.js").CodeBox} */
  box = null;

  /**
   * @param {import("./workbench/marks.js").SourceFile} file
   * @param {Language | undefined} language
   */
  constructor(file, language) {
    this.file = file;
    this.language = language;
    this.element = el("details", {}, el("summary", { class: "filename" }, file.path));
    this.element.addEventListener("toggle", () => this.element.open && this.open());
  }

  open() {
    this.element.open = true;
    if (!this.box) {
      this.box = codeBox({ label: this.file.path, text: this.file.text });
      this.box.highlight(this.language?.highlight);
      this.element.append(this.box.element);
    }
    return this.box;
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const own = marks.filter(({ path }) => path === this.file.path);
    (own.length > 0 ? this.open() : this.box)?.mark(own);
  }
}

/** @type {(upload: Source, job: Job, languages: Language[]) => (FileView | import("./shared/dom.js").Child)[]} */
function fileViews({ filename, source, files }, job, languages) {
  const language = languages.find(({ id }) => id === job.language);
  if (!files) {
    return [source === null ? block(filename, t("(not text)")) : new FileView({ path: filename, text: unixLines(source) }, language)];
  }
  return files.map(({ name, size, text }) => {
    if (text === null) return el("p", { class: "filename muted" }, `${name} `, t("({size}, not shown)", { size: count(size, "byte") }));
    const byName = languages.find(({ extensions }) => extensions.some((extension) => name.endsWith(extension)));
    return new FileView({ path: name, text: unixLines(text) }, byName ?? (/\.h(pp)?$/.test(name) ? language : undefined));
  });
}

/** @param {Source} upload */
function download({ filename, source_base64: encoded }) {
  saveFile(filename, Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0)));
}

/**
 * Null if the problem is no longer there for this user.
 * @type {(id: string, signal: AbortSignal) => Promise<?import("./types.js").Problem>}
 */
const problemIfThere = (id, signal) => get(`problems/${encodeURIComponent(id)}`, signal).catch((error) => {
  if (error instanceof Refusal && error.status < 500) return null;
  throw error;
});

/** @param {import("./types.js").Visit} visit */
export async function submissionView({ me, name, query, signal }) {
  const path = `submissions/${encodeURIComponent(name)}`;
  /** @type {[Job, Source, {languages: Language[]}, unknown]} */
  const [job, upload, { languages }] = await Promise.all([
    get(path, signal), get(`${path}/source`, signal), get("languages", signal), loadCodeBox(),
  ]);
  const [comments, problem] = await Promise.all([submissionComments(job.id, me, signal), problemIfThere(job.problem, signal)]);
  const parts = fileViews(upload, job, languages);
  const views = parts.filter((part) => part instanceof FileView);
  if (parts.length <= FILES_OPEN) for (const view of views) view.open();
  const teaches = me.admin && me.course;
  const rejudged = el("span");
  const complaint = el("div");
  const outcome = el("section", { id: "outcome", class: "card result", "aria-label": t("Outcome") });

  /** @param {import("./workbench/marks.js").Outputs} outputs */
  function blame(outputs) {
    const marks = findMarks(outputs, views.map(({ file }) => file));
    for (const view of views) view.mark(marks);
    lineButtons(outcome, marks, (mark) => views.find(({ file }) => file.path === mark.path)?.open().focus(mark.line));
  }

  /** @param {(work: import("./workbench/work.js").Work) => void} change */
  async function workOn(change) {
    change(await openWork(job.problem, signal));
    location.hash = link("problems", job.problem).hash;
  }

  /** @param {string} language */
  const withVersion = (language) => (upload.language_version ? `${language} ${upload.language_version}` : language);
  const editCopy = () => workOn((work) => {
    const program = { filename: job.filename, source: unixLines(upload.source ?? ""), language: withVersion(job.language) };
    work.attempts.submissions = { id: job.id, filename: job.filename, code: programFingerprint(program), language: program.language };
    work.refusals.delete("submissions");
    work.replace(program);
  });
  const tryInput = problem?.offers.run ? (/** @type {string} */ text) => workOn((work) => work.setInput(text, false)) : undefined;
  const foreign = Boolean(job.user) && job.user !== me.name;
  const watch = () => showSubmission(outcome, job.id, { signal, blame, tryInput, foreign, test: query.get("test") });

  async function rejudge() {
    await reloadProblems(problem ? [job.problem] : []);
    const { rejudge: id } = await postOnce(`${path}/rejudge`, {});
    await watch();
    fill(rejudged, teaches && el("a", { href: address("rejudge", { id }) }, t("What changed")));
  }

  /** @type {(label: string, act: () => Promise<void>) => HTMLElement} */
  const action = (label, act) => button(label, complainingIn(complaint, act));

  watch().catch((error) => fill(outcome, failure(error)));
  const owner = teaches ? await submitterLink(job, signal) : job.user;
  const language = withVersion(languages.find(({ id }) => id === job.language)?.name ?? job.language);
  return el("div", { class: "split submission" },
    el("article", { class: "card source" }, el("h1", {}, t("Submission {id}", { id: job.id })),
      el("ul", { class: "facts" }, el("li", {}, link("problems", job.problem, job.problem)),
         job.user && el("li", {}, owner), el("li", {}, language), el("li", {}, submittedAt(job))),
      el("div", { class: "toolbar" }, problem && upload.source !== null && action(t("Edit a copy"), editCopy),
         button(t("Download"), () => download(upload)), me.admin && action(t("Rejudge"), rejudge), rejudged),
      complaint, ...parts.map((part) => (part instanceof FileView ? part.element : part))),
    el("div", { class: "stack" }, outcome, comments));
}
