id: dirent-path
language: javascript
message: "`path` of a directory entry is undefined on Node 24. It is `parentPath`, which came with 18.20 and 20.12."
safety: safe
rule:
  pattern: $ENTRY.path
  inside: { kind: program, stopBy: end, regex: 'withFileTypes|\bopendir' }
  all:
    - inside:
        stopBy: end
        any: [{ kind: statement_block }, { kind: arrow_function }, { kind: program }]
        has:
          stopBy: end
          any: [{ pattern: $ENTRY.name }, { pattern: $ENTRY.isFile() }, { pattern: $ENTRY.isDirectory() }]
    - not: { inside: { stopBy: end, kind: program, regex: \bparentPath\b } }
constraints:
  ENTRY: { kind: identifier }
where:
  match: { not: { is: written } }
fix: $ENTRY.parentPath ?? $ENTRY.path
examples:
  - before: "fs.readdirSync(top, { withFileTypes: true }).map((entry) => join(entry.path, entry.name));"
    after: "fs.readdirSync(top, { withFileTypes: true }).map((entry) => join(entry.parentPath ?? entry.path, entry.name));"
  - before: "for await (const it of await opendir(top)) if (it.isFile()) log(it.path.length);"
    after: "for await (const it of await opendir(top)) if (it.isFile()) log((it.parentPath ?? it.path).length);"
  - unchanged: "routes.map((route) => join(route.path, route.name));"
---
id: dirent-path-typed
language: [typescript, tsx]
message: If this is a directory entry, its `path` is undefined on Node 24; use `parentPath`.
rule:
  pattern: $ENTRY.path
  inside: { kind: program, stopBy: end, regex: 'withFileTypes|\bopendir|\bDirent\b', not: { regex: \bparentPath\b } }
  all:
    - inside:
        stopBy: end
        any: [{ kind: statement_block }, { kind: arrow_function }, { kind: program }]
        has:
          stopBy: end
          any: [{ pattern: $ENTRY.name }, { pattern: $ENTRY.isFile() }, { pattern: $ENTRY.isDirectory() }]
examples:
  - leftover: "const full = (entry: Dirent) => join(entry.path, entry.name);"
---
id: access-constant
language: [javascript, typescript, tsx]
message: "`fs.F_OK` and its relatives warn on Node 24. They are in `fs.constants`."
safety: safe
rule: { pattern: $FS.$NAME }
constraints:
  NAME: { regex: '^[FRWX]_OK$' }
where:
  match: { resolves: [fs.F_OK, fs.R_OK, fs.W_OK, fs.X_OK], not: { is: written } }
fix: $FS.constants.$NAME
examples:
  - before: |
      const fs = require('fs');
      fs.accessSync(file, fs.R_OK | fs.constants.W_OK);
    after: |
      const fs = require('fs');
      fs.accessSync(file, fs.constants.R_OK | fs.constants.W_OK);
---
id: slow-buffer
language: [javascript, typescript, tsx]
message: "`SlowBuffer` warns on Node 24. It is `Buffer.allocUnsafeSlow`."
safety: safe
rule:
  any: [{ pattern: new $SLOW($SIZE) }, { pattern: $SLOW($SIZE) }]
where:
  SLOW: { resolves: buffer.SlowBuffer }
fix: "{{node:buffer#Buffer}}.allocUnsafeSlow($SIZE)"
examples:
  - before: new (require('buffer').SlowBuffer)(8);
    after: Buffer.allocUnsafeSlow(8);
---
id: zlib-without-new
language: [javascript, typescript, tsx]
message: Calling a class of `zlib` without `new` warns on Node 24.
safety: safe
rule: { pattern: $CLASS($$$OPTIONS) }
where:
  CLASS:
    resolves:
      [zlib.Gzip, zlib.Gunzip, zlib.Deflate, zlib.Inflate, zlib.DeflateRaw, zlib.InflateRaw, zlib.Unzip,
       zlib.BrotliCompress, zlib.BrotliDecompress]
constraints:
  CLASS: { regex: '^[\w$.]+$' }
fix: new $CLASS($$$OPTIONS)
examples:
  - before: |
      const zlib = require('zlib');
      input.pipe(zlib.Gzip({ level: 9 }));
    after: |
      const zlib = require('zlib');
      input.pipe(new zlib.Gzip({ level: 9 }));
---
id: crypto-fips
language: [javascript, typescript, tsx]
message: "`crypto.fips` warns on Node 24. It is `getFips()`."
safety: safe
rule: { pattern: $CRYPTO.fips }
where:
  match: { resolves: crypto.fips, not: { is: written } }
fix: $CRYPTO.getFips()
examples:
  - before: log(require('crypto').fips);
    after: log(require('crypto').getFips());
---
id: shell-with-arguments
language: [javascript, typescript, tsx]
message: With `shell`, arguments are joined without quoting, and Node 24 warns of that; pass one quoted command, or do without the shell.
severity: warning
rule: { pattern: "$RUN($COMMAND, $ARGUMENTS, $OPTIONS)" }
constraints:
  ARGUMENTS: { not: { regex: '^\[\s*\]$' } }
  OPTIONS: { regex: '\bshell\s*:\s*(true|[''"])' }
where:
  RUN: { resolves: [child_process.spawn, child_process.spawnSync, child_process.execFile, child_process.execFileSync] }
examples:
  - leftover: "require('child_process').spawn('ls', [folder], { shell: true });"
  - unchanged: "require('child_process').spawn('ls', [], { shell: true });"
---
id: legacy-url-parse
language: [javascript, typescript, tsx]
message: "`url.parse` warns on Node 24, outside `node_modules`. `new URL` needs a base for a path, and has `searchParams` for `query`."
severity: warning
rule: { pattern: $PARSE($$$) }
where:
  PARSE: { resolves: url.parse }
examples:
  - leftover: require('url').parse(request.url);
  - unchanged: JSON.parse(url);
---
id: removed-function
language: [javascript, typescript, tsx]
message: "`$FUNCTION` is gone in Node 24; a secure pair is a `tls.TLSSocket`, and simultaneous accepts need no setting."
rule: { pattern: $FUNCTION($$$) }
where:
  FUNCTION: { resolves: [tls.createSecurePair, net._setSimultaneousAccepts] }
examples:
  - leftover: require('tls').createSecurePair(context);
