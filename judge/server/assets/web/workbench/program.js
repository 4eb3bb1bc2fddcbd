// A program as the editor holds it. A file is sent byte for byte until it is edited, so an executable,
// an archive or a source in any encoding arrives as it was saved. A folder or several files are sent
// as a zip, in which the server finds the program.

import { count } from "../shared/format.js";
import { t } from "../shared/words.js";
import { zip } from "./zip.js";

/**
 * @typedef {object} Program It is never changed: an edit makes another.
 * @property {string} filename Empty for code that was typed or pasted.
 * @property {string} source Its lines end in "\n". Empty if the file cannot be shown.
 * @property {string} language The one chosen, or empty if it is left to the server's guess. A version may follow a space.
 * @property {boolean} [typed] It was edited here, so there may be no other copy.
 * @property {Uint8Array} [bytes] The file, until it is edited.
 * @property {string[]} [packed] The paths in `bytes`, if that is a zip made here.
 * @property {string} [remark]
 */

/** Browsers know these Windows code pages by other names. */
const BROWSER_ENCODINGS = new Map([
  ["cp949", "euc-kr"], ["uhc", "euc-kr"], ["cp932", "shift_jis"], ["cp936", "gbk"], ["cp950", "big5"],
]);

/** @param {Program} program */
export const isBinary = ({ bytes, source }) => Boolean(bytes?.length) && !source;

/** @param {string} text */
export const unixLines = (text) => text.replace(/\r\n?/g, "\n");

/**
 * Null if the bytes are not text in that encoding, or the browser does not know it.
 * @type {(bytes: Uint8Array, encoding: string) => ?string}
 */
export function decode(bytes, encoding) {
  try {
    const label = BROWSER_ENCODINGS.get(encoding.toLowerCase()) ?? encoding;
    const text = new TextDecoder(label, { fatal: true }).decode(bytes);
    return text.includes("\0") ? null : unixLines(text);
  } catch {
    return null;
  }
}

/**
 * The Unicode encoding that the file's first bytes announce, or else UTF-8.
 * @param {Uint8Array} bytes
 */
function announcedEncoding(bytes) {
  const mark = (bytes[0] << 8) | bytes[1];
  if (mark === 0xfffe) return "utf-16le";
  return mark === 0xfeff ? "utf-16be" : "utf-8";
}

/** @param {string} name */
const tooLarge = (name) => new Error(t("{name} is larger than this server takes.", { name }));

/** @type {(file: File, encoding: string, maxBytes: number) => Promise<Program>} */
async function readFile(file, encoding, maxBytes) {
  if (file.size > maxBytes) throw tooLarge(file.name);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = decode(bytes, announcedEncoding(bytes));
  const converted = text === null ? decode(bytes, encoding) : null;
  const remark = converted ? t("shown as {encoding}", { encoding }) : "";
  return { filename: file.name, source: text ?? converted ?? "", language: "", bytes, remark };
}

/** @type {(files: import("./picked.js").Picked[], encoding: string, maxBytes: number) => Promise<Program>} */
export async function readProgram(files, encoding, maxBytes) {
  if (files.length === 0) throw new Error(t("There are no files to send in that."));
  if (files.length === 1 && !files[0].path.includes("/")) return readFile(files[0].file, encoding, maxBytes);
  const tops = new Set(files.map(({ path }) => path.split("/")[0]));
  const name = tops.size === 1 ? [...tops][0] : "files";
  const bytes = await zip(files, maxBytes);
  if (!bytes) throw tooLarge(name);
  const packed = files.map(({ path }) => path).sort();
  return { filename: `${name}.zip`, source: "", language: "", bytes, packed, remark: count(files.length, "file") };
}

/** @param {Uint8Array} bytes */
function base64(bytes) {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(binary);
}

/** @param {Program} program */
export const contentToSend = ({ bytes, source }) => (bytes ? { source_base64: base64(bytes) } : { source });

/**
 * Its length and its FNV-1a hash. A browser offers its own hashes only to a page that came by https.
 * @param {string | Uint8Array} content
 */
export function fingerprint(content) {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  let hash = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return `${bytes.length}:${hash >>> 0}`;
}

/** @type {WeakMap<Program, string>} */
const fingerprints = new WeakMap();

/** @param {Program} program */
export function programFingerprint(program) {
  const known = fingerprints.get(program) ?? fingerprint(program.source || program.bytes || "");
  fingerprints.set(program, known);
  return known;
}
