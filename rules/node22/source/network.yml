id: outgoing-headers
language: [javascript, typescript, tsx]
message: "`$NAME` of an outgoing HTTP message is deprecated, and gone in Node 24; use `getHeaders`, `getHeaderNames` or `setHeader`."
rule: { pattern: $MESSAGE.$NAME }
constraints:
  MESSAGE: { regex: '(?i)(^|[._])(res|req|response|request)$' }
  NAME: { regex: ^(_headers|_headerNames)$ }
examples:
  - leftover: log(res._headers);
  - unchanged: log(this._headers);
---
id: max-connections-zero
language: [javascript, typescript, tsx]
since: 21
message: A `maxConnections` of 0 meant no limit, and now refuses every connection.
safety: review
corner: The object is taken to be a server of Node's because its file loads `net`, `http`, `https`, `http2` or `tls`.
rule:
  pattern: $SERVER.maxConnections = 0
  inside: { kind: program, stopBy: end, regex: "['\"](node:)?(net|https?|http2|tls)['\"]" }
fix: $SERVER.maxConnections = Infinity
examples:
  - before: require('net').createServer().maxConnections = 0;
    after: require('net').createServer().maxConnections = Infinity;
  - unchanged: pool.maxConnections = 0;
---
id: json-parse-message
language: [javascript, typescript, tsx]
since: 20
message: "`JSON.parse` words its errors differently on Node 22; test for a `SyntaxError`, and not for this text."
rule:
  any: [{ kind: string }, { kind: template_string }, { kind: regex }]
  regex: Unexpected (token [^'].*|string|number) in JSON
examples:
  - leftover: expect(error.message).toBe('Unexpected token o in JSON at position 1');
  - unchanged: expect(error.message).toBe('Unexpected end of JSON input');
