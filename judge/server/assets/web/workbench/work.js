// All that a user has at one problem: the program, the input to try, and the last submission, run and
// search, each with what it was made from. The views draw this, and the draft on the server keeps it.

import { baseOn, draftEvents, loadDraft, saveDraft } from "../drafts.js";
import { fingerprint, isBinary, programFingerprint, unixLines } from "./program.js";

/**
 * @typedef {import("./program.js").Program} Program
 * @typedef {import("../drafts.js").Draft} Draft
 * @typedef {"submissions" | "runs" | "searches"} Kind
 *
 * @typedef {object} Attempt
 * @property {number} id
 * @property {string} filename
 * @property {string} code The fingerprint of the program that was sent.
 * @property {string} language Empty if it was left to the server.
 * @property {string} [input] The fingerprint of a run's input.
 * @property {boolean} [superseded] Another was begun since, and did not arrive.
 *
 * @typedef {object} Sending
 * @property {AbortController} stop
 * @property {string} trouble Why it has not arrived yet, or empty.
 */

const MAX_EARLIER = 5;
const MAX_STATE_BYTES = 512 * 1024; // as the server has it
const MAX_INPUT_BYTES = 64 * 1024; // JSON can double an input, and two are kept

/** @param {string} text */
const byteLength = (text) => new TextEncoder().encode(text).length;

/** @param {?string} input */
export const fitsInDraft = (input) => !input || (input.length <= MAX_INPUT_BYTES && byteLength(input) <= MAX_INPUT_BYTES);

/** @param {Program} program */
const isWorthKeeping = ({ typed, source }) => Boolean(typed && source.trim());

/** @param {string} [state] Another client may have saved none, or something else. */
function readState(state = "") {
  try {
    return { ...JSON.parse(state) };
  } catch {
    return {};
  }
}

/** Fires "change" after every change. */
export class Work extends EventTarget {
  /** @type {Program} What would be sent. */
  program = { filename: "", source: "", language: "" };
  /** The same, or while that is a file that cannot be shown, the code that was there before. */
  code = this.program;
  /** @type {Program[]} Typed code that something replaced, the latest first. */
  earlier = [];
  /** The first of those is there because two tabs or computers had changed the code. */
  conflicted = false;
  /** The server's guess at the program's language; empty until it comes, or if it has none. */
  guess = "";
  /** @type {?string} Null until it is changed from the first sample's. */
  input = null;
  /** @type {?string} Differs from `input` while a failing input has taken its place. */
  typedInput = null;
  /** @type {Partial<Record<Kind, Attempt>>} */
  attempts = {};
  /** @type {Map<Kind, Sending>} */
  sending = new Map();
  /** @type {Map<Kind, unknown>} Why the last try was not taken. */
  refusals = new Map();

  /**
   * @param {string} problem
   * @param {Draft} draft
   */
  constructor(problem, draft) {
    super();
    this.problem = problem;
    this.saved = "";
    this.adopt(draft);
  }

  /** @param {Draft} draft */
  adopt({ filename, source, language, state }) {
    const { typed = true, earlier = [], input = null, typedInput = null, attempts = {} } = readState(state);
    Object.assign(this, { earlier, input, typedInput, attempts });
    this.program = this.code = { filename, source: unixLines(source), language, typed };
    this.saved = JSON.stringify(this.draft());
  }

  /** @returns {Draft} */
  draft() {
    const { filename, source, language, typed = false } = this.code;
    const [input, typedInput] = [this.input, this.typedInput].map((text) => (fitsInDraft(text) ? text : null));
    for (const earlier = [...this.earlier]; ; earlier.pop()) {
      const state = JSON.stringify({ typed, earlier, input: input ?? typedInput, typedInput, attempts: this.attempts });
      if (earlier.length === 0 || byteLength(state) <= MAX_STATE_BYTES) return { filename, source, language, state };
    }
  }

