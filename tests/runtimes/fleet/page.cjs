// Uses the pages of the working folder as a person would, all in one browser. Its argument is a repository's name that is markup.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const markup = process.argv[2];
const [large, small] = ["large.html", "small.html"].map((name) => pathToFileURL(name).href);
let page;

const text = (selector) => page.locator(selector).first().textContent();
const texts = (selector) => page.locator(selector).allTextContents();
const button = (name) => page.getByRole("button", { name, exact: true }).filter({ visible: true }).first();
const focused = () => page.evaluate(() => document.activeElement.textContent);
const listed = () => texts("#runs tbody .name");
const closed = () => page.locator("dialog").waitFor({ state: "hidden" });
const keys = async (...names) => { for (const name of names) await page.keyboard.press(name); };

async function open(address) {
  await page.goto("about:blank");
  await page.goto(address);
}

async function savedCsv(path) {
  const [download] = await Promise.all([page.waitForEvent("download"), button("Save as CSV").click()]);
  await download.saveAs(path);
  return readFileSync(path, "utf8");
}

async function isInSight(locator) {
  const [{ x, y, width, height }, window] = [await locator.boundingBox(), page.viewportSize()];
  return x >= 0 && y >= 0 && x + width <= window.width && y + height <= window.height;
}

async function manyResultsAreFilteredSortedAndOpenedByKeyboard() {
  await open(large);
  assert.equal(await text(".headline"), "4,499 of 4,999 pass");
  assert.match(await text("#count"), /The first 100 of 4,999/);

  await page.selectOption("#result", "class:behaviour_change");
  await button("Time").click();
  assert.equal(await text("#runs tbody .name"), "acme/r4990");
  await keys("/");
  await page.keyboard.type("r499");
  assert.equal(await text("#count"), "1 repository");

  await keys("Tab", "Tab", "j", "Enter");
  assert.equal(await text("#run-name"), "acme/r4990");
  await keys("2");
  assert.equal(await text("dialog tr.added"), '3+  String s = fresh("</script>");');
  assert.deepEqual([await text("dialog tr.added mark"), await text("dialog .hunk .row")], ["fresh", "java17old-call"]);
  await page.reload();
  assert.equal(await text("dialog tr.removed mark"), "old");
  await keys("3");
  assert.match(await text("dialog .span:nth-child(2)"), /^baseline9.0 s/);
  await keys("Escape");
  assert.deepEqual([await focused(), await text("#count")], ["acme/r4990", "1 repository"]);
}

async function markupStaysText() {
  await open(`${large}#search=onerror`);
  assert.ok((await savedCsv("markup.csv")).includes(`\r\n"'${markup}","syntax_edge_case","'@${markup}",4,`));
  await page.click("#runs tbody tr");
  await page.locator("dialog .facts").waitFor();
  assert.equal(await text("#run-name"), markup);
  assert.equal(await page.locator("img, a").count(), 0);
}

async function backAndForwardKeepTheWholeView() {
  await open(small);
  await page.selectOption("#result", "status:failed");
  const failures = ["acme/asserts", "acme/broken", "acme/crashed", "acme/twin"];
  assert.deepEqual(await listed(), failures);
  await button("acme/twin").last().click();
  await page.locator("dialog .facts").waitFor();
  await page.goBack();
  await closed();
  assert.deepEqual(await listed(), failures);
  await page.goBack();
  assert.deepEqual([await page.inputValue("#result"), (await listed()).length], ["", 6]);
  await page.goBack();
  await page.goForward();
  await page.goForward();
  assert.deepEqual([await page.inputValue("#result"), await listed()], ["status:failed", failures]);
  assert.equal((await savedCsv("failures.csv")).trim().split("\r\n").length, 5);
}

async function theLogOpensAtTheErrorAndSaysWhatIsCut() {
  await open(`${small}#run=broken&tab=log`);
  assert.match(await text("dialog .aim"), /^\[ERROR\] TypeError: cannot add 7/);
  assert.ok(await isInSight(page.locator("dialog .aim")));
  const [before, after] = await texts("dialog .warning");
  assert.match(before, /^Lines 1 to [\d,]+ of 20,001 are cut here. They are in broken\/agent\/logs\/02-test.log/);
  assert.match(after, /^Lines [\d,]+ to 1[\d,]+ of 20,001/);
  assert.match(await text("dialog pre:last-of-type"), /line 20000\n$/);
}

