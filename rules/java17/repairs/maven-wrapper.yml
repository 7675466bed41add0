id: repair-maven-wrapper
language: text
message: Raise the wrapper's Maven to 3.6.3, which a raised plugin needs.
safety: safe
on: { code: plugin-failed, message: '.*requires Maven version 3\.[0-6]\..*' }
files: ["**/.mvn/wrapper/maven-wrapper.properties"]
rule: { regex: '/apache-maven/3\.(?:[0-5]\.\d|6\.[0-2])/apache-maven-[\d.]+-bin' }
fix: /apache-maven/3.6.3/apache-maven-3.6.3-bin
examples:
  - path: .mvn/wrapper/maven-wrapper.properties
    diagnostics: [{ code: plugin-failed, message: "The plugin a:b:1 requires Maven version 3.6.3" }]
    before: distributionUrl=https://example.com/org/apache/maven/apache-maven/3.5.4/apache-maven-3.5.4-bin.zip
    after: distributionUrl=https://example.com/org/apache/maven/apache-maven/3.6.3/apache-maven-3.6.3-bin.zip