  /** Only a difference is saved, so that a look from a second tab overwrites nothing. */
  changed() {
    const draft = this.draft();
    const text = JSON.stringify(draft);
    if (text !== this.saved) saveDraft(this.problem, draft);
    this.saved = text;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Takes in what another tab or computer has saved, unless something has changed here meanwhile.
   * @param {AbortSignal} signal
   */
  async catchUp(signal) {
    const before = this.saved;
    const draft = await loadDraft(this.problem, signal);
    const isNews = (draft.source || draft.state) && new Work(this.problem, draft).saved !== before;
    if (this.saved !== before) return;
    baseOn(this.problem, draft);
    if (!isNews) return;
    const { code, program } = this;
    this.adopt(draft);
    if (isBinary(program)) this.program = program;
    else if (code.source !== draft.source) this.guess = "";
    this.keep(code);
    this.saved = JSON.stringify(this.draft());
    this.changed();
  }

  /**
   * Keeps what was saved elsewhere while something changed here. The editor gets that code only if its own
   * is still the one that both began with.
   * @param {import("../drafts.js").Conflict} conflict
   */
  merge({ theirs, base }) {
    const other = new Work(this.problem, theirs);
    const { code } = this;
    const began = base ? unixLines(base.source) : code.source;
    const isNew = (/** @type {Program} */ { source }) => ![code, ...this.earlier].some((known) => known.source === source);
    this.earlier = [...this.earlier, ...other.earlier.filter(isNew)].slice(0, MAX_EARLIER);
    this.typedInput ??= other.typedInput;
    if (![began, code.source].includes(other.code.source)) {
      if (code.source === began) this.replace(other.code);
      else this.keep(other.code);
      this.conflicted = isWorthKeeping(this.code === code ? other.code : code);
    }
    this.changed();
  }

  /** The language's id, without a version. */
  get language() {
    return this.program.language.split(" ")[0] || this.guess;
  }

  /** @param {Program} program */
  setProgram(program) {
    this.program = program;
    if (!isBinary(program)) this.code = program;
    this.changed();
  }

  /** @param {Program} program For an empty editor. It is saved with the next change, if there is one. */
  suggest(program) {
    this.program = this.code = program;
    this.saved = JSON.stringify(this.draft());
  }

  /** @param {Program} code */
  keep(code) {
    const kept = isWorthKeeping(code) ? [code] : [];
    const others = this.earlier.filter(({ source }) => source !== code.source);
    this.earlier = [...kept, ...others].filter(({ source }) => source !== this.code.source).slice(0, MAX_EARLIER);
  }

  /**
   * Puts a file, a copy or starter code in the editor, and keeps what was typed there.
   * @param {Program} program
   */
  replace(program) {
    const { code } = this;
    if (!isBinary(program)) this.code = program;
    this.keep(code);
    this.guess = "";
    this.setProgram(program);
  }

  /** What is typed now goes to the end of the line, so that each can be reached in turn. */
  bringBack() {
    const [wanted, ...others] = this.earlier;
    this.conflicted = false;
    this.earlier = isWorthKeeping(this.code) ? [...others, this.code] : others;
    this.guess = "";
    this.setProgram(wanted);
  }

  /** @type {(source: string, whole: boolean) => void} `whole` if nothing of the old text is left. */
  edit(source, whole) {
    const undone = this.earlier.find((code) => code.source === source);
    this.earlier = this.earlier.filter((code) => code !== undone);
    const { code } = this;
    this.code = undone ?? { filename: whole ? "" : code.filename, source, language: code.language, typed: true };
    // Undo does not outlast a reload. One character is what Backspace takes last.
    if (whole && code.source.length > 1) this.keep(code);
    this.setProgram(this.code);
  }

  /** @type {(text: string, typed: boolean) => void} */
  setInput(text, typed) {
    this.input = text;
    if (typed) this.typedInput = text;
    this.changed();
  }

  /**
   * What has changed since the last attempt of this kind was sent, if anything.
   * @param {Kind} kind
   * @returns {"code" | "language" | "input" | null}
   */
  changeSince(kind) {
    const attempt = this.attempts[kind];
    if (!attempt) return null;
    if (attempt.code !== programFingerprint(this.program)) return "code";
    if (this.language && (this.program.language || this.guess) !== attempt.language) return "language";
    return attempt.input && attempt.input !== fingerprint(this.input ?? "") ? "input" : null;
  }
}

/** @type {Map<string, Work>} By problem. */
const opened = new Map();

/** @type {(problem: string, draft: Draft) => Work} */
function open(problem, draft) {
  const work = new Work(problem, draft);
  opened.set(problem, work);
  baseOn(problem, draft);
  return work;
}

/**
 * A problem's work outlasts a look at another page, with what no draft holds: a folder, a long input,
 * and what is being sent.
 * @type {(problem: string, signal: AbortSignal) => Promise<Work>}
 */
export async function openWork(problem, signal) {
  const known = opened.get(problem);
  await known?.catchUp(signal);
  return known ?? open(problem, await loadDraft(problem, signal));
}

draftEvents.addEventListener("conflict", (event) => {
  const conflict = /** @type {CustomEvent<import("../drafts.js").Conflict>} */ (event).detail;
  (opened.get(conflict.problem) ?? open(conflict.problem, conflict.ours)).merge(conflict);
});

window.addEventListener("beforeunload", (event) => {
  if ([...opened.values()].some((work) => [...work.sending.values()].some(({ trouble }) => trouble))) event.preventDefault();
});
