// A box of code: CodeMirror, or a plain text area if the server was built without it.

import { loadLibrary, loadMoreOf } from "../library.js";
import { el } from "../shared/dom.js";
import { t } from "../shared/words.js";

/**
 * @typedef {import("./marks.js").Mark} Mark
 *
 * @typedef {object} Options
 * @property {string} label
 * @property {string} text
 * @property {string} [placeholder]
 * @property {(text: string, whole: boolean) => void} [onEdit] Without it the text cannot be changed.
 *   `whole` tells that nothing of the old text is left.
 *
 * @typedef {RichBox | PlainBox} CodeBox
 */

const INDENT = 4;
const LINES_DRAWN = 2000; // of a text that is only read; the browser's Find sees only those drawn

/** @returns {any} */
const library = () => /** @type {any} */ (window).CodeMirror;

/** @param {any} editor */
function indent(editor) {
  if (editor.somethingSelected()) editor.execCommand("indentMore");
  else editor.execCommand(editor.getOption("indentWithTabs") ? "insertTab" : "insertSoftTab");
}

/** @param {any} editor */
function deleteIndent(editor) {
  const { line, ch } = editor.getCursor();
  if (editor.somethingSelected() || !/^ +$/.test(editor.getLine(line).slice(0, ch))) return library().Pass;
  return editor.replaceRange("", { line, ch: ch - ((ch - 1) % INDENT) - 1 }, { line, ch }, "+delete");
}

const EDITING_KEYS = {
  "Tab": indent, "Shift-Tab": "indentLess", "Backspace": deleteIndent, "Ctrl-/": "toggleComment", "Cmd-/": "toggleComment",
};

class RichBox {
  /** @type {(() => void)[]} */
  unmarks = [];

  /** @param {Options} options */
  constructor({ label, text, placeholder, onEdit }) {
    this.element = el("div", { class: "code" });
    this.editor = library()(this.element, {
      value: text, mode: null, theme: "judge", lineNumbers: true, indentUnit: INDENT, screenReaderLabel: label, placeholder,
      ...(onEdit ? { matchBrackets: true, autoCloseBrackets: true, styleActiveLine: true, extraKeys: EDITING_KEYS }
        : { readOnly: true, viewportMargin: LINES_DRAWN, extraKeys: { "Tab": false, "Shift-Tab": false } }),
      phrases: {
        "Search:": t("Search:"), "Replace:": t("Replace:"), "With:": t("With:"), "(Use /re/ syntax for regexp search)": "",
      },
    });
    /** @type {HTMLElement} */
    this.field = this.editor.getInputField();
    this.field.setAttribute("autocomplete", "off"); // or the browser would save the text with the tab's history
    this.followIndentation();
    let length = text.length;
    this.editor.on("changes", (/** @type {any} */ _, /** @type {{origin: string, removed: string[]}[]} */ changes) => {
      const whole = changes[0].removed.join("\n").length >= length;
      length = this.text.length;
      this.followIndentation();
      if (changes[0].origin !== "replace") onEdit?.(this.text, whole);
    });
    new ResizeObserver(() => this.editor.refresh()).observe(this.element);
  }

  /** Python refuses a mix of tabs and spaces. */
  followIndentation() {
    this.editor.setOption("indentWithTabs", /^\t/m.test(this.text));
  }

  /** @returns {string} */
  get text() {
    return this.editor.getValue();
  }

  /** It can be undone like any edit. */
  set text(text) {
    this.editor.replaceRange(text, { line: 0, ch: 0 }, { line: this.editor.lineCount(), ch: 0 }, "replace");
    this.editor.setCursor(0, 0);
  }

  /** @param {?string} [mode] */
  highlight(mode) {
    if (this.editor.getOption("mode") === (mode ?? null)) return;
    this.editor.setOption("mode", mode ?? null);
    if (!mode || mode in library().mimeModes) return;
    // Setting the mode again makes the editor look it up again.
    loadMoreOf("codemirror").then(() => this.editor.setOption("mode", this.editor.getOption("mode")));
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.editor.operation(() => {
      for (const unmark of this.unmarks) unmark();
      this.unmarks = marks.map(({ line, level, message }) => {
        const handle = this.editor.addLineClass(line - 1, "wrap", `line-${level}`);
        const note = message && this.editor.addLineWidget(handle, el("div", { class: "line-note" }, message), { noHScroll: true });
        return () => {
          this.editor.removeLineClass(handle, "wrap", `line-${level}`);
          if (note) note.clear();
        };
      });
    });
  }

  /** @param {number} line */
  reveal(line) {
    this.editor.scrollIntoView({ line: line - 1, ch: 0 }, 60);
  }

  /** @param {number} [line] */
  focus(line) {
    this.editor.focus();
    if (!line) return;
    this.editor.setCursor(line - 1, Math.max(0, this.editor.getLine(line - 1).search(/\S/)));
    this.reveal(line);
  }
}

class PlainBox {
  /** @param {Options} options */
  constructor({ label, text, placeholder = "", onEdit }) {
    this.field = el("textarea", {
      "aria-label": label, placeholder, readonly: !onEdit, spellcheck: "false", autocapitalize: "off", autocomplete: "off", wrap: "off",
    }, text);
    this.element = el("div", { class: "code" }, this.field);
    if (!onEdit) return;
    let whole = false;
    this.field.addEventListener("beforeinput", () => {
      whole = this.field.selectionEnd - this.field.selectionStart === this.text.length;
    });
    this.field.addEventListener("input", () => onEdit(this.text, whole));
    this.field.addEventListener("keydown", (event) => {
      if (event.key !== "Tab" || event.shiftKey) return;
      event.preventDefault();
      this.field.selectionEnd = this.field.selectionStart;
      document.execCommand("insertText", false, " ".repeat(INDENT)); // the only way that Undo knows of
    });
  }

  get text() {
    return this.field.value;
  }

  set text(text) {
    this.field.value = text;
  }

  // A text area has no colours and no marks.
  highlight() {}
  mark() {}
  reveal() {}

  /** @param {number} [line] It is selected, since it cannot be marked. */
  focus(line) {
    if (line) {
      const lines = this.text.split("\n");
      const end = lines.slice(0, line).join("\n").length;
      this.field.setSelectionRange(end - lines[line - 1].length, end);
    }
    this.field.focus();
  }
}

/**
 * After Escape, the next Tab moves the focus as it does anywhere else.
 * @param {HTMLElement} element
 */
function letTabLeave(element) {
  let escaped = false;
  element.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && escaped) event.stopPropagation();
    if (event.key !== "Shift") escaped = event.key === "Escape";
  }, { capture: true });
  element.addEventListener("pointerdown", () => (escaped = false));
}

/** Call it before codeBox. */
export const loadCodeBox = () => loadLibrary("codemirror");

/** @type {(options: Options) => CodeBox} */
export function codeBox(options) {
  const box = library() ? new RichBox(options) : new PlainBox(options);
  letTabLeave(box.element);
  return box;
}
