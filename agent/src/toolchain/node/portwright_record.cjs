// Appends one test's result to this process's file under PORTWRIGHT_RESULTS.
'use strict';
// Taken now, since tests may stub them.
const { appendFileSync } = require('fs');
const { stringify } = JSON;

const results = process.env.PORTWRIGHT_RESULTS || require('os').tmpdir();

function record(file, name, verdict, error) {
  const failure = error ? String(error.stack || error.message || error) : '';
  const line = stringify({ class: (file || '').replace(/^file:\/\//, ''), method: name, verdict, failure });
  appendFileSync(`${results}/${process.pid}.tests`, `${line}\n`);
}

module.exports = { record, results };
