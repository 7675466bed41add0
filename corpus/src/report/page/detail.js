// One run, in a panel beside the page.

const panel = { dialog: element("dialog", { "aria-labelledby": "run-name" }), opener: null, place: null };

async function detailOf(place) {
  if (document.readyState === "loading") await new Promise((resolve) => { addEventListener("DOMContentLoaded", resolve); });
  const packed = Uint8Array.from(atob(document.getElementById(`detail-${place}`).textContent), (byte) => byte.charCodeAt(0));
  return new Response(new Response(packed).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

function closePanel() {
  if (!panel.dialog.open) return;
  panel.dialog.close();
  const { grid, search } = table.parts;
  const row = grid.querySelector(`[data-run="${panel.place}"] button`);
  const isElsewhere = panel.opener.isConnected && panel.opener.tabIndex >= 0 && !grid.contains(panel.opener);
  (isElsewhere ? panel.opener : row ?? search).focus();
}

async function drawPanel() {
  const [run, asked] = [shownRun(), location.hash];
  if (!run) return closePanel();
  if (!panel.dialog.open) panel.opener = document.activeElement;
  const detail = await detailOf(run.place);
  if (location.hash !== asked) return undefined;
  panel.place = report.runs.find(({ id, arm }) => id === run.id && arm === view.arm)?.place;
  const tabs = [
    ["summary", "Summary", summaryPane],
    detail.diff && ["diff", "Diff", diffPane],
    detail.spans && ["trace", "Trace", tracePane],
    detail.comparison && ["parity", "Parity", parityPane],
    detail.log && ["log", "Log", logPane],
  ].filter(Boolean);
  const [shown, label, content] = tabs.find(([name]) => name === view.tab) ?? tabs[0];
  const arms = report.runs.filter((other) => other.id === run.id);
  const pane = element("div.pane.stack", { tabindex: 0, role: "region", "aria-label": label }, content(run, detail));
  const focused = panel.dialog.querySelector("header :focus")?.textContent;
  fill(panel.dialog, element("header.stack", null,
    element("div.row", null,
      element("h2", { id: "run-name" }, shortName(run)), element(`span.tag.${toneOf(run)}`, null, verdictOf(run)), element("span.grow"),
      element("span.row", null,
        [["Previous", -1], ["Next", 1]].map(([text, step]) => control(text, () => stepRun(step), { disabled: !neighbour(step) })),
        control("Close", closeRun))),
    element("div.row", null,
      switcher("View", tabs, shown, (tab) => adjust({ tab, at: "" })), element("span.grow"),
      arms.length > 1 && switcher("Arm", arms.map((each) => [each.place, [dot(toneOf(each)), ARMS[each.arm]]]), run.place, (other) => openRun(other)))),
  pane);
  if (!panel.dialog.open) panel.dialog.showModal();
  ([...panel.dialog.querySelectorAll("header button:enabled")].find((button) => button.textContent === focused) ?? pane).focus();
  const aim = pane.querySelector(".aim");
  if (aim) aim.scrollIntoView({ block: "center" });
  else if (shown === "log") pane.scrollTop = pane.scrollHeight;
  return undefined;
}

function neighbour(step) {
  const runs = listedRuns();
  const at = runs.findIndex((run) => run.id === view.run);
  return at < 0 ? undefined : runs[at + step];
}

function stepRun(step) {
  const next = neighbour(step);
  if (next) openRun(next.place);
}

const leftOut = (count, file, { folder }) => count > 0 && element("p.soft", null, `${number(count)} more in `, code(`${folder}/${file}`));
const placeOf = ({ path, line }) => path && [code(line ? `${path}:${line}` : path), " "];

// A line of the branch, which leads into the diff if that shows it.
function branchPlace({ path, line }, { diff }) {
  const isShown = diff.files.some((file) => file.path === path && file.hunks.some((hunk) => holds(hunk, line)));
  return isShown ? [link(code(`${path}:${line}`), () => go({ tab: "diff", at: `${path}:${line}` })), " "] : placeOf({ path, line });
}

function sourceOf({ path, line }, { sources }) {
  const source = sources.items.find((each) => each.path === path && each.line === line);
  return source && element("pre", null, source.code);
}

function commandView(command) {
  const text = element("pre.grow", null, command);
  // A page that is served over plain HTTP has no clipboard.
  const copy = async ({ target }) => {
    getSelection().selectAllChildren(text);
    target.textContent = await navigator.clipboard?.writeText(command).then(() => "Copied", () => null) ?? "Selected";
  };
  return element("section", null, element("h3", null, "Reproduce"), element("div.row.command", null, text, control("Copy", copy)));
}

function summaryPane(run, detail) {
  const evidence = run.evidence && element("pre", null, run.evidence);
  if (!detail.base) return evidence || element("p.soft", null, "It has not been run to its end. The same batch command carries on.");
  const { tests, fixes, coverage: { before, after } } = run;
  const share = (value) => (value === null ? "not measured" : `${value.toFixed(1)}%`);
  const facts = Object.entries({
    Repository: run.repository !== shortName(run) && run.repository,
    Tests: tests.baseline > 0 && `${number(tests.passing)} of ${number(tests.baseline)} still pass`,
    Coverage: before !== null && `${share(before)} before, ${share(after)} after`,
    "Changed lines": !isOracle(run.arm) && Object.entries(AUTHORS).filter(([key]) => fixes[key] > 0).map(([key, name]) => `${number(fixes[key])} by ${name.toLowerCase()}`).join(", "),
    Model: detail.agent && `${detail.agent.model}: ${counted(detail.turns, "turn")}, ${dollars(run.cost_usd)}`,
    Stopped: detail.agent?.stopped,
    Time: duration(run.seconds),
    MigrationBench: run.minimal !== null && `${run.minimal ? "meets" : "does not meet"} the minimal criterion`,
    "Behind the wanted version": run.behind?.join(", "),
    Branch: [code(detail.branch), " at ", code(detail.head.slice(0, 10)), ", from ", code(detail.base.slice(0, 10)), `; ${detail.toolchain}`],
    "Pull request": /^https?:\/\//.test(run.pull_request) && [element("a", { href: run.pull_request, rel: "noreferrer" }, run.pull_request), ` ${fateWords(run).join(", ")}`],
    Files: code(detail.folder),
  }).filter(([, value]) => value);
  const list = (title, { items, total = items.length }, itemView) => total > 0 && element("section", null,
    element("h3", null, `${title} `, soft(number(total))),
    element("ul", null, items.map((item) => element("li", null, itemView(item)))), leftOut(total - items.length, "result.json", detail));
  const noteView = (note) => [branchPlace(note, detail), note.text, soft(` ${note.rule}`)];
  const ruleCounts = (rules) => Object.entries(rules).map(([rule, count]) => `${rule} ×${count}`).join(", ");
  return [
    evidence,
    element("dl.facts", null, facts.map(([name, value]) => [element("dt", null, name), element("dd", null, value)])),
    !isOracle(run.arm) && commandView(detail.reproduce),
    list("Causes", detail.diagnostics, (cause) => [element("span.tag.failed", null, cause.code), " ", branchPlace(cause, detail), cause.message, cause.test && soft(` in ${cause.test}`), sourceOf(cause, detail)]),
    list("What the gate rejects", detail.problems, (problem) => [element("span.tag", null, problem.check), ` ${problem.message}`]),
    list("Leftovers", detail.leftovers, (note) => [noteView(note), sourceOf(note, detail)]),
    list("Upgrades", detail.upgrades, ({ component, from, to, status, reason }) => [code(component), ` ${from ?? ""} to ${to} `, status === "held" && element("span.tag.failed", null, "held"), soft(` ${reason}`)]),
    list("Other versions", detail.versions, ({ component, from, to, why }) => [code(component), ` ${from ?? "nothing"} to ${to ?? "nothing"} `, soft(why)]),
    list("Commits", { items: detail.commits }, (commit) => [authorTag(commit), ` ${commit.subject} `, soft(ruleCounts(commit.rules))]),
    list("Edits to review", detail.review, noteView),
    list("Skipped files", detail.skipped, (file) => [placeOf(file), file.reason]),
    list("Tests that failed or were skipped before", detail.unverified_tests, code),
    list("Changed lines that no test ran", detail.unverified_edits, (note) => branchPlace(note, detail)),
    list("Checks that could not be made", { items: detail.unverified_checks }, (check) => check),
  ];
}

function diffPane(_, detail) {
  const { files, left_out } = detail.diff;
  if (files.length + left_out === 0) return element("p.soft", null, "Nothing was changed.");
  const noted = (kind, { items }) => items.map((note) => ({ ...note, kind, text: note.text ?? note.message }));
  const notes = [noted("cause", detail.diagnostics), noted("leftover", detail.leftovers), noted("review", detail.review), noted("untested", detail.unverified_edits)];
  const byPlace = Map.groupBy(notes.flat(), ({ path, line }) => `${path}:${line}`);
  return [files.map((file, place) => fileView(file, place, byPlace)), left_out > 0 && element("p.soft", null, `${counted(left_out, "more hunk")} in `, code(`${detail.folder}/diff.patch`))];
}

function logPane(_, { log: { file, lines, error_line: errorLine, parts }, folder }) {
  const cut = (from, to) => from < to
    && element("p.warning", null, `Lines ${number(from)} to ${number(to - 1)} of ${number(lines)} are cut here. They are in `, code(`${folder}/${file}`), ".");
  const ends = [1, ...parts.map((part) => part.line + part.lines.length)];
  const lineView = (text, line) => [line === errorLine ? element("mark.aim", null, text) : text, "\n"];
  return [
    parts.map((part, at) => [cut(ends[at], part.line), element("pre", null, part.lines.map((text, step) => lineView(text, part.line + step)))]),
    cut(ends.at(-1), lines + 1),
  ];
}

function tracePane(run, detail) {
  const { items: spans, total } = detail.spans;
  const whole = spans[0]?.end || run.seconds;
  const depth = ({ parent }) => (parent === null ? 0 : 1 + depth(spans[parent]));
  const spanView = (span) => {
    const tone = { run: "unjudged", command: "unjudged", stage: "rules", repair: "repairs" }[span.kind] ?? "agent";
    const mark = element(`span.${span.attributes.class ? "failed" : tone}`,
      { style: `margin-left:${(100 * span.start) / whole}%;width:${(100 * (span.end - span.start)) / whole}%` });
    const facts = Object.entries(span.attributes).filter(([, value]) => value !== null)
      .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
    return element("details.span", null,
      bar("summary", null, element("span", { style: `padding-left:${14 * depth(span)}px` }, span.name),
        element("span.track", null, mark), duration(span.end - span.start)),
      element("pre", null, facts.join("\n") || span.kind));
  };
  return [element("p.soft", null, "Open a step for its command and its outcome."), element("div", null, spans.map(spanView)),
    leftOut(total - spans.length, "trace.json", detail)];
}

function parityPane(_, detail) {
  const { summary: { tool, counts, ours, theirs, unparsed }, sites } = detail.comparison;
  const version = (name, text, other) => [soft(name), element("pre", null, text === other ? soft("unchanged") : text || soft("nothing"))];
  const siteView = (site) => element("section", null,
    element("h3", null, element(`span.tag.${site.kind}`, null, SITE_KINDS[site.kind]), " ", placeOf(site)),
    element("div.site", null, version("Before", site.before), version("Ours", site.ours, site.before), version("Theirs", site.theirs, site.before)));
  return [
    parityFigures(tool, counts, ours, theirs),
    unparsed.length > 0 && element("p", null, `${tool} could not parse `, code(unparsed.join(", "))),
    sites.items.map(siteView),
    leftOut(sites.total - sites.items.length, "parity.json", detail),
  ];
}
