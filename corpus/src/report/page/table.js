// The repositories of one arm, to search, sort and save.

const PAGE = 100;
const fateWords = ({ fate }) => (fate ? [fate.state, fate.red && "red", fate.stale && "stale"].filter(Boolean) : []);
const changedLines = (run) => sum(Object.values(run.fixes));
const ifFinished = (value) => (run) => (run.seconds === null ? null : value(run));

// `value` sorts and is saved, and `show` is for the eye. A column that is empty throughout is left out.
const COLUMNS = [
  { key: "repo", title: "Repository", kind: "name", value: (run) => run.repository, show: (_, run) => element("button.link", null, shortName(run)) },
  { key: "result", title: "Result", value: verdictOf, show: (verdict, run) => [dot(toneOf(run)), verdict] },
  { key: "evidence", title: "Evidence", kind: "evidence", value: (run) => run.evidence, isKept: true },
  {
    key: "tests_passing", title: "Tests", kind: "number", value: (run) => (run.tests.baseline ? run.tests.passing : null),
    show: (passing, run) => [number(passing), soft(` / ${number(run.tests.baseline)}`)],
  },
  { key: "coverage_change", title: "Coverage", kind: "number", value: coverageChange, show: points },
  { key: "changed_lines", title: "Lines", kind: "number", value: ifFinished(changedLines), show: number },
  { key: "leftovers", title: "Leftovers", kind: "number", value: (run) => run.leftovers || null, show: number },
  { key: "different_sites", title: "Different", kind: "number", value: (run) => run.parity?.different ?? null, show: number },
  { key: "pull_request_state", title: "Pull request", value: (run) => fateWords(run).join(", ") || null },
  { key: "cost_usd", title: "Cost", kind: "number", value: (run) => run.cost_usd || null, show: dollars },
  { key: "seconds", title: "Time", kind: "number", value: (run) => run.seconds, show: duration },
];

const table = { parts: null };
const FATES = ["open", "red", "stale", "merged", "closed"];
const chosenCause = () => shownFigures().next_rules.find(({ name }) => name === view.cause);
const rowCount = () => Math.max(PAGE, Number(view.rows) || 0);

// The values of the filter that list this run.
const resultsOf = (run) => [
  `status:${["failed", "error"].includes(run.status) ? "failed" : run.status}`, `tone:${toneOf(run)}`, `class:${verdictOf(run)}`,
  ...fateWords(run).map((word) => `pull:${word}`),
];

// A minus before the column's key sorts downwards.
function sorting() {
  const column = COLUMNS.find(({ key }) => key === view.sort.replace(/^-/, "")) ?? COLUMNS[0];
  return { column, descending: view.sort.startsWith("-") };
}

function listedRuns() {
  const words = view.search.toLowerCase().split(/\s+/).filter(Boolean);
  const [cause, { column: { value }, descending }] = [chosenCause(), sorting()];
  const withCause = new Set(cause?.runs);
  const isListed = (run) => run.arm === view.arm
    && (!view.result || resultsOf(run).includes(view.result))
    && (!cause || withCause.has(run.place))
    && words.every((word) => `${run.repository} ${verdictOf(run)} ${run.target} ${run.evidence ?? ""}`.toLowerCase().includes(word));
  const collator = new Intl.Collator("en", { numeric: true });
  return report.runs.filter(isListed).sort((one, other) => {
    const [first, second] = [value(one), value(other)];
    if (first === null || second === null) return (first === null) - (second === null);
    return (typeof first === "string" ? collator.compare(first, second) : first - second) * (descending ? -1 : 1);
  });
}

