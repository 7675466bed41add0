'use strict';
const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { describe, it } = require('node:test');
const Locker = require('../lib/locker');

const create = () => new Locker(fs.mkdtempSync(path.join(os.tmpdir(), 'locker-')), '');

describe('a locker', () => {
  it('gives back what was put in', () => {
    const locker = create();
    locker.put('pin', [1, 2]);
    locker.put('none', null);
    assert.deepStrictEqual([locker.get('pin'), locker.get('none')], [[1, 2], '']);
    locker.destroy();
    assert.ok(!fs.existsSync(locker.folder));
  });

  it('wants a password', () => {
    assert.throws(() => new Locker('unused', 1234), TypeError);
  });

  it('tells the shell whether it has a secret', () => {
    const locker = create();
    locker.put('pin', 7);
    const status = (name) => spawnSync(process.execPath, [require.resolve('../bin/locker'), locker.folder, name]).status;
    assert.deepStrictEqual([status('pin'), status('other')], [0, 1]);
    locker.destroy();
  });
});
