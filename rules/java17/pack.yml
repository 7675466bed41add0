version: 2
description: Java 8 or 11 to 17
upgrade: { component: java, from: ">=8 <17", to: "17" }
diagnoses:
  - { code: malformed-jar, pattern: 'error reading \S*/(?<jar>[\w-]+?)-\d[^/]*\.jar; Invalid CEN header' }
  - { code: final-mock, pattern: 'Cannot mock/spy class java\.[a-z.]+(?<class>\w+)' }
  - { code: undeclared-exception, pattern: '^Invalid: (?:[a-z]\w*\.)+(?<exception>\w+)' }
