// Appends one test's result to this process's file under PORTWRIGHT_RESULTS.
'use strict';
// Taken now, since tests may stub them.
const { appendFileSync, readFileSync } = require('fs');
const { stringify } = JSON;

const results = process.env.PORTWRIGHT_RESULTS || require('os').tmpdir();

// A runner that a test starts must end as the test expects.
const isInsideTest = Boolean(process.env.PORTWRIGHT_IN_TEST || process.env.NODE_TEST_CONTEXT);
let [hasTests, hasFailures] = [false, false];

// The results have the failures, so the runner ends as if there were none, and a command after it still runs.
function goOnAfterFailures(hasFailed = () => hasFailures) {
  process.env.PORTWRIGHT_IN_TEST = '1';
  const emit = process.emit;
  process.emit = function (event, ...parameters) {
    const result = emit.call(this, event, ...parameters);
    if (event === 'exit' && !isInsideTest && hasFailed()) process.exitCode = 0;
    return result;
  };
}

// Notes how a script of the project ends, so that a branch can neither drop it from the test command nor hide its failure.
function recordEnding(script) {
  if (isInsideTest || process.env.PORTWRIGHT_IN_SCRIPT) return;
  process.env.PORTWRIGHT_IN_SCRIPT = '1';
  process.on('exit', (status) => {
    // One that holds tests is judged by those.
    if (hasTests) return;
    const failure = status ? `${script} ended with status ${status}` : null;
    appendFileSync(`${results}/trials`, `${stringify({ ability: 'runs', subject: `node ${script}`, failure })}\n`);
  });
}

function record(file, name, verdict, error, duration) {
  hasTests = true;
  hasFailures ||= verdict === 'failed';
  const failure = error ? String(error.stack || error.message || error) : '';
  const line = stringify({ class: (file || '').replace(/^file:\/\//, ''), method: name, verdict, failure, millis: Math.round(duration) || 0 });
  appendFileSync(`${results}/${process.pid}.tests`, `${line}\n`);
}

// Where only some tests are to run: the paths of their files, each with its titles, or with none for all of them.
const chosen = process.env.PORTWRIGHT_ONLY && (process.env.NODE_TEST_CONTEXT || !isInsideTest) ? JSON.parse(readFileSync(process.env.PORTWRIGHT_ONLY)) : undefined;

module.exports = { chosen, goOnAfterFailures, record, recordEnding, results };
