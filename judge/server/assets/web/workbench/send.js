// Sends the program as a submission, a run or a search, once, however long the server is away.

import { idempotencyHeader, outlast, postOnce } from "../api.js";
import { flushDrafts } from "../drafts.js";
import { t } from "../shared/words.js";
import { contentToSend, fingerprint, isBinary, programFingerprint } from "./program.js";

/**
 * @typedef {import("./program.js").Program} Program
 * @typedef {import("./work.js").Work} Work
 */

const GUESSED_CHARACTERS = 64 * 1024; // the server reads no more

/** The program cannot be sent as it is. The message belongs beside the editor, not with the results. */
export class NotReady extends Error {}

/** @type {WeakMap<Program, string>} */
const guesses = new WeakMap();

/**
 * Only the server guesses. The page shows its answer, and sends that as the language.
 * @type {(work: Work, program: Program, signal: AbortSignal) => Promise<string>}
 */
export async function guessLanguage(work, program, signal) {
  let guess = isBinary(program) || !program.source.trim() ? "" : guesses.get(program);
  if (guess === undefined) {
    const source = program.source.slice(0, GUESSED_CHARACTERS).replace(/[\ud800-\udbff]$/, "");
    const path = `problems/${encodeURIComponent(work.problem)}/language`;
    const reply = await postOnce(path, { source, filename: program.filename || undefined }, { signal });
    guesses.set(program, (guess = /** @type {string} */ (reply.language ?? "")));
  }
  if (work.program === program && work.guess !== guess) {
    work.guess = guess;
    work.changed();
  }
  return guess;
}

/**
 * @typedef {object} Order
 * @property {import("./work.js").Kind} kind
 * @property {?Promise<void>} loading Settles when the files that were picked have been read.
 * @property {import("../types.js").Language[]} languages
 * @property {{assignment?: string, input?: string}} fields
 */

/** @type {(work: Work, order: Order, sending: import("./work.js").Sending) => Promise<import("./work.js").Attempt>} */
async function deliver(work, { kind, loading, languages, fields }, sending) {
  const { signal } = sending.stop;
  /** @type {<T>(request: () => Promise<T>) => Promise<T>} */
  const insist = (request) => outlast(request, signal, (error) => {
    sending.trouble = error.message;
    work.changed();
  });

  await loading;
  const { program } = work;
  if (!isBinary(program) && !program.source.trim()) {
    throw new NotReady(t("Write or paste your code, or open a file or a folder, first."));
  }
  const language = program.language || await insist(() => guessLanguage(work, program, signal));
  if (!language && !program.filename) throw new NotReady(t("Choose the language."));
  const filename = program.filename || `solution${languages.find(({ id }) => id === language.split(" ")[0])?.extensions[0] ?? ""}`;
  const body = { problem: work.problem, filename, language: language || undefined, ...contentToSend(program), ...fields };
  const headers = idempotencyHeader();
  const { id } = await insist(() => postOnce(kind, body, { headers, signal }));
  const input = fields.input === undefined ? undefined : fingerprint(fields.input);
  return { id, filename, code: programFingerprint(program), language, input };
}

/**
 * Throws only NotReady. Any other failure is left in the work's `refusals`.
 * @type {(work: Work, order: Order) => Promise<void>}
 */
export async function send(work, order) {
  const { kind } = order;
  const sending = { stop: new AbortController(), trouble: "" };
  work.sending.set(kind, sending);
  work.refusals.delete(kind);
  work.changed();
  try {
    work.attempts[kind] = await deliver(work, order, sending);
  } catch (error) {
    if (error instanceof NotReady) throw error;
    const stopped = new Error(t("You stopped the sending. If a submission arrived all the same, it is in History."));
    work.refusals.set(kind, sending.stop.signal.aborted ? stopped : error);
    const last = work.attempts[kind];
    if (last) last.superseded = true;
  } finally {
    work.sending.delete(kind);
    work.changed();
    flushDrafts();
  }
}
