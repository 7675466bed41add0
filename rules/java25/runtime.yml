id: legacy-locale-data
language: text
message: Java 23 removed the locale data of Java 8, so this setting is ignored and dates, numbers and currencies are written as CLDR has them; give a pattern where the text matters.
files: ["**/pom.xml", "**/*.{java,gradle,kts,properties,sh,bash,bat,cmd,yml,yaml,conf,service,vmoptions}", "**/{jvm.config,Procfile}", "**/*Dockerfile*"]
rule:
  regex: 'java\.locale\.providers[=>"'', ]+(?:SPI,)?(?:COMPAT|JRE)\b'
examples:
  - { path: pom.xml, leftover: "<argLine>-Djava.locale.providers=COMPAT,CLDR</argLine>" }
  - { path: pom.xml, unchanged: "<argLine>-Djava.locale.providers=CLDR,COMPAT</argLine>" }
---
id: short-zone-id
language: java
message: Since Java 24 this id stands for a region (`America/Panama`, `America/Phoenix` or `Pacific/Honolulu`), whose offset was another in the past; use a `ZoneOffset` for a fixed one.
severity: info
rule:
  pattern: ZoneId.of($ID, ZoneId.SHORT_IDS)
constraints:
  ID: { regex: '^"[EMH]ST"$' }
examples:
  - leftover: 'class Example { Object zone = ZoneId.of("EST", ZoneId.SHORT_IDS); }'
---
id: agent-attached-late
language: java
message: Since Java 21 the JVM warns when an agent is loaded into it while it runs, and a later release will refuse; start it with `-javaagent`, or with `-XX:+EnableDynamicAgentLoading`.
severity: warning
ignores: ["**/src/test/**"]
rule:
  any:
    - pattern: ByteBuddyAgent.install($$$)
    - pattern: $VM.loadAgent($$$)
      inside: { kind: program, stopBy: end, regex: VirtualMachine }
examples:
  - leftover: "class Example { void start() { ByteBuddyAgent.install(); } }"
  - unchanged: "class Example { void start() { game.loadAgent(name); } }"
---
id: repair-agent-loading
language: build
message: Let the tests load an agent into their own JVM.
safety: safe
on: { code: agent-not-loaded }
build:
  - add-test-jvm-arguments: [-XX:+EnableDynamicAgentLoading, -Djdk.attach.allowAttachSelf=true]
examples:
  - path: build.gradle
    diagnostics: [{ code: agent-not-loaded }]
    before: |
      plugins { id 'java' }
    after: |
      plugins { id 'java' }

      test {
          jvmArgs '-XX:+EnableDynamicAgentLoading'
          jvmArgs '-Djdk.attach.allowAttachSelf=true'
      }
