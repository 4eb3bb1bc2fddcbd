// Everyone's best score on each problem.

import { get } from "./api.js";
import { el } from "./shared/dom.js";
import { count, number } from "./shared/format.js";
import { VERDICTS } from "./shared/verdicts.js";
import { link, row, table } from "./widgets.js";

/** @param {import("./types.js").Best} [best] */
function cell(best) {
  if (!best) return null;
  const score = best.verdict
    ? el("span", { class: `badge ${best.verdict}`, title: VERDICTS[best.verdict] },
         `${best.verdict} ${number(best.score)}`.trim())
    : "waiting";
  const judgeErrors = best.verdict !== "JE" && best.judge_errors > 0 && el("small",
    { class: "muted", title: `The judge failed on ${count(best.judge_errors, "submission")}` }, " JE");
  return el("span", {}, best.best === null ? score : link("submissions", best.best, score), judgeErrors,
    el("small", { class: "muted", title: count(best.submissions, "submission") },
       ` ×${best.submissions}`));
}

/** @param {import("./types.js").Visit} visit */
export async function standingsView({ me, signal }) {
  /** @type {{standings: import("./types.js").Standing[]}} */
  const { standings } = await get("standings", signal);
  const ids = [...new Set(standings.flatMap(({ problems }) => Object.keys(problems)))]
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const rows = standings.map(({ rank, user, display_name: shown, score, solved, problems }) => {
    const bests = new Map(Object.entries(problems));
    const line = row(`${rank}`, shown || user || "This computer", el("b", {}, number(score)),
                     `${solved}`, ...ids.map((id) => cell(bests.get(id))));
    line.classList.toggle("own", user === me.name);
    return line;
  });
  return el("div", { class: "narrow" }, el("h1", {}, "Standings"),
    rows.length ? table(["Rank", "Name", "Score", "Solved", ...ids], el("tbody", {}, ...rows))
      : el("p", { class: "muted" }, "Nothing has been submitted yet."));
}
