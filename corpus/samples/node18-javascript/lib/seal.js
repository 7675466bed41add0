'use strict';
const crypto = require('crypto');

const ALGORITHM = 'aes-256-cbc';

exports.seal = function (text, password) {
  const cipher = crypto.createCipher(ALGORITHM, password);
  return Buffer.concat([cipher.update(new Buffer(text, 'utf8')), cipher.final()]).toString('base64');
};

exports.open = function (sealed, password) {
  const decipher = crypto.createDecipher(ALGORITHM, password);
  return decipher.update(new Buffer(sealed, 'base64'), null, 'utf8') + decipher.final('utf8');
};
