id: write-object
language: [javascript, typescript, tsx]
since: 20
message: Node 22 no longer turns an object with its own `toString` into the text to write.
safety: safe
rule:
  any:
    - pattern: $WRITE($FILE, $DATA)
    - pattern: $WRITE($FILE, $DATA, $$$REST)
where:
  WRITE: { resolves: [fs.writeFile, fs.writeFileSync, fs.appendFile, fs.appendFileSync, fs.write] }
  DATA: { sets: toString }
fix: $WRITE($FILE, String($DATA), $$$REST)
examples:
  - before: |
      const report = { toString() { return 'done'; } };
      require('fs').writeFileSync(file, report, 'utf8');
    after: |
      const report = { toString() { return 'done'; } };
      require('fs').writeFileSync(file, String(report), 'utf8');
  - before: |
      class Report { toString = () => 'done'; }
      const save = (data) => require('fs').appendFileSync(file, data);
      save(new Report());
    after: |
      class Report { toString = () => 'done'; }
      const save = (data) => require('fs').appendFileSync(file, String(data));
      save(new Report());
  - leftover: |
      const save = (data) => require('fs').appendFileSync(file, data);
      save({ toString }), save(Buffer.from([255]));
  - unchanged: require('fs').writeFileSync(file, Buffer.from([255]));
---
id: rmdir-sync-recursive
language: [javascript, typescript, tsx]
message: A recursive `fs.rmdirSync` is deprecated. It is `fs.rmSync`.
safety: review
corner: Given a file, `rmdir` threw and `rm` removes it.
rule: { pattern: "$RMDIR($PATH, $OPTIONS)" }
where:
  RMDIR: { resolves: fs.rmdirSync }
  OPTIONS: { enables: recursive }
fix: "{{node:fs#rmSync}}($PATH, $OPTIONS)"
examples:
  - before: |
      import * as fs from 'fs';
      fs.rmdirSync(folder, { recursive: true });
    after: |
      import * as fs from 'fs';
      fs.rmSync(folder, { recursive: true });
  - unchanged: "require('fs').rmdirSync(folder, { recursive: false });"
  - leftover: "const remove = (folder, deep) => require('fs').rmdirSync(folder, { recursive: deep });"
---
id: rmdir-recursive
language: [javascript, typescript, tsx]
message: A recursive `fs.rmdir` is deprecated. It is `fs.rm`.
safety: review
corner: Given a file, `rmdir` failed and `rm` removes it.
rule: { pattern: "$RMDIR($PATH, $OPTIONS, $CALLBACK)" }
where:
  RMDIR: { resolves: fs.rmdir }
  OPTIONS: { enables: recursive }
fix: "{{node:fs#rm}}($PATH, $OPTIONS, $CALLBACK)"
examples:
  - before: |
      const { rmdir } = require('fs');
      rmdir(folder, { recursive: true }, done);
    after: |
      const { rm } = require('fs');
      rm(folder, { recursive: true }, done);
---
id: rmdir-promise-recursive
language: [javascript, typescript, tsx]
message: A recursive `rmdir` of `fs/promises` is deprecated. It is `rm`.
safety: review
corner: Given a file, `rmdir` failed and `rm` removes it.
rule: { pattern: "$RMDIR($PATH, $OPTIONS)" }
where:
  RMDIR: { resolves: fs/promises.rmdir }
  OPTIONS: { enables: recursive }
fix: "{{node:fs/promises#rm}}($PATH, $OPTIONS)"
examples:
  - before: |
      const fs = require('fs');
      fs.promises.rmdir(folder, { recursive: true });
    after: |
      const fs = require('fs');
      fs.promises.rm(folder, { recursive: true });
  - leftover: require('fs').promises.rmdir(folder, { recursive });
---
id: truncate-sync-descriptor
language: [javascript, typescript, tsx]
message: "`fs.truncateSync` of a descriptor is deprecated. It is `fs.ftruncateSync`."
safety: safe
rule:
  any: [{ pattern: $TRUNCATE($FILE) }, { pattern: "$TRUNCATE($FILE, $LENGTH)" }]
where:
  TRUNCATE: { resolves: fs.truncateSync }
  FILE: { may-be: number, type: number }
fix: "{{node:fs#ftruncateSync}}($FILE, $LENGTH)"
examples:
  - before: |
      const fs = require('fs');
      const file = fs.openSync(name, 'r+');
      fs.truncateSync(file, 4);
      fs.truncateSync(name);
    after: |
      const fs = require('fs');
      const file = fs.openSync(name, 'r+');
      fs.ftruncateSync(file, 4);
      fs.truncateSync(name);
---
id: truncate-descriptor
language: [javascript, typescript, tsx]
message: "`fs.truncate` of a descriptor is deprecated. It is `fs.ftruncate`."
safety: safe
rule: { pattern: "$TRUNCATE($FILE, $$$REST)" }
where:
  TRUNCATE: { resolves: fs.truncate }
  FILE: { may-be: number, type: number }
fix: "{{node:fs#ftruncate}}($FILE, $$$REST)"
examples:
  - before: |
      const fs = require('fs');
      fs.open(name, 'r+', (error, file) => fs.truncate(file, 4, done));
    after: |
      const fs = require('fs');
      fs.open(name, 'r+', (error, file) => fs.ftruncate(file, 4, done));
---
id: path-format-extension
language: [javascript, typescript, tsx]
since: 20
message: "`path.format` now puts a dot before an `ext` that has none; to keep the old result, make it part of `name`."
rule:
  pattern: $FORMAT($PARTS)
  has:
    kind: pair
    stopBy: end
    regex: ^ext\s*:\s*['"][^.'"]
where:
  FORMAT: { resolves: [path.format, path.posix.format, path.win32.format] }
examples:
  - leftover: "require('path').format({ name: 'a', ext: 'txt' });"
  - unchanged: "require('path').format({ name: 'a', ext: '.txt' });"
