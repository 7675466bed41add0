// Compiles every file and loads every module, and records each result. Its argument is the plan.
'use strict';
const { spawnSync } = require('child_process');
const { appendFileSync, existsSync, readFileSync } = require('fs');
const { resolve } = require('path');
const { pathToFileURL } = require('url');
const vm = require('vm');

const [, script, planFile, first] = process.argv;
const plan = JSON.parse(readFileSync(planFile));
const { exit } = process;

function record(ability, subject, error) {
  const failure = error === undefined ? null : String(error?.stack || error);
  appendFileSync(plan.trials, `${JSON.stringify({ ability, subject, failure })}\n`);
}

// A file is fine as a CommonJS module or as an ES module.
function syntaxError(path) {
  const source = readFileSync(path, 'utf8').replace(/^\uFEFF?#!/, '//');
  try {
    vm.compileFunction(source, [], { filename: path });
  } catch {
    try {
      new vm.SourceTextModule(source, { identifier: path });
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  }
}

// The build checks TypeScript, so it is enough that its settings still take each file in.
function listTypeScript(paths) {
  const compiler = 'node_modules/typescript/bin/tsc';
  if (!existsSync(compiler) || !existsSync('tsconfig.json')) return;
  const { stdout } = spawnSync(process.execPath, [compiler, '--listFilesOnly'], { encoding: 'utf8', maxBuffer: Infinity });
  const listed = new Set(stdout.split('\n'));
  paths.forEach((path) => record('compiles', path, listed.has(resolve(path)) ? undefined : 'tsconfig.json leaves it out'));
}

async function load(paths) {
  // What a module starts and lets fail later is not the next one's fault.
  process.on('uncaughtException', () => {});
  process.argv.length = 2;
  for (const [path, url] of paths.map((path) => [path, pathToFileURL(path)])) {
    await import(url).then(() => record('imports', path), (error) => record('imports', path, error ?? 'it throws'));
  }
  exit(0);
}

// A module that hangs or ends the process fails, and a new process goes on with the next.
function loadAll() {
  const loaded = () => readFileSync(plan.trials, 'utf8').split('\n').filter((line) => line.startsWith('{"ability":"imports"')).length;
  for (let next = 0; next < plan.modules.length; next = loaded()) {
    const options = { timeout: plan.seconds * 1000, killSignal: 'SIGKILL', stdio: 'ignore' };
    const { error } = spawnSync(process.execPath, [script, planFile, String(next)], options);
    if (loaded() === next) record('imports', plan.modules[next], error ? `it hangs, and was stopped after ${plan.seconds} s` : 'it ends the process');
  }
}

if (first === undefined) {
  appendFileSync(plan.trials, '');
  const isTypeScript = (path) => /\.[cm]?tsx?$/.test(path);
  plan.sources.filter((path) => !isTypeScript(path)).forEach((path) => record('compiles', path, syntaxError(path)));
  listTypeScript(plan.sources.filter(isTypeScript));
  loadAll();
} else {
  load(plan.modules.slice(Number(first)));
}
