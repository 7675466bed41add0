// The figures of one arm, above the table.

const MOST_MARKS = 800;
const FIRST_BLOCKERS = 7;
const SITE_KINDS = { same: "Same", ours_only: "Ours only", theirs_only: "Theirs only", different: "Different" };

function overview(figures) {
  const runs = report.runs.filter((run) => run.arm === figures.arm);
  const isOurs = !isOracle(figures.arm);
  return [
    hero(figures, runs),
    element("div.tiles.wide", null, tiles(figures)),
    isOurs ? funnel(figures) : parity(figures.parity),
    passRates(figures),
    failures(figures, isOurs && figures.next_rules.length > 0),
    isOurs && nextRules(figures),
    element("div.trio.wide", null, isOurs && authorship(figures), timeToGreen(figures, runs), coverage(figures, runs)),
    isOurs && kindsOfMigration(figures),
    savedByAgent(figures),
  ];
}

function hero({ arm, pass_at_1: pass, models }, runs) {
  const groups = Object.keys(TONES).map((tone) => [tone, runs.filter((run) => toneOf(run) === tone)]);
  const chart = runs.length <= MOST_MARKS
    ? waffle(groups.flatMap(([, members]) => members))
    : element("div.tall", null, track(groups.map(([tone, members]) => [tone, members.length]), runs.length));
  const entries = groups.filter(([, members]) => members.length > 0).map(([tone, members]) =>
    [tone, toneName(tone, arm), number(members.length), () => showRuns({ result: `tone:${tone}` })]);
  return element("section.card.hero.wide", { "aria-label": "Summary" },
    element("div", null,
      element("p.headline", null, number(pass.count), element("small", null, ` of ${number(pass.of)} pass`)),
      element("p.soft", null, [ARMS[arm], ...models].join(" · "))),
    element("div", null, chart, legend(entries)));
}

function tiles(figures) {
  const { pass_at_1: pass, seconds_to_green: green, lint_regressions: lint, minimal_diff: saving, pull_requests: pulls } = figures;
  const tile = (label, value, note) =>
    element("div.card.tile", null, element("div.soft", null, label), element("b", null, value ?? "–"), element("div.soft", null, note));
  const change = figures.coverage_change;
  return [
    tile("pass@1", pass.of ? percent(pass.rate) : null, `95% interval ${percent(pass.low)} to ${percent(pass.high)}`),
    tile("Cost per passing repository", pass.count ? dollars(figures.cost_per_pass_usd) : null,
      figures.models.length || figures.cost_usd ? `${dollars(figures.cost_usd)} in all` : "no model was called"),
    tile("Time to first green, p50", green && duration(green.p50), green ? `p90 ${duration(green.p90)}` : "none passed"),
    tile("Coverage change, median", change && `${points(change.p50)} pt`, change ? `worst ${points(change.min)}` : "not measured"),
    tile("Lint regressions", lint.of ? percent(lint.rate) : null, `${number(lint.count)} of ${number(lint.of)} that were linted`),
    pulls && tile("Pull requests merged", `${number(pulls.merged)} of ${number(pulls.open + pulls.merged + pulls.closed)}`,
      FATES.filter((word) => pulls[word] > 0).map((word) => [link(`${number(pulls[word])} ${word}`, () => showRuns({ result: `pull:${word}` })), " "])),
    saving?.before > 0 && tile("Minimal-diff saving", percent(1 - saving.after / saving.before),
      `the agent's ${number(saving.before)} lines became ${number(saving.after)}`),
  ];
}

function funnel({ arm, funnel: { repositories, baseline, rules, repairs, agent, gate } }) {
  const gains = [["rules", rules], ["repairs", repairs - rules], ["agent", agent - repairs]];
  const step = (label, parts, total, gain) => bar("div", { style: "--figure:96px" }, label, track(parts, repositories),
    [gain > 0 && soft(`+${number(gain)} `), element("b", null, number(total))]);
  const skipped = (label) => bar("div.soft", { style: "--figure:96px" }, label, track([], 1), "not run");
  return card("section.card.funnel", "Funnel", "How many repositories had passed the gate after each stage.",
    step("Repositories", [["unjudged", repositories]], repositories),
    step("Working baseline", [["unjudged", baseline]], baseline),
    step("After the rules", gains.slice(0, 1), rules),
    arm === "rules" ? skipped("After repairs") : step("After repairs", gains.slice(0, 2), repairs, repairs - rules),
    arm === "agent" ? step("After the agent", gains, agent, agent - repairs) : skipped("After the agent"),
    step("Pass the gate", [["rules", gate]], gate));
}

