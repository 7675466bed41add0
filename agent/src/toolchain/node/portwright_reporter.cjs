// A reporter for node:test that names tests alike on Node 18 and 22.
'use strict';
const { goOnAfterFailures, record } = require('./portwright_record.cjs');

module.exports = async function* (events) {
  goOnAfterFailures();
  const open = [];
  let lastNesting = -1;
  for await (const { type, data } of events) {
    if (type === 'test:stdout' || type === 'test:stderr') yield data.message;
    if (type === 'test:start') open.splice(data.nesting, Infinity, data.name);
    if (type !== 'test:pass' && type !== 'test:fail') continue;

    const error = data.details.error;
    const hasChildren = lastNesting > data.nesting || data.details.type === 'suite';
    lastNesting = data.nesting;
    if (hasChildren && (!error || error.failureType === 'subtestsFailed')) continue;
    // A file that declares no test stands for one, under its path in full on 18 and in short on 22.
    const isFile = data.nesting === 0 && Boolean(data.file) && data.file.endsWith(data.name) && /\.[cm]?[jt]sx?$/.test(data.name);
    const name = isFile ? '' : [...open.slice(0, data.nesting), data.name].join(' ');
    const verdict = data.skip || data.todo ? 'skipped' : error ? 'failed' : 'passed';
    const cause = error && (error.cause || error);
    record(data.file, name, verdict, verdict === 'failed' && cause, data.details.duration_ms);
    yield `${verdict} ${name || data.name}\n${verdict === 'failed' ? `${cause.stack || cause}\n` : ''}`;
  }
};
