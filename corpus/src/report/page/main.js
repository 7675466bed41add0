// Puts the page together, and follows the address and the keyboard.

const page = { arms: element("span"), overview: element("div.cards"), table: element("div"), drawn: {} };

// Only the parts whose view has changed are drawn again, so that the others keep their focus and what is unfolded.
function draw() {
  const hasChanged = (...keys) => keys.some((key) => page.drawn[key] !== view[key]);
  document.documentElement.dataset.theme = view.theme;
  if (hasChanged("arm")) drawArm();
  if (hasChanged("arm", "sort", ...Object.keys(NO_FILTER))) drawTable();
  if (hasChanged("arm", "run", "of", "tab", "at")) drawPanel();
  page.drawn = { ...view };
}

function drawArm() {
  const hadFocus = page.arms.contains(document.activeElement);
  const choices = report.arms.map((figures) => [figures.arm, ARMS[figures.arm]]);
  fill(page.arms, choices.length > 1 && switcher("Arm", choices, view.arm, (arm) => go({ arm, result: "", cause: "", rows: "" })));
  fill(page.overview, overview(shownFigures()));
  fill(page.table, tableCard());
  if (hadFocus) page.arms.querySelector('[aria-pressed="true"]').focus();
}

function followAddress() {
  readAddress();
  draw();
}

function toggleTheme() {
  const isDark = view.theme ? view.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  adjust({ theme: isDark ? "light" : "dark" });
}

function stepRow(step) {
  const rows = [...table.parts.grid.tBodies[0].rows];
  rows[Math.max(0, rows.indexOf(document.activeElement.closest("tr")) + step)]?.querySelector("button").focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const step = { j: 1, k: -1 }[event.key];
  const tab = panel.dialog.open && /^[1-9]$/.test(event.key) && panel.dialog.querySelector(".switch").children[event.key - 1];
  if (step) (panel.dialog.open ? stepRun : stepRow)(step);
  else if (tab) tab.click();
  else if (event.key === "/" && !panel.dialog.open) table.parts.search.focus();
  else return;
  event.preventDefault();
}

const key = (name) => element("kbd", null, name);
document.title = `${report.title} · Portwright`;
document.body.append(
  element("main", null,
    element("header.row.masthead", null,
      element("div.grow", null, element("p.brand", null, "Portwright"), element("h1", null, report.title)),
      page.arms, control("Light / dark", toggleTheme, { id: "theme" })),
    report.warnings.map((warning) => element("p.warning", null, warning)),
    page.overview, page.table,
    element("footer", null, key("/"), " search · ", key("j"), " ", key("k"), " next and previous · ", key("Enter"), " open · ",
      key("1"), "–", key("5"), " views · ", key("Esc"), " close")),
  panel.dialog);
panel.dialog.addEventListener("click", (event) => { if (event.target === panel.dialog) closeRun(); });
panel.dialog.addEventListener("cancel", closeRun);
addEventListener("keydown", onKey);
addEventListener("popstate", followAddress);
followAddress();
