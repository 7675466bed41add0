id: loop-argument
language: python
message: asyncio's functions and locks use the running loop, and no longer take `loop`.
safety: review
corner: Outside a coroutine the thread's current loop is used, which may not be the one that was passed.
rule:
  kind: keyword_argument
  regex: '^loop\s*='
  inside: { inside: { kind: call, has: { field: function, pattern: $FUNCTION } } }
where:
  FUNCTION:
    resolves:
      - asyncio.BoundedSemaphore
      - asyncio.Condition
      - asyncio.Event
      - asyncio.LifoQueue
      - asyncio.Lock
      - asyncio.PriorityQueue
      - asyncio.Queue
      - asyncio.Semaphore
      - asyncio.as_completed
      - asyncio.create_subprocess_exec
      - asyncio.create_subprocess_shell
      - asyncio.gather
      - asyncio.locks.Event
      - asyncio.locks.Lock
      - asyncio.open_connection
      - asyncio.open_unix_connection
      - asyncio.queues.Queue
      - asyncio.shield
      - asyncio.sleep
      - asyncio.start_server
      - asyncio.start_unix_server
      - asyncio.subprocess.create_subprocess_exec
      - asyncio.subprocess.create_subprocess_shell
      - asyncio.wait
      - asyncio.wait_for
  match: { not: { only-on: "2" } }
fix: ""
examples:
  - before: |
      import asyncio
      lock = asyncio.Lock(loop=loop)
      pause = asyncio.sleep(1, loop=self.loop)
      task = asyncio.ensure_future(pause, loop=loop)
    after: |
      import asyncio
      lock = asyncio.Lock()
      pause = asyncio.sleep(1)
      task = asyncio.ensure_future(pause, loop=loop)
---
id: wait-for-tasks
language: python
message: "`asyncio.wait` takes tasks, and no longer coroutines."
safety: review
corner: Outside a coroutine the tasks belong to the thread's current loop, which must be the one that runs them.
utils:
  waits: { kind: call, regex: 'wait\s*\(', has: { field: function, regex: \bwait$, pattern: $FUNCTION } }
  makes-tasks: { regex: 'ensure_future|create_task|create_future|run_in_executor|(Future|Task)\b' }
rule:
  pattern: $WAITED
  nthChild: 1
  # In this order, since the last clause reads the whole file.
  all:
    - inside: { kind: argument_list, inside: { matches: waits } }
    - any:
        - any: [{ kind: list }, { kind: list_comprehension }, { kind: set }, { kind: set_comprehension }]
          has: { kind: call }
          not: { matches: makes-tasks }
        - kind: identifier
          not: { inside: { kind: module, stopBy: end, matches: makes-tasks } }
where:
  FUNCTION: { resolves: asyncio.wait }
fix: "[{{asyncio.ensure_future}}(each) for each in $WAITED]"
examples:
  - before: |
      import asyncio
      asyncio.wait([fetch(), pause()], timeout=1)
    after: |
      import asyncio
      asyncio.wait([asyncio.ensure_future(each) for each in [fetch(), pause()]], timeout=1)
---
id: with-await
language: python
message: A lock is taken by `async with`, and can no longer be awaited.
rule:
  kind: with_item
  regex: '(?i)^\(?await [\w.]*(lock|sem|cond|mutex)\w*\)?$'
examples:
  - leftover: |
      async def update(lock):
          with await lock:
              pass
---
id: universal-newlines
language: python
message: The mode `U` is gone. A text file has its line ends translated anyway.
safety: safe
rule:
  kind: string
  pattern: $MODE
  regex: '^["''](rU|Ur|U|rtU|rUt)["'']$'
  inside: { kind: call, stopBy: end, has: { field: function, regex: '^(io\.)?open$' } }
transform:
  READ: { replace: { source: $MODE, replace: '\w+', by: r } }
fix: $READ
examples:
  - files: { .python-version: "3.8" }
    before: lines = open(path, 'rU')
    after: lines = open(path, 'r')
---
id: loads-encoding
language: python
message: "`json.loads` no longer takes `encoding`, which it ignored."
safety: safe
rule:
  kind: keyword_argument
  regex: '^encoding\s*='
  inside:
    inside: { kind: call, regex: 'loads?[\s\\]*\(', has: { field: function, regex: '\bloads?$', pattern: $FUNCTION } }
where:
  FUNCTION: { resolves: [json.loads, json.load] }
fix: ""
examples:
  - files: { .python-version: "3.8" }
    before: |
      import json
      json.loads(text, encoding="utf-8")
    after: |
      import json
      json.loads(text)
---
id: enum-text
language: python
message: >-
  From Python 3.11 a member with a mixed-in type is formatted as `Class.NAME`, where it gave its value.
  If members are put into f-strings or `format`, write `.value` there.
severity: info
since: "3.11"
rule:
  kind: argument_list
  regex: '^\(\s*(str|int|float)\s*,\s*(enum\.)?Enum\s*,?\s*\)$'
  inside: { kind: class_definition, not: { regex: 'def __(str|format)__' } }
examples:
  - leftover: "class Color(str, Enum): RED = 'red'"
