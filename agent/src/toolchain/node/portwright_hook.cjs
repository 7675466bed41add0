// Loaded into every Node process of a test run. It makes Jest, Vitest and Mocha report to PORTWRIGHT_RESULTS.
'use strict';
const fs = require('fs');
const Module = require('module');
const path = require('path');
const { isMainThread } = require('worker_threads');
const MochaReporter = require('./portwright_mocha.cjs');
const probes = require('./portwright_probes.cjs');
const { chosen, goOnAfterFailures, recordEnding, results } = require('./portwright_record.cjs');
const watchdog = require('./portwright_watchdog.cjs');

const program = process.argv[1] || '';
const report = path.join(results, `${process.pid}.json`);
const coverage = path.join(results, `${process.pid}.coverage`);

// Puts `options` in the place of those that `replaced` matches, with their values.
function setOptions(replaced, options) {
  const words = process.argv.splice(2);
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const isValue = (at) => at > 0 && replaced.test(words[at - 1]) && !words[at - 1].includes('=') && !words[at].startsWith('-');
  const kept = words.slice(0, end).filter((word, at) => !replaced.test(word) && !isValue(at));
  process.argv.push(...kept, ...options, ...words.slice(end));
}

// The words that make Jest or Vitest run only the chosen tests. `spell` gives the filter for one file.
function filters(spell) {
  if (!chosen) return [];
  const titles = Object.values(chosen);
  const byTitle = titles.every((own) => own.length > 0) ? [`--testNamePattern=${titles.flat().map(escaped).join('|')}`] : [];
  return ['--passWithNoTests=true', ...byTitle, ...Object.keys(chosen).map(spell)];
}

function escaped(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function canLoad(name) {
  try {
    return Boolean(require.resolve(name, { paths: [process.cwd()] }));
  } catch {
    return false;
  }
}

function jestMajor() {
  const paths = [path.dirname(fs.realpathSync(program)), process.cwd()];
  try {
    return parseInt(require(require.resolve('jest/package.json', { paths })).version, 10);
  } catch {
    return Infinity;
  }
}

function reportHasFailures() {
  const { numFailedTests, numFailedTestSuites } = fs.existsSync(report) ? JSON.parse(fs.readFileSync(report)) : {};
  return numFailedTests + numFailedTestSuites > 0;
}

function runsTests() {
  probes.serveTwins();
  watchdog.start();
}

if (/(\/\.bin\/jest|\/jest(-cli)?\/bin\/jest(\.js)?|\/react-scripts\/scripts\/test\.js)$/.test(program)) {
  process.argv = process.argv.filter((word) => !/^(-b|--(json|bail(=.*)?|(no-)?coverage(=.*)?|collect-?[cC]overage(=.*)?))$/.test(word));
  // Before Jest 28, V8's coverage is missing, or fails on a Node that has `fetch`. Before 24, `bail` is a switch.
  const major = jestMajor();
  setOptions(/^--(output-?[fF]ile|coverage-?([dD]irectory|[pP]rovider|[rR]eporters|[tT]hreshold))(=|$)/, [
    '--json', `--outputFile=${report}`, '--coverage', ...(major >= 28 ? ['--coverageProvider=v8'] : []), '--coverageThreshold={}',
    `--coverageDirectory=${coverage}`, '--coverageReporters=lcovonly', major >= 24 ? '--bail=0' : '--bail=false',
    ...filters(escaped),
  ]);
  fs.writeFileSync(`${coverage}.root`, process.cwd());
  goOnAfterFailures(reportHasFailures);
  runsTests();
} else if (/(\/\.bin\/vitest|\/vitest\/vitest\.mjs)$/.test(program)) {
  const provider = ['v8', 'istanbul'].find((name) => canLoad(`@vitest/coverage-${name}`));
  process.argv = process.argv.filter((word) => word !== '--coverage');
  const measuring = ['enabled', `provider=${provider}`, 'reporter=lcovonly', 'reportOnFailure', `reportsDirectory=${coverage}`];
  setOptions(/^--(bail|reporter|outputFile(\.\w+)?|coverage\.(provider|reporter|reportsDirectory))(=|$)/, [
    '--reporter=default', '--reporter=json', `--outputFile.json=${report}`,
    ...(provider ? measuring.map((option) => `--coverage.${option}`) : []),
    ...filters((file) => path.relative(process.cwd(), file)),
  ]);
  fs.writeFileSync(`${coverage}.root`, process.cwd());
  goOnAfterFailures(reportHasFailures);
  probes.serveTwins();
} else if (/(\/\.bin\/_?mocha|\/mocha\/(bin\/_?mocha(\.c?js)?|lib\/cli\/cli\.c?js))$/.test(program)) {
  setOptions(/^(-R|--reporter)(=|$)/, ['--reporter', require.resolve('./portwright_mocha.cjs')]);
  runsTests();
} else if (/\/(jest-worker|tinypool|vitest\/dist\/workers)\//.test(program)) {
  runsTests();
} else if (process.env.MOCHA_WORKER_ID) {
  probes.serveTwins();
} else if (/\/yarn(\.c?js)?$/.test(program)) {
  // Yarn puts a `node` of its own first on the path of a script. Ours must stay first, to keep this hook loaded.
  const { prototype } = require('child_process').ChildProcess;
  const spawn = prototype.spawn;
  prototype.spawn = function (options) {
    return spawn.call(this, { ...options, envPairs: options.envPairs.map((pair) => pair.replace(/^PATH=/, `PATH=${__dirname}/bin:`)) });
  };
} else {
  // node:test starts a process for each file.
  if (process.env.NODE_TEST_CONTEXT && chosen && probes.hasTwin(program) && !(program in chosen)) process.exit(0);
  const isOwnScript = program.startsWith(`${process.env.PORTWRIGHT_PROJECT}/`) && !/\/(node_modules|\.yarn)\//.test(program);
  if (isOwnScript && isMainThread && !process.execArgv.includes('--test')) recordEnding(program);
  if (probes.hasTwin(program)) {
    probes.serveTwins();
    // node:test has no time limit of its own, so a test that waits for ever counts as one that hangs.
    watchdog.start({ needsAssertions: Boolean(process.env.NODE_TEST_CONTEXT) });
  }
  // A script that starts Mocha itself chooses the reporter, so ours listens beside it.
  const load = Module.prototype.load;
  Module.prototype.load = function (file) {
    const loaded = load.call(this, file);
    if (/\/mocha\/lib\/runner\.c?js$/.test(file)) {
      runsTests();
      const { prototype } = this.exports.Runner || this.exports;
      const run = prototype.run;
      prototype.run = function (...parameters) {
        new MochaReporter(this);
        return run.apply(this, parameters);
      };
    }
    return loaded;
  };
}
