// A reporter for Mocha.
'use strict';
const { record } = require('./portwright_record.cjs');

function Reporter(runner) {
  const write = process.stdout.write.bind(process.stdout);
  const recorder = (verdict) => (test, error) => {
    record(test.file, test.fullTitle(), verdict, error);
    write(`${verdict} ${test.fullTitle()}\n${error ? `${error.stack || error}\n` : ''}`);
  };
  runner.on('pass', recorder('passed')).on('fail', recorder('failed')).on('pending', recorder('skipped'));
}

module.exports = Reporter;
