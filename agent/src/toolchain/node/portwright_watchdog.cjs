// Ends a process whose test hangs, and notes the test or its file. In the next run that one fails at once.
'use strict';
const fs = require('fs');
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');

const BEAT = 250;

// On a thread of its own, since a busy loop lets no timer of the main thread run.
function watch({ beats, seconds, program, listing, notes }) {
  const { twins } = JSON.parse(fs.readFileSync(listing));
  let [test, seen, since] = [undefined, 0, Date.now()];
  parentPort.on('message', (name) => (test = name));

  function stop(name) {
    if (!name) return;
    fs.appendFileSync(notes, `${JSON.stringify([name, `${name} hangs, and was stopped after ${seconds} s`])}\n`);
    process.kill(process.pid, 'SIGKILL');
  }

  function stopTheFileOnTheStack() {
    const session = new (require('inspector').Session)();
    const paths = new Map();
    session.connectToMainThread();
    session.on('Debugger.scriptParsed', ({ params }) => paths.set(params.scriptId, decodeURI(params.url.replace('file://', ''))));
    session.on('Debugger.paused', ({ params }) => {
      stop(params.callFrames.map((frame) => paths.get(frame.location.scriptId)).findLast((path) => path in twins));
      session.disconnect();
    });
    session.post('Debugger.enable');
    session.post('Debugger.pause');
  }

  setInterval(() => {
    if (beats[0] !== seen) [seen, since] = [beats[0], Date.now()];
    if (Date.now() - since < seconds * 1000) return;
    since = Date.now();
    stop(test ?? (program in twins && program));
    stopTheFileOnTheStack();
  }, BEAT);
}

if (require.main === module && !isMainThread) {
  watch(workerData);
} else {
  const { PORTWRIGHT_HANG_SECONDS: seconds, PORTWRIGHT_PROBES: listing, PORTWRIGHT_STUCK: notes } = process.env;
  const lines = notes ? fs.readFileSync(notes, 'utf8').split('\n').filter(Boolean) : [];
  const beats = new Int32Array(new SharedArrayBuffer(4));
  const progress = () => (beats[0] += 1);
  let worker;

  module.exports = {
    // The reasons, by a test's title or a file's path.
    stuck: Object.assign(Object.create(null), Object.fromEntries(lines.map((line) => JSON.parse(line)))),
    progress,
    running: (name) => worker?.postMessage(name),
    // With `needsAssertions`, a process that only waits makes no progress.
    start({ needsAssertions = false } = {}) {
      if (worker || !isMainThread || !notes) return;
      const data = { beats, seconds, program: process.argv[1], listing, notes };
      worker = new Worker(__filename, { workerData: data, env: {}, execArgv: [] });
      worker.unref();
      if (!needsAssertions) setInterval(progress, BEAT).unref();
    },
  };
}
