id: error-prone-compiler
language: xml
message: This compiler is Error Prone with a javac 9 of its own, which cannot compile for Java <<to>>.
safety: review
corner: Error Prone's checks do not run until it is set up again, as a plugin of javac.
phase: 11
files: ["**/pom.xml"]
rule:
  pattern: <compilerId>javac-with-errorprone</compilerId>
fix: ""
examples:
  - path: pom.xml
    before: |
      <configuration>
        <compilerId>javac-with-errorprone</compilerId>
        <fork>true</fork>
      </configuration>
    after: |
      <configuration>
        <fork>true</fork>
      </configuration>
---
id: error-prone-options
language: xml
message: javac refuses the options of an Error Prone that no longer is the compiler.
safety: review
corner: They are needed again, after `-Xplugin:ErrorProne`, once it is set up as a plugin of javac.
phase: 11
needs: [error-prone-compiler]
files: ["**/pom.xml"]
rule:
  kind: element
  regex: '^<(?:arg|compilerArg|compilerArgument)>\s*-Xep[^<]*</\w+>$'
  inside: { kind: document, stopBy: end, regex: plexus-compiler-javac-errorprone }
fix: ""
examples:
  - path: pom.xml
    before: |
      <plugin>
        <arg>-Xep:DeadException:WARN</arg>
        <artifactId>plexus-compiler-javac-errorprone</artifactId>
      </plugin>
    after: |
      <plugin>
        <artifactId>plexus-compiler-javac-errorprone</artifactId>
      </plugin>
---
id: error-prone-off
language: text
message: Error Prone cannot run in this way on Java <<to>>; put a recent `error_prone_core` among the compiler's `annotationProcessorPaths`, with `-Xplugin:ErrorProne`.
files: ["**/pom.xml"]
rule:
  regex: '<artifactId>plexus-compiler-javac-errorprone<'
examples:
  - { path: pom.xml, leftover: "<artifactId>plexus-compiler-javac-errorprone</artifactId>" }
