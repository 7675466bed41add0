// Gives a test runner the twins of the test files, and records what becomes of their assertions.
'use strict';
const fs = require('fs');
const Module = require('module');
const { fileURLToPath } = require('url');
const watchdog = require('./portwright_watchdog.cjs');

// Taken now, since tests may stub them.
const { appendFileSync, readFileSync } = fs;
const listing = process.env.PORTWRIGHT_PROBES;
const { record, twins } = listing ? JSON.parse(readFileSync(listing)) : { twins: {} };
const recorded = new Set();
let isServing = false;

// On `process`, since that is what Jest copies into the context of a test.
function probe(number) {
  watchdog.progress();
  if (!recorded.has(number)) appendFileSync(record, `${number}\n`);
  recorded.add(number);
}
Object.defineProperty(process, 'portwright', { value: probe, configurable: true, writable: true });

function hasTwin(path) {
  return Object.hasOwn(twins, path);
}

// Only a loader is given the twin. The project's own code may read a test file as data.
function isForLoader(reader) {
  const [caller, { prepareStackTrace, stackTraceLimit }] = [{}, Error];
  Object.assign(Error, { prepareStackTrace: (_, frames) => frames[0]?.getFileName() ?? '', stackTraceLimit: 1 });
  Error.captureStackTrace(caller, reader);
  const file = caller.stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return /^node:|\/node_modules\/|\/\.pnp\./.test(file);
}

// The file that a loader gets in the place of this one.
function served(path) {
  const [twin, number] = twins[path];
  probe(number);
  if (!watchdog.stuck[path]) return twin;
  fs.writeFileSync(`${twin}.stuck`, `throw new Error(${JSON.stringify(watchdog.stuck[path])});\n`);
  return `${twin}.stuck`;
}

function withTwins(read) {
  return function reader(file, ...options) {
    const path = file?.protocol === 'file:' ? fileURLToPath(file) : file;
    const isServed = typeof path === 'string' && hasTwin(path) && isForLoader(reader);
    return read.call(this, isServed ? served(path) : file, ...options);
  };
}

// For `import()` of a CommonJS file, Node 18 reads the source in a way that cannot be replaced.
function compilingTwins(compile) {
  return function (source, path, ...others) {
    const isOriginal = hasTwin(path) && source === readFileSync(path, 'utf8');
    return compile.call(this, isOriginal ? readFileSync(served(path), 'utf8') : source, path, ...others);
  };
}

function serveTwins() {
  if (isServing) return;
  isServing = true;
  fs.readFileSync = withTwins(fs.readFileSync);
  fs.promises.readFile = withTwins(fs.promises.readFile);
  Module.prototype._compile = compilingTwins(Module.prototype._compile);
  Module.syncBuiltinESMExports();
}

module.exports = { hasTwin, serveTwins };
