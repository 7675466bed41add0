id: repair-new-warnings
language: text
message: Keep the compiler's warnings to those that the build had, since it fails on any.
safety: review
corner: The new warnings are about `this` that escapes a constructor, and compound assignments that lose precision.
on: { code: new-warning }
files: ["**/pom.xml", "**/*.gradle", "**/*.gradle.kts"]
rule:
  regex: '-Xlint(?::all(?P<OFF>(?:,-(?:[a-su-z]|t[^h])[\w-]*)*))?(?P<END>[<"''\s])'
fix: -Xlint:all$OFF,-this-escape,-lossy-conversions$END
examples:
  - path: pom.xml
    diagnostics: [{ code: new-warning }]
    before: <arg>-Xlint:all,-serial</arg>
    after: <arg>-Xlint:all,-serial,-this-escape,-lossy-conversions</arg>
  - { path: pom.xml, diagnostics: [{ code: new-warning }], unchanged: "<arg>-Xlint:unchecked</arg>" }
