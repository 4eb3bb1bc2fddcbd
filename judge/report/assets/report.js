// Draws the grade report from the data in the page. What submitters wrote only ever becomes text
// nodes, never markup.
"use strict";

/**
 * @typedef {object} Failure A test, as in the document of `judge run`.
 * @property {string} name
 * @property {string} verdict
 * @property {string} message
 * @property {string} [input]
 * @property {string} [expected]
 * @property {string} [actual]
 * @property {string} [stderr]
 * @property {{line: number, column: number, expected: string, actual: string}} [difference]
 *
 * @typedef {object} Entry One submission.
 * @property {number} row Its place among the submitters.
 * @property {number} problem Its place among the problems.
 * @property {number} twins From 1, its set of identical sources; or 0.
 * @property {string[]} paths
 * @property {string} language
 * @property {string} verdict
 * @property {number} score
 * @property {?number} max_score
 * @property {number} time_ms
 * @property {number} time_limit_ms
 * @property {number} memory_kib
 * @property {number} memory_limit_kib
 * @property {string} isolation
 * @property {string} message
 * @property {string} compile_output
 * @property {string} tests The first letter of each test's verdict, or "-" if it did not run.
 * @property {?Failure} failure
 * @property {{name: string, verdict: string, score: number, max_score: ?number}[]} groups
 *
 * @typedef {object} Sheet
 * @property {string} version
 * @property {string} title
 * @property {{id: string, title: string, tests: string[]}[]} problems
 * @property {string[]} submitters
 * @property {{id: number, problem: string, submitters: string[]}[]} identical
 * @property {{path: string, reason: string}[]} skipped
 * @property {Entry[]} entries
 *
 * @typedef {{place: number, name: string, cells: (Entry | undefined)[], total: number}} Row
 * @typedef {{label: string, keeps: (entry: Entry | undefined, problem: number) => boolean}} Filter
 * @typedef {{key: "time_ms" | "memory_kib", limit: "time_limit_ms" | "memory_limit_kib",
 *            ticks: number[], format: (value: number) => string}} Measure
 */

