id: old-formatter
language: text
message: google-java-format uses the JDK's compiler, and runs on that of Java 25 from version 1.27 on.
corner: The later version may lay out some code differently.
files: ["**/{pom.xml,*.gradle,*.gradle.kts}"]
rule:
  regex: '(?P<START><googleJavaFormat>\s*(?:<(?:style|reflow\w+)>\w+</\w+>\s*)*<version>|\bgoogleJavaFormat\(["''])1\.(?:1?\d|2[0-6])(?:\.\d+)?(?P<END>[<"''])'
fix: ${START}1.28.0$END
examples:
  - { path: pom.xml, before: "<googleJavaFormat><version>1.15.0</version></googleJavaFormat>", after: "<googleJavaFormat><version>1.28.0</version></googleJavaFormat>" }
  - { path: build.gradle, unchanged: "spotless { java { googleJavaFormat('1.30.0') } }" }
---
id: repair-project-without-folder
language: text
message: Gradle 9 refuses a project that has no folder, and so no code.
safety: safe
on: { code: project-without-folder }
files: ["**/settings.gradle", "**/settings.gradle.kts"]
rule:
  regex: '^[ \t]*include[ (]*["'']:?<<project>>["'']\)?;?[ \t]*(?:\r?\n|\z)|,\s*["'']:?<<project>>["'']|["'']:?<<project>>["''],\s*'
fix: ""
examples:
  - path: settings.gradle
    diagnostics: [{ code: project-without-folder, details: { project: gone } }]
    before: "include 'gone'\ninclude 'gone', 'a'\ninclude 'b', ':gone'\n"
    after: "include 'a'\ninclude 'b'\n"