function passRates({ arm, java_gate, java_minimal, java_maximal, pass_with_baseline, pass_at_1 }) {
  const tone = (name) => (isOracle(name) ? "unjudged" : name);
  return card("section.card", "pass@1", "One attempt for each repository, with Wilson's 95% interval.",
    report.arms.map((each) => interval([ARMS[each.arm], soft(` ${number(each.pass_at_1.count)}/${number(each.pass_at_1.of)}`)], each.pass_at_1, tone(each.arm))),
    element("h3", null, `${ARMS[arm]}, counted otherwise`),
    interval("With a working baseline", pass_with_baseline, tone(arm)),
    java_gate && java_gate.of < pass_at_1.of && interval("Java, by our gate", java_gate, tone(arm)),
    java_minimal && interval("MigrationBench minimal", java_minimal, tone(arm)),
    java_maximal && interval("MigrationBench maximal", java_maximal, tone(arm)),
    intervalAxis());
}

function failures({ classes }, isNarrow) {
  const evidenceView = ({ run, text, alike }) => element("div", null,
    runLink(run), alike > 1 && soft(` and ${number(alike - 1)} more`), element("pre", null, text));
  const classView = ({ class: name, meaning, count, evidence, example_diff: example }) => element("details.failure", null,
    bar("summary", null, code(name), track([[isUnjudged(name) ? "unjudged" : "failed", count]], classes[0].count),
      element("b", null, number(count))),
    element("div.stack", null,
      element("p.soft", null, `${meaning} `, link("List them", () => showRuns({ result: `class:${name}` }))),
      evidence.map(evidenceView),
      example && [element("p", null, soft("It fails in this edit of "), runLink(example.run)), fileView({ path: example.path, hunks: [example.hunk] })]));
  const views = classes.map(classView);
  views[0]?.setAttribute("open", "");
  return classes.length > 0
    && card(isNarrow ? "section.card" : "section.card.wide", "Why they failed", ["Open a class for its evidence, or ", link("list all failures", () => showRuns({ result: "status:failed" })), "."], views);
}

function nextRules({ next_rules: blockers }) {
  const siteView = ({ run, text, path, line, code: source }) => element("div", null,
    runLink(run), " ", placeOf({ path, line }), source && element("pre", null, source), element("p.soft", null, text));
  const blockerView = ({ source, name, runs, sites, examples }) => element("details.failure.blocker", null,
    bar("summary", null, [code(name), soft(` ${counted(sites, source)}`)],
      track([["failed", runs.length]], blockers[0].runs.length), element("b", null, number(runs.length))),
    element("div.stack", null, link("List the repositories", () => showRuns({ cause: name })), examples.map(siteView)));
  const rest = blockers.slice(FIRST_BLOCKERS);
  return blockers.length > 0 && card("section.card", "Rules to write next", "The causes that the most failed repositories share. Open one for its code.",
    blockers.slice(0, FIRST_BLOCKERS).map(blockerView),
    rest.length > 0 && element("details", null, element("summary.soft", null, `${rest.length} more`), rest.map(blockerView)));
}

function authorship({ fixes }) {
  const whole = sum(Object.values(fixes));
  return card("section.card", "Who wrote the diffs", `${counted(whole, "line")} added or removed.`,
    Object.entries(AUTHORS).map(([tone, name]) => bar("div", { style: "--label:100px;--figure:88px;padding:6px 0" }, name,
      track([[tone, fixes[tone]]], whole), [soft(`${number(fixes[tone])} `), element("b", null, percent(fixes[tone] / (whole || 1)))])));
}

