// Names each file of the working folder that Node does not compile as CommonJS.
const fs = require('node:fs');
const vm = require('node:vm');

for (const name of fs.readdirSync('.').filter((name) => name.endsWith('.js'))) {
  try {
    vm.compileFunction(fs.readFileSync(name, 'utf8'));
  } catch (error) {
    console.log(`${name}: ${error.message}`);
  }
}