async function aCauseLeadsToItsCodeAndItsRepositories() {
  await open(small);
  assert.deepEqual(await texts(".blocker summary code"), ["TypeError: cannot add … to 'str'", "unsafe gone", "assertions that fail for no known cause"]);
  await page.click(".blocker summary");
  assert.deepEqual(await texts(".blocker[open] pre"), ["total(broken)", "total(twin)"]);
  await button("List the repositories").click();
  assert.deepEqual([await listed(), await focused()], [["acme/broken", "acme/twin"], "acme/broken"]);
  // Only the first class has a failure on a line of its diff.
  await page.click(".failure:not(.blocker):not([open]) summary");
  assert.equal(await page.locator(".failure .hunk").count(), 1);
  await page.getByRole("button", { name: "List them" }).nth(1).click();
  assert.deepEqual([await listed(), await focused()], [["acme/asserts"], "acme/asserts"]);

  const example = page.locator(".failure:not(.blocker)").getByRole("button", { name: "acme/asserts" });
  await example.click();
  await page.locator("dialog .facts").waitFor();
  await keys("Escape");
  assert.ok(await example.evaluate((node) => node === document.activeElement));
}

async function notesAreOnTheBranchsLinesAndLeadIntoTheDiff() {
  await open(`${small}#run=shifted`);
  await page.locator("dialog .facts").waitFor();
  // The edit to review is on line 3 of the base.
  assert.deepEqual(await texts("dialog li .link"), ["A.java:5", "A.java:5"]);
  await button("A.java:5").click();
  assert.equal(await text("dialog tr.aim"), "5+fresh();untested");
  assert.equal(await text("dialog tr.note"), "review It may differ.");
}

async function itFitsAPhoneAndTheCommandIsAtHand() {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(small);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.click("#runs tbody tr:nth-child(2) button");
  await page.locator("dialog .facts").waitFor();
  assert.ok(await isInSight(button("Close")));
  await page.setViewportSize({ width: 1280, height: 720 });
  assert.ok(await isInSight(button("Copy")));
  await button("Copy").click();
  await button("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "portwright gate broken");
}

async function armsAreComparedAndAChoiceIsSaved() {
  await open(small);
  assert.equal(await text(".headline"), "2 of 6 pass");
  assert.deepEqual(await texts("#kinds td"), ["java17", "2 of 6", "2 (4 lines)", "0 (0 lines)", "0 (0 lines)", "0 (0 lines)", "0 of 0", "–"]);
  await button("1 red").click();
  assert.deepEqual(await listed(), ["acme/shifted"]);
  await savedCsv("chosen.csv");

  await button("Rules only").click();
  assert.deepEqual([await text(".headline"), await focused()], ["0 of 1 pass", "Rules only"]);
  await page.click("#runs tbody tr");
  assert.equal(await text("dialog header .tag"), "lint_regression");
  await page.locator("dialog").getByRole("button", { name: "With the agent" }).click();
  await page.locator("dialog header .tag", { hasText: "passed" }).waitFor();
  await page.reload();
  assert.deepEqual([await text("dialog header .tag"), await text(".headline")], ["passed", "0 of 1 pass"]);
  await keys("Escape");

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.click("#theme");
  assert.equal(await background(), light);
}

const CHECKS = [
  manyResultsAreFilteredSortedAndOpenedByKeyboard, markupStaysText, backAndForwardKeepTheWholeView, theLogOpensAtTheErrorAndSaysWhatIsCut,
  aCauseLeadsToItsCodeAndItsRepositories, notesAreOnTheBranchsLinesAndLeadIntoTheDiff, itFitsAPhoneAndTheCommandIsAtHand,
  armsAreComparedAndAChoiceIsSaved,
];

(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const [browser, faults] = [await chromium.launch({ executablePath }), []];
  page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => [large, small].some((own) => request.url().startsWith(own)) || faults.push(request.url()));
  for (const check of CHECKS) await check().catch((error) => faults.push(`${check.name}: ${error.stack}`));
  await browser.close();
  assert.equal(faults.length, 0, faults.join("\n"));
})();
