// Loaded into every Node process of a test run. It makes Jest, Vitest and Mocha report to PORTWRIGHT_RESULTS.
'use strict';
const fs = require('fs');
const Module = require('module');
const path = require('path');
const MochaReporter = require('./portwright_mocha.cjs');
const { results } = require('./portwright_record.cjs');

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

function canLoad(name) {
  try {
    return Boolean(require.resolve(name, { paths: [process.cwd()] }));
  } catch {
    return false;
  }
}

if (/(\/\.bin\/jest|\/jest(-cli)?\/bin\/jest(\.js)?|\/react-scripts\/scripts\/test\.js)$/.test(program)) {
  process.argv = process.argv.filter((word) => !/^--(json|(no-)?coverage(=.*)?|collect-?[cC]overage(=.*)?)$/.test(word));
  setOptions(/^--(output-?[fF]ile|coverage-?([dD]irectory|[pP]rovider|[rR]eporters|[tT]hreshold))(=|$)/, [
    '--json', `--outputFile=${report}`, '--coverage', '--coverageProvider=v8', '--coverageThreshold={}',
    `--coverageDirectory=${coverage}`, '--coverageReporters=lcovonly',
  ]);
  fs.writeFileSync(`${coverage}.root`, process.cwd());
} else if (/(\/\.bin\/vitest|\/vitest\/vitest\.mjs)$/.test(program)) {
  const provider = ['v8', 'istanbul'].find((name) => canLoad(`@vitest/coverage-${name}`));
  process.argv = process.argv.filter((word) => word !== '--coverage');
  const measuring = ['enabled', `provider=${provider}`, 'reporter=lcovonly', 'reportOnFailure', `reportsDirectory=${coverage}`];
  setOptions(/^--(reporter|outputFile(\.\w+)?|coverage\.(provider|reporter|reportsDirectory))(=|$)/, [
    '--reporter=default', '--reporter=json', `--outputFile.json=${report}`,
    ...(provider ? measuring.map((option) => `--coverage.${option}`) : []),
  ]);
  fs.writeFileSync(`${coverage}.root`, process.cwd());
} else if (/(\/\.bin\/_?mocha|\/mocha\/(bin\/_?mocha(\.c?js)?|lib\/cli\/cli\.c?js))$/.test(program)) {
  setOptions(/^(-R|--reporter)(=|$)/, ['--reporter', require.resolve('./portwright_mocha.cjs')]);
} else if (!process.env.MOCHA_WORKER_ID) {
  // A script that starts Mocha itself chooses the reporter, so ours listens beside it.
  const load = Module.prototype.load;
  Module.prototype.load = function (file) {
    const loaded = load.call(this, file);
    if (/\/mocha\/lib\/runner\.c?js$/.test(file)) {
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
