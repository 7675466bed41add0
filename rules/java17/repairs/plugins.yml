id: repair-javadoc-plugin
language: build
message: Raise the Javadoc plugin, which fails on the new JDK.
corner: The later version has other defaults.
on: { code: plugin-failed, artifact: maven-javadoc-plugin }
build:
  - raise-plugin: org.apache.maven.plugins:maven-javadoc-plugin:3.4.1
examples:
  - path: pom.xml
    diagnostics: [{ code: plugin-failed, details: { artifact: maven-javadoc-plugin } }]
    before: |
      <project>
        <artifactId>app</artifactId>
        <build><plugins>
          <plugin><artifactId>maven-javadoc-plugin</artifactId><version>2.10.4</version></plugin>
        </plugins></build>
      </project>
    after: |
      <project>
        <artifactId>app</artifactId>
        <build><plugins>
          <plugin><artifactId>maven-javadoc-plugin</artifactId><version>3.4.1</version></plugin>
        </plugins></build>
      </project>
  - path: pom.xml
    diagnostics: [{ code: plugin-failed, details: { artifact: maven-jar-plugin } }]
    unchanged: |
      <project>
        <artifactId>app</artifactId>
        <build><plugins>
          <plugin><artifactId>maven-javadoc-plugin</artifactId><version>2.10.4</version></plugin>
        </plugins></build>
      </project>
---
id: repair-enforcer-plugin
language: build
message: Raise the Enforcer plugin, which fails on the new JDK.
corner: The later version has other defaults.
on: { code: plugin-failed, artifact: maven-enforcer-plugin }
build:
  - raise-plugin: org.apache.maven.plugins:maven-enforcer-plugin:3.0.0
examples:
  - path: pom.xml
    diagnostics: [{ code: plugin-failed, details: { artifact: maven-enforcer-plugin } }]
    before: |
      <project>
        <artifactId>app</artifactId>
        <build><plugins>
          <plugin><artifactId>maven-enforcer-plugin</artifactId><version>1.4.1</version></plugin>
        </plugins></build>
      </project>
    after: |
      <project>
        <artifactId>app</artifactId>
        <build><plugins>
          <plugin><artifactId>maven-enforcer-plugin</artifactId><version>3.0.0</version></plugin>
        </plugins></build>
      </project>
  - path: pom.xml
    diagnostics: [{ code: plugin-failed, details: { artifact: maven-jar-plugin } }]
    unchanged: |
      <project>
        <artifactId>app</artifactId>
        <build><plugins>
          <plugin><artifactId>maven-enforcer-plugin</artifactId><version>1.4.1</version></plugin>
        </plugins></build>
      </project>
