#!/usr/bin/env node
'use strict';
const Locker = require('../lib/locker');

const [folder, name] = process.argv.slice(2);
const locker = new Locker(folder, process.env.LOCKER_PASSWORD || '');
const found = locker.has(name);
if (found) console.log(locker.get(name));
process.exit(!found);