function kindsOfMigration({ kinds }) {
  // A shared rule is the agent's work too, though for another repository.
  const part = (counts, key) => counts[key] + (key === "agent" ? counts.shared : 0);
  const cells = (tag, texts) => texts.map((text) => element(`${tag}.number`, null, text));
  const row = ({ name, repositories, passes, lines, agent_fixes: fixes, became_rules: rules, learned }) => element("tr", null,
    element("td", null, name),
    cells("td", [
      `${number(sum(Object.values(passes)))} of ${number(repositories)}`,
      ...Object.keys(AUTHORS).map((key) => [number(part(passes, key)), soft(` (${counted(part(lines, key), "line")})`)]),
      `${number(rules)} of ${number(fixes)}`,
      learned ? `${number(learned.became_rules)} of ${number(learned.fixes)}` : "–",
    ]));
  return card("section.card.wide", "Who did the work", "Each pass counts for the last of the four whose edits it needed. The lines are those of the branches that passed.",
    element("div.scroll", null, element("table.grid", { id: "kinds" },
      element("tr", null, element("th", null, "Migration"), cells("th", ["Passed", ...Object.values(AUTHORS), "Its commits that were rules", "Its fixes that became rules"])), kinds.map(row))));
}

function timeToGreen({ seconds_to_green: spread }, runs) {
  const bins = [[10, "<10s"], [30, "<30s"], [60, "<1m"], [120, "<2m"], [300, "<5m"], [600, "<10m"], [1800, "<30m"], [Infinity, "more"]];
  const times = runs.map((run) => run.seconds_to_green).filter((time) => time !== null);
  return spread && card("section.card", "Time to first green build", `p50 ${duration(spread.p50)}, p90 ${duration(spread.p90)}, from the clone on.`,
    histogram("Repositories by time", times, bins.map((bin) => [...bin, "repairs"])));
}

function coverage({ coverage_change: spread }, runs) {
  const bins = [[-2.005, "<−2", "failed"], [-1, "<−1"], [-0.05, "<0"], [0.05, "same"], [1, ">0"], [2, ">1"], [Infinity, ">2"]];
  const changes = runs.map(coverageChange).filter((change) => change !== null);
  return spread && card("section.card", "Coverage change", "In points, where all tests still pass.",
    histogram("Repositories by change", changes, bins.map(([bound, label, tone]) => [bound, label, tone ?? "rules"])));
}

function savedByAgent({ arm, saved_by_agent: saved }) {
  const shown = saved.slice(0, 40);
  return arm === "agent" && card("section.card.wide", "Saved only by the agent",
    saved.length ? `${counted(saved.length, "repository", "repositories")} failed after rules and repairs, and passed after the model's edits.` : "None.",
    element("div.legend", null, shown.map(runLink),
      saved.length > shown.length && link("and the rest", () => showRuns({ result: "tone:agent" }))));
}

function parityFigures(tool, counts, ours, theirs) {
  const kinds = Object.entries(SITE_KINDS);
  const cell = (tag, text) => element(`${tag}.number`, null, text);
  const row = (name, { seconds, cpu_seconds, peak_mib }) => element("tr", null, element("td", { title: name }, name.split(" (")[0]),
    [duration(seconds), cpu_seconds === null ? "–" : duration(cpu_seconds), peak_mib === null ? "–" : `${number(peak_mib)} MiB`]
      .map((text) => cell("td", text)));
  return [
    element("div.tall", null, track(kinds.map(([kind]) => [kind, counts[kind]]), sum(Object.values(counts)))),
    legend(kinds.map(([kind, label]) => [kind, label, number(counts[kind])])),
    element("table.grid", null,
      element("tr", null, element("td"), ["Time", "CPU", "Peak memory"].map((text) => cell("th", text))),
      row("Portwright's rules", ours), row(tool, theirs)),
  ];
}

function parity(figures) {
  if (!figures) return card("section.card", "Parity by site", "The oracle finished on no repository.");
  const { tool, runs, sites, unparsed, ours, theirs } = figures;
  const note = `${tool} on ${counted(runs, "repository", "repositories")}.${unparsed ? ` It could not parse ${counted(unparsed, "file")}.` : ""}`;
  return card("section.card", "Parity by site", note, parityFigures(tool, sites, ours, theirs));
}
