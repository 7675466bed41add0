// What the page shows. The address holds all of it, so Back, Forward, a reload and a link all lead to the same view.

// `cause` names one of the rules to write next. `run` is the open repository, `of` its arm, and `at` a line of its diff.
const NO_FILTER = { search: "", result: "", cause: "", rows: "" };
const FIRST_VIEW = { arm: "", ...NO_FILTER, sort: "", run: "", of: "", tab: "", at: "", theme: "" };
const view = { ...FIRST_VIEW };

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  for (const key of Object.keys(view)) view[key] = address.get(key) ?? "";
  const arms = report.arms.map((figures) => figures.arm);
  if (!arms.includes(view.arm)) view.arm = arms.findLast((arm) => !isOracle(arm)) ?? arms[0];
}

// `method` is "pushState" for a step that Back takes back, and "replaceState" for a small one, such as a typed letter.
function go(changes, method = "pushState") {
  Object.assign(view, changes);
  const address = `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
  if (address !== location.hash) history[method](null, "", address);
  draw();
}

const adjust = (changes) => go(changes, "replaceState");
const shownFigures = () => report.arms.find((figures) => figures.arm === view.arm);
const shownRun = () => report.runs.find((run) => run.id === view.run && run.arm === (view.of || view.arm));

function openRun(place, more) {
  const { id, arm } = report.runs[place];
  (shownRun() ? adjust : go)({ run: id, of: arm === view.arm ? "" : arm, at: "", ...more });
}

const closeRun = () => go({ run: "", of: "", tab: "", at: "" });