function tableCard() {
  const runs = report.runs.filter((run) => run.arm === view.arm);
  const counts = new Map();
  for (const result of runs.flatMap(resultsOf)) counts.set(result, (counts.get(result) ?? 0) + 1);
  const group = (label, kind, values, name = (value) => value) => {
    const found = values.filter((value) => counts.has(`${kind}:${value}`));
    return found.length > 0 && element("optgroup", { label }, found.map((value) =>
      element("option", { value: `${kind}:${value}` }, `${name(value)} (${number(counts.get(`${kind}:${value}`))})`)));
  };
  // Without `autocomplete`, a browser fills in what the controls held earlier, whatever the table shows.
  table.parts = {
    columns: COLUMNS.filter((column) => column.isKept || runs.some((run) => column.value(run) !== null)),
    search: element("input.control.grow", {
      id: "search", type: "search", placeholder: "Search names and evidence", "aria-label": "Search", autocomplete: "off",
      oninput: ({ target }) => adjust({ search: target.value, rows: "" }),
    }),
    result: element("select.control", { id: "result", "aria-label": "Result", autocomplete: "off", onchange: ({ target }) => go({ result: target.value, rows: "" }) },
      element("option", { value: "" }, "Every result"),
      group("Status", "status", ["passed", "failed"], (status) => (status === "passed" ? "All passes" : "All failures")),
      group("Outcome", "tone", Object.keys(TONES), (tone) => toneName(tone, view.arm)),
      group("Failure class", "class", shownFigures().classes.map((failure) => failure.class)),
      group("Pull request", "pull", FATES)),
    chosen: element("span"),
    grid: element("table.grid", { id: "runs" }),
    count: element("div.row", { id: "count", role: "status" }),
  };
  const { search, result, chosen, grid, count } = table.parts;
  return card("section.card", "Repositories", null,
    element("div.row", null, search, result, chosen, control("Save as CSV", saveCsv, { title: "The listed rows, as a manifest for batch or publish --list" })),
    element("div.scroll", null, grid), count);
}

// From a chart: list these, and nothing else.
function showRuns(changes) {
  go({ ...NO_FILTER, ...changes });
  const { grid, search } = table.parts;
  grid.closest("section").scrollIntoView();
  (grid.querySelector("tbody button") ?? search).focus({ preventScroll: true });
}

function drawTable() {
  const { columns, search, result, chosen, grid, count } = table.parts;
  const [runs, length, { column: sorted, descending }] = [listedRuns(), rowCount(), sorting()];
  const classOf = (tag, { kind }) => (kind ? `${tag}.${kind}` : tag);
  const heading = (column) => {
    const isSorted = sorted === column;
    const onclick = () => {
      adjust({ sort: `${(isSorted ? !descending : column.kind === "number") ? "-" : ""}${column.key}` });
      grid.querySelector("[aria-sort] button").focus();
    };
    return element(column.kind === "number" ? "th.number" : "th", { scope: "col", "aria-sort": isSorted && (descending ? "descending" : "ascending") },
      element("button", { onclick }, column.title));
  };
  const row = (run) => element("tr", { "data-run": run.place, onclick: () => openRun(run.place) }, columns.map((column) => {
    const value = column.value(run);
    return element(classOf("td", column), { title: typeof value === "string" && value }, value !== null && (column.show?.(value, run) ?? value));
  }));
  const showMore = () => {
    adjust({ rows: String(length + 5 * PAGE) });
    grid.tBodies[0].rows[length].querySelector("button").focus();
  };
  if (search.value !== view.search) search.value = view.search;
  result.value = view.result;
  fill(chosen, chosenCause() && control(`${view.cause} ✕`, () => showRuns({}), { title: "Remove this filter" }));
  fill(grid, element("thead", null, element("tr", null, columns.map(heading))), element("tbody", null, runs.slice(0, length).map(row)));
  fill(count,
    soft(runs.length > length ? `The first ${number(length)} of ${number(runs.length)}` : counted(runs.length, "repository", "repositories")),
    runs.length > length && control("Show more", showMore),
    runs.length === 0 && link("Clear the filters", () => showRuns({})));
}

// A spreadsheet would run text that starts like a formula.
function csvCell(value) {
  if (typeof value !== "string") return value === null ? "" : String(Math.round(value * 1e4) / 1e4);
  return `"${value.replace(/^\s*[=+\-@]|^[\t\r]/, "'$&").replaceAll('"', '""')}"`;
}

function csvText() {
  const columns = [...COLUMNS, ...["target", "pull_request"].map((key) => ({ key, value: (run) => run[key] }))];
  const rows = listedRuns().map((run) => columns.map((column) => csvCell(column.value(run))));
  return [columns.map((column) => column.key), ...rows].map((cells) => `${cells.join(",")}\r\n`).join("");
}

function saveCsv() {
  const href = URL.createObjectURL(new Blob(["\ufeff", csvText()], { type: "text/csv" }));
  element("a", { href, download: "repositories.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
