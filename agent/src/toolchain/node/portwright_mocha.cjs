// A reporter for Mocha.
'use strict';
const { goOnAfterFailures, record } = require('./portwright_record.cjs');
const watchdog = require('./portwright_watchdog.cjs');

function Reporter(runner) {
  const write = process.stdout.write.bind(process.stdout);
  const recorder = (verdict) => (test, error) => {
    record(test.file, test.fullTitle(), verdict, error);
    write(`${verdict} ${test.fullTitle()}\n${error ? `${error.stack || error}\n` : ''}`);
  };
  goOnAfterFailures();
  runner.on('suite', (suite) => suite.bail?.(false));
  runner.on('test', (test) => {
    const reason = watchdog.stuck[test.fullTitle()];
    if (reason) test.fn = () => { throw new Error(reason); };
    watchdog.running(test.fullTitle());
  });
  runner.on('pass', recorder('passed')).on('fail', recorder('failed')).on('pending', recorder('skipped'));
}

module.exports = Reporter;
