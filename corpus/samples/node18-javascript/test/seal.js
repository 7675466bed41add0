'use strict';
const assert = require('node:assert');
const { test } = require('node:test');
const { open, seal } = require('../lib/seal');

const STORED = 'qyJhPecuP7F+RUcvoNm9K7IOIDiVxFAgCZN0+IzVPMg=';

test('opens what an earlier version sealed', () => {
  assert.strictEqual(open(STORED, 'pässword'), 'written on Node 8');
});

test('seals as an earlier version did', () => {
  assert.strictEqual(seal('written on Node 8', 'pässword'), STORED);
});
