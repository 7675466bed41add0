'use strict';
const fs = require('fs');
const path = require('path');
const util = require('util');
const { open, seal } = require('./seal');

const DEFAULTS = { suffix: '.secret' };

class Locker {
  constructor(folder, password, options) {
    if (!util.isString(password)) throw new TypeError('the password must be a string');
    this.folder = folder;
    this.password = password;
    this.options = util._extend(util._extend({}, DEFAULTS), options);
    fs.mkdirSync(folder, { recursive: true });
  }

  file(name) {
    return path.join(this.folder, name + this.options.suffix);
  }

  put(name, value) {
    const text = JSON.stringify(util.isNullOrUndefined(value) ? '' : value);
    const entry = { sealed: seal(text, this.password), toString() { return `v1:${this.sealed}`; } };
    fs.writeFileSync(this.file(name), entry);
  }

  has(name) {
    return fs.existsSync(this.file(name));
  }

  get(name) {
    return JSON.parse(open(fs.readFileSync(this.file(name), 'utf8').slice('v1:'.length), this.password));
  }

  destroy() {
    fs.rmdirSync(this.folder, { recursive: true });
  }
}

module.exports = Locker;
