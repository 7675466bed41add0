id: repair-malformed-jar
language: build
message: Raise AspectJ's weaver, whose jar the new JDK refuses to open.
corner: The version overrides the one that another library brings.
on: { code: malformed-jar, jar: aspectjweaver }
build:
  - raise-dependency: org.aspectj:aspectjweaver:1.8.14
  - manage-dependency: org.aspectj:aspectjweaver:1.8.14
examples:
  - path: pom.xml
    diagnostics: [{ code: malformed-jar, details: { jar: aspectjweaver } }]
    before: |
      <project><artifactId>cart</artifactId><dependencyManagement><dependencies><dependency>
        <groupId>org.aspectj</groupId><artifactId>aspectjweaver</artifactId><version>1.8.9</version>
      </dependency></dependencies></dependencyManagement></project>
    after: |
      <project><artifactId>cart</artifactId><dependencyManagement><dependencies><dependency>
        <groupId>org.aspectj</groupId><artifactId>aspectjweaver</artifactId><version>1.8.14</version>
      </dependency></dependencies></dependencyManagement></project>
