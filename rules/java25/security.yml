id: current-subject
language: java
message: "`Subject.getSubject` throws since Java 24. `Subject.current` gives the subject of `doAs` and `callAs`."
safety: review
corner: A thread that is started inside `doAs` no longer inherits the subject.
rule: { pattern: $OWNER.getSubject($CONTEXT) }
constraints:
  OWNER: { regex: '\bSubject$' }
  CONTEXT: { regex: '\bAccessController\s*\.getContext\(\)$' }
where:
  OWNER: { resolves: javax.security.auth.Subject }
fix: $OWNER.current()
examples:
  - before: |
      import javax.security.auth.Subject;
      class Example { Subject user = Subject.getSubject(java.security.AccessController.getContext()); }
    after: |
      import javax.security.auth.Subject;
      class Example { Subject user = Subject.current(); }
---
id: security-manager-call
language: java
message: Since Java 24 there is no Security Manager, and this call always throws; check the permission in another way, or drop the check.
rule:
  kind: method_invocation
  regex: '^(?:\w+\.)*(?:Subject\s*\.getSubject|Policy\s*\.setPolicy|AccessController\s*\.checkPermission)\('
where:
  match:
    resolves: [javax.security.auth.Subject.getSubject, java.security.Policy.setPolicy, java.security.AccessController.checkPermission]
examples:
  - leftover: "class Example { void guard() { java.security.Policy.setPolicy(null); } }"
  - leftover: "class Example { void guard() { java.security.AccessController.checkPermission(null); } }"
  - unchanged: "class Example { Object context = java.security.AccessController.getContext(); }"
---
id: security-manager-allowed
language: text
message: The JVM no longer starts with `-Djava.security.manager=allow`.
safety: review
corner: Code that then installs a Security Manager throws, in a library too.
files:
  ["**/pom.xml", "**/*.{gradle,kts,sh,bash,bat,cmd,yml,yaml,conf,service,vmoptions}", "**/{gradle.properties,jvm.config,Procfile,Makefile}", "**/*Dockerfile*"]
rule:
  regex: '(?:, *["'']-Djava\.security\.manager=allow["'']|["'']-Djava\.security\.manager=allow["''], *|^[ \t]*jvmArgs[ (]+["'']-Djava\.security\.manager=allow["'']\)?\r?\n| -Djava\.security\.manager=allow\b|(?P<START>>|^)-Djava\.security\.manager=allow\b ?)'
fix: $START
examples:
  - { path: pom.xml, before: "<argLine>-Djava.security.manager=allow -ea</argLine>", after: "<argLine>-ea</argLine>" }
  - { path: run.sh, before: java -Djava.security.manager=allow App, after: java App }
  - { path: build.gradle, before: "jvmArgs '-ea', '-Djava.security.manager=allow'", after: "jvmArgs '-ea'" }
  - { path: build.gradle, before: "test {\n  jvmArgs('-Djava.security.manager=allow')\n}", after: "test {\n}" }
---
id: security-manager-option
language: text
message: Since Java 24 the JVM does not start with a Security Manager; confine the program from outside, as with a container.
files:
  ["**/pom.xml", "**/*.{gradle,kts,sh,bash,bat,cmd,yml,yaml,conf,service,vmoptions}", "**/{gradle.properties,jvm.config,Procfile,Makefile}", "**/*Dockerfile*"]
rule:
  regex: '-Djava\.security\.manager(?:[\s"''<]|$|=(?:[^d]|d[^i]))|(?:<java\.security\.manager>|["'']java\.security\.manager["''], *["''])allow'
examples:
  - { path: run.sh, leftover: java -Djava.security.manager -jar app.jar }
  - { path: run.sh, unchanged: java -Djava.security.manager=disallow -jar app.jar }
