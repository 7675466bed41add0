// A reporter for Mocha.
'use strict';
const { chosen, goOnAfterFailures, record } = require('./portwright_record.cjs');
const watchdog = require('./portwright_watchdog.cjs');

function keepChosen(suite) {
  const isChosen = (test) => chosen[test.file]?.length === 0 || chosen[test.file]?.includes(test.fullTitle());
  suite.tests = suite.tests.filter(isChosen);
  suite.suites.forEach(keepChosen);
}

function Reporter(runner) {
  const write = process.stdout.write.bind(process.stdout);
  const recorder = (verdict) => (test, error) => {
    record(test.file, test.fullTitle(), verdict, error, test.duration);
    write(`${verdict} ${test.fullTitle()}\n${error ? `${error.stack || error}\n` : ''}`);
  };
  goOnAfterFailures();
  // In parallel mode the tests are in other processes, and all of them run.
  if (chosen && runner.suite) keepChosen(runner.suite);
  runner.on('suite', (suite) => suite.bail?.(false));
  runner.on('test', (test) => {
    const reason = watchdog.stuck[test.fullTitle()];
    if (reason) test.fn = () => { throw new Error(reason); };
    watchdog.running(test.fullTitle());
  });
  runner.on('pass', recorder('passed')).on('fail', recorder('failed')).on('pending', recorder('skipped'));
}

module.exports = Reporter;
