id: travis-system
language: text
message: Travis CI cannot install Java <<to>> on this Ubuntu.
corner: Packages and services that the job installs come in the later system's versions.
phase: 11
files: ["**/.travis.yml"]
rule: { regex: '^(?P<KEY>[ \t]*dist: *)(?:precise|trusty)\b(?: *#.*)?' }
fix: ${KEY}focal
examples:
  - { path: .travis.yml, before: "dist: trusty # for Oracle's JDK", after: "dist: focal" }
---
id: coveralls-jaxb
language: xml
message: The Coveralls plugin uses JAXB, which left the JDK.
safety: safe
phase: 11
files: ["**/pom.xml"]
rule:
  pattern: <version>$VERSION</version>
  inside:
    kind: content
    regex: '<groupId>org\.eluder\.coveralls</groupId>'
    not: { regex: '<dependencies>' }
    inside: { kind: element, regex: '^<plugin>', not: { inside: { stopBy: end, kind: element, regex: '^<reporting>' } } }
fix: |-
  <version>$VERSION</version>
  <dependencies>
      <dependency>
          <groupId>javax.xml.bind</groupId>
          <artifactId>jaxb-api</artifactId>
          <version>2.3.1</version>
      </dependency>
  </dependencies>
examples:
  - path: pom.xml
    before: |
      <plugin>
          <groupId>org.eluder.coveralls</groupId>
          <version>4.3.0</version>
      </plugin>
    after: |
      <plugin>
          <groupId>org.eluder.coveralls</groupId>
          <version>4.3.0</version>
          <dependencies>
              <dependency>
                  <groupId>javax.xml.bind</groupId>
                  <artifactId>jaxb-api</artifactId>
                  <version>2.3.1</version>
              </dependency>
          </dependencies>
      </plugin>