(() => {
  const ROWS_AT_ONCE = 500;
  const TESTS_LISTED = 12;
  const TWINS_NAMED = 20;

  /** @type {Record<string, string>} */
  const VERDICTS = {
    AC: "Accepted", WA: "Wrong answer", TLE: "Time limit exceeded", MLE: "Memory limit exceeded",
    OLE: "Output limit exceeded", RE: "Runtime error", CE: "Compile error", JE: "Judge error",
  };
  const CODES = Object.keys(VERDICTS);

  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

  /**
   * @template {Element} T
   * @param {T} node
   * @param {Record<string, string | number>} attributes
   * @param {(Node | string)[]} children
   */
  function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    for (const child of children) node.append(child);
    return node;
  }

  /** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => HTMLElement} */
  const html = (tag, attributes = {}, ...children) =>
    fill(document.createElement(tag), attributes, children);

  /** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
  const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

  /**
   * @template {Element} T
   * @param {T} node
   * @param {() => void} action
   */
  function clickable(node, action) {
    node.addEventListener("click", action);
    return node;
  }

  /** @param {number[]} values */
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  /** @param {number} value */
  const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });
  /** @param {number} ms */
  const duration = (ms) => (ms < 1000 ? `${ms} ms` : `${Number((ms / 1000).toFixed(2))} s`);
  /** @param {number} kib */
  const size = (kib) => (kib < 1024 ? `${kib} KiB`
    : kib < 1024 ** 2 ? `${number(kib / 1024)} MiB` : `${number(kib / 1024 ** 2)} GiB`);
  /** @param {Entry | undefined} entry */
  const points = (entry) => (entry && entry.verdict !== "JE" ? entry.score : 0);
  /** @param {string} letter */
  const verdictOf = (letter) => CODES.find((code) => code[0] === letter);
  /** @param {string} text */
  const folded = (text) => text.normalize().toLowerCase();

  /** @type {Sheet} */
  const sheet = JSON.parse(find("#data").textContent ?? "");
  /** @type {Row[]} */
  const rows = sheet.submitters.map((name, place) =>
    ({ place, name, cells: sheet.problems.map(() => undefined), total: 0 }));
  for (const entry of sheet.entries) {
    rows[entry.row].cells[entry.problem] = entry;
    rows[entry.row].total += points(entry);
  }
  const entriesOf = sheet.problems.map((_, k) => sheet.entries.filter((e) => e.problem === k));

  // One submission

  /** @type {(label: string, text: string | undefined) => HTMLElement[]} */
  const block = (label, text) => (text === undefined ? []
    : [html("div", {}, html("h3", {}, label), html("pre", { tabindex: 0 }, text))]);

  /**
   * The two lines, with what they do not share at either end marked.
   * @param {NonNullable<Failure["difference"]>} difference
   */
  function differenceBlock({ line, column, expected, actual }) {
    const [a, b] = [[...expected], [...actual]];
    const shortest = Math.min(a.length, b.length);
    let [head, tail] = [0, 0];
    while (head < shortest && a[head] === b[head]) head++;
    while (head + tail < shortest && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
    /** @type {(letters: string[], tone: string) => (Node | string)[]} */
    const marked = (letters, tone) => [
      letters.slice(0, head).join(""),
      html("mark", { class: tone }, letters.slice(head, letters.length - tail).join("")),
      letters.slice(letters.length - tail).join(""),
    ];
    return html("div", {}, html("h3", {}, `Difference at line ${line}, column ${column}`),
      html("pre", { tabindex: 0 }, "expected  ", ...marked(a, "AC"),
        "\noutput    ", ...marked(b, "WA")));
  }

  /** @param {Failure} test */
  const failureBlocks = (test) => [
    html("h3", {}, `First failure: ${test.name}`),
    html("p", {}, test.message),
    ...(test.difference ? [differenceBlock(test.difference)] : []),
    html("div", { class: "sides" }, ...block("Input", test.input),
      ...block("Expected", test.expected), ...block("Output", test.actual)),
    ...block("Standard error", test.stderr || undefined),
  ];

  /** @param {Entry} entry */
  function marks(entry) {
    const names = sheet.problems[entry.problem].tests;
    const strip = html("div", { class: "marks" });
    [...entry.tests].forEach((letter, i) => {
      const code = verdictOf(letter);
      const title = `${names[i]}: ${code ? VERDICTS[code] : "not run"}`;
      strip.append(html("span", { class: code ?? "unrun", title }, code === "AC" ? "✓" : letter));
    });
    return strip;
  }

  /** @param {Entry} entry */
  function twinNames(entry) {
    const others = sheet.identical[entry.twins - 1].submitters
      .filter((name) => name !== sheet.submitters[entry.row]);
    const more = others.length > TWINS_NAMED ? ` and ${others.length - TWINS_NAMED} more` : "";
    return others.slice(0, TWINS_NAMED).join(", ") + more;
  }

  /** @param {{verdict: string, score: number, max_score: ?number}} scored */
  const verdictLine = (scored) => html("span", { class: `verdict ${scored.verdict}` },
    html("b", {}, VERDICTS[scored.verdict]),
    scored.verdict === "JE" ? "" : ` · score ${number(scored.score)}`,
    scored.verdict === "JE" || scored.max_score === null ? "" : ` of ${number(scored.max_score)}`);

  /** @param {Entry} entry */
  function openEntry(entry) {
    const ran = /[^-]/.test(entry.tests);
    const passed = entry.tests.split("A").length - 1;
    find("#detail-title").textContent =
      `${sheet.submitters[entry.row]} · ${sheet.problems[entry.problem].title}`;
    find("#detail-body").replaceChildren(
      html("p", {}, verdictLine(entry),
        ran ? ` · ${passed} of ${entry.tests.length} tests passed` : ""),
      html("p", { class: "quiet" }, `${entry.paths.join(", ")} · ${entry.language}`,
        ran ? ` · ${duration(entry.time_ms)} of ${duration(entry.time_limit_ms)}` +
          ` · ${size(entry.memory_kib)} of ${size(entry.memory_limit_kib)}` : ""),
      entry.twins ? html("p", {}, `The same source came from ${twinNames(entry)}.`) : "",
      entry.message ? html("p", {}, entry.message) : "",
      ran ? marks(entry) : "",
      ...entry.groups.map((group) => html("p", {}, `${group.name}: `, verdictLine(group))),
      ...(entry.failure ? failureBlocks(entry.failure) : []),
      ...block("Compiler output", entry.compile_output || undefined));
    /** @type {HTMLDialogElement} */ (find("#detail")).showModal();
  }

  // The matrix

  /** @type {Filter[]} */
  const filters = [
    { label: "Everyone", keeps: () => true },
    { label: "Not all accepted", keeps: (entry) => entry?.verdict !== "AC" },
    { label: "Something missing", keeps: (entry) => !entry },
    { label: "Identical sources", keeps: (entry) => Boolean(entry?.twins) },
    ...CODES.filter((code) => sheet.entries.some((entry) => entry.verdict === code))
      .map((code) => /** @type {Filter} */ (
        { label: VERDICTS[code], keeps: (entry) => entry?.verdict === code })),
  ];
  const fixedFilters = filters.length;

  /** @type {{label: string, title: string, key: (row: Row) => number}[]} */
  const columns = [
    { label: "Submitter", title: "", key: (row) => row.place },
    ...sheet.problems.map((problem, k) => ({
      label: problem.id,
      title: problem.title,
      key: (/** @type {Row} */ row) => (row.cells[k] ? points(row.cells[k]) : -Number.MAX_VALUE),
    })),
    { label: "Total", title: "", key: (row) => row.total },
  ];
  const view = { column: 0, direction: 1, limit: ROWS_AT_ONCE };
  const search = /** @type {HTMLInputElement} */ (find("#search"));
  const filter = /** @type {HTMLSelectElement} */ (find("#filter"));

  /** @param {Entry | undefined} entry */
  function cell(entry) {
    if (!entry) return html("td", { class: "quiet" }, "nothing graded");
    const share = entry.max_score ? (100 * points(entry)) / entry.max_score : 0;
    const button = html("button", { class: `cell ${entry.verdict}`, style: `--share:${share}%` },
      html("b", { title: VERDICTS[entry.verdict] }, entry.verdict),
      entry.twins ? html("i", { title: "Identical to another source" }, `=${entry.twins}`) : "",
      html("span", {}, entry.verdict === "JE" ? "" : number(entry.score)));
    return html("td", {}, clickable(button, () => openEntry(entry)));
  }

  function drawRows() {
    const { key } = columns[view.column];
    const wanted = folded(search.value.trim());
    const kept = rows
      .filter((row) => folded(row.name).includes(wanted))
      .filter((row) => row.cells.some(filters[filter.selectedIndex].keeps))
      .sort((a, b) => view.direction * (key(a) - key(b)));
    find("#matrix tbody").replaceChildren(...kept.slice(0, view.limit).map((row) =>
      html("tr", {}, html("th", { scope: "row" }, row.name), ...row.cells.map(cell),
        html("td", {}, number(row.total)))));
    document.querySelectorAll("#matrix thead th").forEach((header, i) => header.setAttribute(
      "aria-sort", i !== view.column ? "none" : view.direction > 0 ? "ascending" : "descending"));
    find("#shown").textContent = kept.length < rows.length ? `${kept.length} of ${rows.length}` : "";
    find("#more").hidden = kept.length <= view.limit;
    find("#more").textContent = `Show more (${number(kept.length - view.limit)} left)`;
  }

  /** @param {number} column */
  function sortBy(column) {
    view.direction = column === view.column ? -view.direction : column === 0 ? 1 : -1;
    view.column = column;
    drawRows();
  }

  /** @param {Entry[]} entries */
  const accepted = (entries) => entries.filter((entry) => entry.verdict === "AC").length;
  /** @param {Entry[]} entries */
  const mean = (entries) => number(sum(entries.map(points)) / Math.max(rows.length, 1));

  function drawMatrix() {
    find("#matrix thead").append(html("tr", {}, ...columns.map(({ label, title }, i) =>
      html("th", { scope: "col" }, clickable(html("button", { title }, label), () => sortBy(i))))));
    find("#matrix tfoot").append(html("tr", {}, html("th", { scope: "row" }, "Whole class"),
      ...entriesOf.map((entries) => html("td", {},
        `${accepted(entries)} of ${entries.length} AC · mean ${mean(entries)}`)),
      html("td", {}, mean(sheet.entries))));
    filter.append(...filters.map(({ label }) => html("option", {}, label)));
    search.addEventListener("input", drawRows);
    filter.addEventListener("change", drawRows);
    clickable(find("#more"), () => {
      view.limit += ROWS_AT_ONCE;
      drawRows();
    });
    drawRows();
  }

  /**
   * @param {number} problem
   * @param {number} test
   */
  function showWhoFailed(problem, test) {
    const label = `Failed ${sheet.problems[problem].id} ${sheet.problems[problem].tests[test]}`;
    filters[fixedFilters] = {
      label,
      keeps: (entry, k) => k === problem && !"A-".includes(entry?.tests[test] ?? "-"),
    };
    filter.length = fixedFilters;
    filter.append(new Option(label, label, false, true));
    search.value = "";
    drawRows();
    filter.focus();
  }

  // One problem

  /** @param {string[]} verdicts */
  const tally = (verdicts) => CODES
    .map((code) => ({ code, count: verdicts.filter((verdict) => verdict === code).length }))
    .filter(({ count }) => count > 0);

  /** @type {(verdicts: string[], whole: number) => HTMLElement} */
  const stack = (verdicts, whole) => html("span",
    { class: "stack", style: `width:${(100 * verdicts.length) / whole}%` },
    ...tally(verdicts).map(({ code, count }) =>
      html("span", { class: code, style: `flex:${count}`, title: `${VERDICTS[code]}: ${count}` })));

  /** @param {number} problem */
  function failingTests(problem) {
    const tests = sheet.problems[problem].tests
      .map((name, place) => ({
        name,
        place,
        verdicts: entriesOf[problem].map((entry) => entry.tests[place])
          .filter((letter) => !"A-".includes(letter)).map((letter) => verdictOf(letter) ?? "JE"),
      }))
      .filter((test) => test.verdicts.length > 0)
      .sort((a, b) => b.verdicts.length - a.verdicts.length);
    if (tests.length === 0) return [html("p", { class: "quiet" }, "No test failed.")];
    const buttons = tests.map(({ name, place, verdicts }) => clickable(
      html("button", { class: "failing", title: `Show who failed ${name}` }, html("span", {}, name),
        stack(verdicts, tests[0].verdicts.length), html("span", {}, number(verdicts.length))),
      () => showWhoFailed(problem, place)));
    const rest = buttons.splice(TESTS_LISTED);
    const summary = html("summary", { class: "quiet" }, `${rest.length} more`);
    return rest.length > 0 ? [...buttons, html("details", {}, summary, ...rest)] : buttons;
  }

  /** @type {Measure} */
  const TIME = {
    key: "time_ms", limit: "time_limit_ms", format: duration,
    ticks: [1, 10, 100, 1e3, 1e4, 1e5, 1e6],
  };
  /** @type {Measure} */
  const MEMORY = {
    key: "memory_kib", limit: "memory_limit_kib", format: size,
    ticks: [256, 2048, 16384, 131072, 1024 ** 2, 8 * 1024 ** 2],
  };

  /**
   * A lane for each language, as each has its own limit, on a logarithmic scale.
   * @param {Entry[]} entries
   * @param {Measure} measure
   * @param {number} width
   */
  function plot(entries, { key, limit, ticks, format }, width) {
    if (entries.length === 0) return html("p", { class: "quiet" }, "Nothing ran.");
    const [left, right, lane] = [78, width - 24, 38];
    const languages = [...new Set(entries.map((entry) => entry.language))].sort();
    const bottom = languages.length * lane;
    const most = 1.3 * entries.reduce((m, e) => Math.max(m, e[key], e[limit]), 2 * ticks[0]);
    /** @param {number} value */
    const x = (value) => left + ((right - left) * Math.log(Math.max(value / ticks[0], 1))) /
      Math.log(most / ticks[0]);
    const figure = svg("svg", {
      viewBox: `0 0 ${width} ${bottom + 18}`,
      role: "img",
      "aria-label": `${entries.length} submissions by language`,
    });
    for (const tick of ticks.filter((value) => value <= most)) {
      figure.append(svg("line", { x1: x(tick), x2: x(tick), y1: 0, y2: bottom }),
        svg("text", { x: x(tick), y: bottom + 14, "text-anchor": "middle" }, format(tick)));
    }
    languages.forEach((language, i) => {
      const at = x(entries.find((entry) => entry.language === language)?.[limit] ?? 0);
      figure.append(svg("text", { x: 0, y: (i + 0.6) * lane }, language),
        svg("line", { class: "limit", x1: at, x2: at, y1: i * lane + 2, y2: (i + 1) * lane - 2 }));
    });
    entries.forEach((entry, i) => {
      const spread = 0.22 + 0.56 * ((i * 0.618) % 1); // so that equal values do not hide each other
      const cy = (languages.indexOf(entry.language) + spread) * lane;
      const title = `${sheet.submitters[entry.row]}: ${entry.verdict}, ${format(entry[key])}`;
      const dot = svg("circle", { class: entry.verdict, cx: x(entry[key]), cy, r: 3.5 },
        svg("title", {}, title));
      figure.append(clickable(dot, () => openEntry(entry)));
    });
    return figure;
  }

  /** @param {number} problem */
  function drawProblem(problem) {
    const verdicts = entriesOf[problem].map((entry) => entry.verdict);
    const ran = entriesOf[problem].filter((entry) => /[^-]/.test(entry.tests));
    const width = Math.max(find("#time-plot").clientWidth, 300);
    [...find("#tabs").children].forEach((tab, k) =>
      tab.setAttribute("aria-pressed", String(k === problem)));
    find("#verdicts").replaceChildren(stack(verdicts, Math.max(verdicts.length, 1)),
      html("p", { class: "legend" }, ...tally(verdicts).map(({ code, count }) =>
        html("span", { class: `verdict ${code}` }, html("b", {}, VERDICTS[code]), ` ${count}`))));
    find("#failing").replaceChildren(...failingTests(problem));
    find("#time-plot").replaceChildren(plot(ran, TIME, width));
    find("#memory-plot").replaceChildren(plot(ran, MEMORY, width));
  }

  // The page

  /**
   * @param {string} section
   * @param {string[][]} pairs
   */
  function drawPairs(section, pairs) {
    const list = find(`${section} dl`);
    find(section).hidden = pairs.length === 0;
    for (const [term, text] of pairs) list.append(html("dt", {}, term), html("dd", {}, text));
  }

  function drawHeader() {
    const errors = sheet.entries.filter((entry) => entry.verdict === "JE").length;
    const figures = [
      ["Submitters", number(rows.length)],
      ["Submissions", number(sheet.entries.length)],
      ["Accepted", number(accepted(sheet.entries))],
      ["Mean total", mean(sheet.entries)],
      ["Identical sets", number(sheet.identical.length)],
      ["Files not graded", number(sheet.skipped.length)],
      ...(errors > 0 ? [["Judge errors", number(errors)]] : []),
    ];
    document.title = `Grades: ${sheet.title}`;
    find("#title").textContent = sheet.title;
    find("#figures").append(...figures.map(([label, value]) =>
      html("div", {}, html("dt", {}, label), html("dd", {}, value))));
  }

  drawHeader();
  drawMatrix();
  find("#tabs").append(...sheet.problems.map(({ id, title }, k) =>
    clickable(html("button", { title }, id), () => drawProblem(k))));
  drawProblem(0);
  drawPairs("#identical", sheet.identical.map(({ id, problem, submitters }) =>
    [`=${id} ${problem}`, submitters.join(", ")]));
  drawPairs("#skipped", sheet.skipped.map(({ path, reason }) => [path, reason]));
  const isolations = new Set(sheet.entries.map((entry) => entry.isolation).filter(Boolean));
  find("#footer").textContent = `judge ${sheet.version} · isolation: ${[...isolations].join(", ")}`;
})();
