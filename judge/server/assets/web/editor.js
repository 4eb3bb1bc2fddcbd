// Where a program is pasted, typed, picked or dropped. A file is sent byte for byte until it is
// edited, so an executable or a source in any encoding arrives as it was saved.

import { recall, remember } from "./memory.js";
import { el, fill } from "./shared/dom.js";
import { button, failure } from "./widgets.js";

/** @typedef {import("./types.js").Language} Language */

/**
 * Tried in order on pasted text.
 * @type {[string, RegExp][]}
 */
const SIGNS = [
  ["cpp", /^\s*(#\s*include\s*<(bits\/stdc\+\+\.h|[a-z_]+)>|using\s+namespace\s)/m],
  ["c", /^\s*#\s*include\b/m],
  ["go", /^package\s+main\s*$/m],
  ["rust", /^\s*fn\s+main\s*\(/m],
  ["java", /^\s*(import\s+java\.|(public\s+|final\s+)*class\s+\w+[^:\n]*(\{|\n\s*\{))/m],
  ["javascript", /\brequire\(|\bconsole\.log\(|^\s*function\s+\w+\s*\(/m],
  ["python", /^\s*(def|import|from)\s|\b(print|input)\(/m],
];

/**
 * Null for what is not text.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const mark = (bytes[0] << 8) | bytes[1];
  if (mark === 0xfffe || mark === 0xfeff) {
    return new TextDecoder(mark === 0xfffe ? "utf-16le" : "utf-16be").decode(bytes);
  }
  if (bytes.includes(0)) return null;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("euc-kr").decode(bytes);
  }
}

/** @param {Uint8Array} bytes */
function base64(bytes) {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(binary);
}

/** @type {(problem: string, filename: string, source: string, language: string) => void} */
export function saveDraft(problem, filename, source, language) {
  remember(`draft ${problem}`, JSON.stringify({ filename, source, language }));
}

export class Editor {
  /**
   * @param {string} problem
   * @param {Language[]} languages
   * @param {number} maxBodyBytes
   */
  constructor(problem, languages, maxBodyBytes) {
    this.problem = problem;
    this.languages = languages.filter(({ extensions }) => extensions.length > 0);
    this.maxFileBytes = Math.floor(maxBodyBytes * 3 / 4) - 1024;
    this.filename = "";
    /** @type {?Uint8Array} */
    this.bytes = null;

    this.text = el("textarea", {
      id: "source", "aria-label": "Source code", spellcheck: "false", autocapitalize: "off",
      wrap: "off",
    });
    this.detect = el("option", { value: "" });
    this.choice = el("select", { id: "language", "aria-label": "Language" }, this.detect,
      ...this.languages.map(({ id, name, available }) =>
        el("option", { value: id }, available ? name : `${name} (no worker)`)));
    this.label = el("span", { class: "filename muted" });
    this.complaint = el("div");
    const picker = el("input", { id: "file", type: "file", hidden: true });
    this.element = el("div", { class: "editor" },
      el("div", { class: "toolbar" }, button("Open file…", () => picker.click()), picker, this.label,
         this.choice),
      this.text, this.complaint);

    picker.addEventListener("change", async () => {
      await this.load(picker.files?.[0]);
      picker.value = ""; // so that the same file can be picked again after an edit
    });
    this.text.addEventListener("input", (event) => this.edited(/** @type {InputEvent} */ (event)));
    this.choice.addEventListener("change", () => this.refresh());

    const draft = JSON.parse(recall(`draft ${problem}`) ?? "{}");
    this.filename = draft.filename ?? "";
    this.text.value = draft.source ?? "";
    this.choice.value = draft.language ?? "";
    this.refresh();
  }

  /** @param {InputEvent} event */
  edited(event) {
    const replaced = event.inputType === "insertFromPaste" && event.data === this.text.value;
    if (replaced || this.text.value.length <= 1) this.filename = "";
    this.bytes = null;
    this.refresh();
  }

  /** @param {File} [file] */
  async load(file) {
    if (!file) return;
    try {
      if (file.size > this.maxFileBytes) throw new Error("it is larger than this server takes");
      this.bytes = new Uint8Array(await file.arrayBuffer());
    } catch (error) {
      fill(this.complaint, failure(`${file.name} cannot be opened: ${Object(error).message}`));
      return;
    }
    this.filename = file.name;
    this.text.value = decode(this.bytes) ?? "";
    this.choice.value = "";
    this.refresh();
  }

  get isBinary() {
    return Boolean(this.bytes?.length) && !this.text.value;
  }

  /** The language of pasted text. A file's is the server's to tell, by its name. */
  guess() {
    const id = this.choice.value || SIGNS.find(([, sign]) => sign.test(this.text.value))?.[0];
    return this.languages.find((language) => language.id === id);
  }

  refresh() {
    const guessed = !this.filename && !this.choice.value && this.guess();
    this.detect.textContent = guessed ? `Detected: ${guessed.name}` : "Detect language";
    this.label.textContent = this.filename;
    this.text.placeholder = this.isBinary
      ? "This file is not text. It will be sent as it is."
      : "Paste your code here, or drop a file on the page.";
    fill(this.complaint);
    saveDraft(this.problem, this.isBinary ? "" : this.filename, this.text.value, this.choice.value);
  }

  /** @returns {import("./types.js").Program} */
  program() {
    if (!this.isBinary && !this.text.value.trim()) {
      this.text.focus();
      throw new Error("Paste your code or open a file first.");
    }
    const extension = this.guess()?.extensions[0];
    if (!this.filename && !extension) {
      this.choice.focus();
      throw new Error("Choose the language.");
    }
    return {
      problem: this.problem,
      filename: this.filename || `solution${extension}`,
      language: this.choice.value || undefined,
      ...(this.bytes ? { source_base64: base64(this.bytes) } : { source: this.text.value }),
    };
  }
}
