// Elements and words that every part of the page uses.

const report = JSON.parse(document.getElementById("report").textContent);
report.runs.forEach((run, place) => { run.place = place; });

const ARMS = {
  rules: "Rules only", repairs: "Rules and repairs", agent: "With the agent",
  openrewrite: "OpenRewrite", "2to3": "2to3", fissix: "fissix", libcst: "libcst",
};
const isOracle = (arm) => !["rules", "repairs", "agent"].includes(arm);

const AUTHORS = { rules: "Written rules", derived: "Derived rules", repairs: "Repairs", agent: "The agent" };

// Each run has one tone. They stand in the order in which charts show them.
const TONES = {
  rules: "Passed after the rules", repairs: "Passed after repairs", agent: "Saved by the agent",
  failed: "Failed", unjudged: "Could not be judged", pending: "Not finished",
};
const toneName = (tone, arm) => (tone === "rules" && isOracle(arm) ? "Passed" : TONES[tone]);
const verdictOf = (run) => run.class ?? run.status;
const isUnjudged = (verdict) => ["error", "baseline_broken", "environment"].includes(verdict);

function toneOf(run) {
  if (run.status === "passed") return run.passed_after;
  if (run.status === "pending") return "pending";
  return isUnjudged(verdictOf(run)) ? "unjudged" : "failed";
}

// `name` is a tag with classes, as in "p.soft". Children that are strings become text, never markup.
function element(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(key, value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) node.append(child);
  }
  return node;
}

const soft = (...text) => element("span.soft", null, text);
const code = (text) => element("code", null, text);
const dot = (tone) => element(`span.dot.${tone}`);
const link = (text, onclick) => element("button.link", { onclick }, text);
const control = (text, onclick, more) => element("button.control", { onclick, ...more }, text);
const runLink = (place) => link(shortName(report.runs[place]), () => openRun(place));

function card(name, title, note, ...body) {
  const header = element("header", null, element("h2", null, title), note && element("p", null, note));
  return element(name, null, header, body);
}

// `choices` are pairs of a value and its label.
function switcher(label, choices, current, choose) {
  const buttons = choices.map(([value, text]) =>
    element("button", { "aria-pressed": String(value === current), "data-value": value, onclick: () => choose(value) }, text));
  return element("div.switch", { role: "group", "aria-label": label }, buttons);
}

// Of a path or an address, the last two parts tell most.
const shortName = ({ repository }) =>
  (/^[/.~]|:/.test(repository) ? repository.replace(/(\.git)?\/*$/, "").split(/[/:]/).slice(-2).join("/").replace(/^\.\//, "") : repository);

const NUMBERS = new Intl.NumberFormat("en");
const number = (value) => NUMBERS.format(value);
const counted = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
const dollars = (value) => `$${value.toFixed(value > 0 && value < 0.1 ? 3 : 2)}`;
const points = (value) => (Math.abs(value) < 0.05 ? "0.0" : `${value > 0 ? "+" : "−"}${Math.abs(value).toFixed(1)}`);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const coverageChange = ({ coverage: { before, after }, tests }) =>
  (before === null || after === null || tests.passing < tests.baseline ? null : after - before);

// Only all is 100%, and only none is 0%.
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share > 0.995 && share < 1 - 1e-9 ? ">99%" : `${Math.round(share * 100)}%`;
}

function duration(seconds) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 100) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 6000 ? `${(seconds / 60).toFixed(1)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
