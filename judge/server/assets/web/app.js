// Signs in, and shows the view that the address names.

import { get, Refusal } from "./api.js";
import { historyView, submissionView } from "./history.js";
import { forgetAll, recall, remember } from "./memory.js";
import { problemsView, problemView } from "./problems.js";
import { el, fill, find } from "./shared/dom.js";
import { standingsView } from "./standings.js";
import { button, failure } from "./widgets.js";

/** @typedef {import("./types.js").Me} Me */
/** @typedef {(visit: import("./types.js").Visit) => Promise<HTMLElement>} View */

/** @type {Map<string, {list: View, item?: View, label: string}>} */
const SECTIONS = new Map([
  ["problems", { list: problemsView, item: problemView, label: "Problems" }],
  ["submissions", { list: historyView, item: submissionView, label: "History" }],
  ["standings", { list: standingsView, label: "Standings" }],
]);

let leaving = new AbortController();

function signInView() {
  const refused = Boolean(recall("token"));
  const token = el("input", {
    id: "token", type: "password", required: true, autocomplete: "current-password",
    pattern: "\\s*[!-~]+\\s*", title: "A token has no spaces and only Latin letters",
  });
  const lasting = el("input", { type: "checkbox" });
  const form = el("form", { class: "card sign-in" },
    el("h1", {}, "Sign in"),
    refused && failure("That token is not valid."),
    el("label", { for: "token" }, "The token that you were given"), token,
    el("label", {}, lasting, " Stay signed in on this computer"),
    el("button", { class: "primary" }, "Sign in"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    forgetAll();
    remember("token", token.value.trim(), lasting.checked);
    show();
  });
  return form;
}

/** @type {(me: ?Me, current: string) => void} */
function showHeader(me, current) {
  const links = [...SECTIONS]
    .filter(([name]) => me && (name !== "standings" || me.standings))
    .map(([name, { label }]) =>
      el("a", { href: `#/${name}`, "aria-current": name === current && "page" }, label));
  fill(find("#nav"), ...links);
  fill(find("#account"));
  if (!me || me.open) return;
  fill(find("#account"), el("span", {}, me.display_name || me.name), button("Sign out", () => {
    forgetAll();
    show();
  }, "quiet"));
}

/** @param {AbortSignal} signal */
async function currentView(signal) {
  const [path, query] = location.hash.split("?");
  const [, given, name = ""] = path.split("/");
  const section = SECTIONS.get(given || "problems");
  const me = await get("me", signal);
  showHeader(me, given || "problems");
  const view = name ? section?.item : section?.list;
  if (!view) throw new Error("There is no such page.");
  return view({ me, name: decodeURIComponent(name), query: new URLSearchParams(query), signal });
}

/** @param {Event} [event] Given when the user has followed a link. */
async function show(event) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const content = await currentView(signal).catch((error) => {
    if (!(error instanceof Refusal) || error.status !== 401) return failure(error);
    showHeader(null, "");
    return signInView();
  });
  if (signal.aborted) return;
  fill(find("#main"), content);
  document.title = `${content.querySelector("h1")?.textContent ?? "Error"} · judge`;
  if (event) {
    find("#main").focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }
  document.getElementById("token")?.focus();
}

window.addEventListener("hashchange", show);
show();
