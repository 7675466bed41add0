id: boot-class-path
language: xml
message: The JDK has no `rt.jar` and no endorsed or extension folders, and javac refuses these options for a later target.
safety: review
corner: A jar of the project's own on that path must become a dependency.
phase: 11
files: ["**/pom.xml"]
rule:
  any:
    - pattern: <bootclasspath>$PATH</bootclasspath>
    - pattern: <endorseddirs>$PATH</endorseddirs>
  inside:
    stopBy: end
    pattern: <compilerArguments>$ARGUMENTS</compilerArguments>
fix: ""
examples:
  - path: pom.xml
    before: |
      <compilerArguments>
        <verbose/>
        <bootclasspath>${java.home}/lib/rt.jar</bootclasspath>
      </compilerArguments>
    after: |
      <compilerArguments>
        <verbose/>
      </compilerArguments>
  - path: pom.xml
    unchanged: <configuration><bootclasspath>android.jar</bootclasspath></configuration>
---
id: tools-jar
language: xml
message: The JDK has no `tools.jar`; its classes are in modules that are always there.
safety: review
corner: Of those classes only the `com.sun.source`, `com.sun.jdi` and attach APIs can be used without `--add-exports`.
phase: 11
files: ["**/pom.xml"]
rule:
  pattern: <dependency>$CONTENT</dependency>
  regex: <systemPath>\$\{(java\.home|env\.JAVA_HOME)\}[^<]*lib.(tools|rt|jconsole)\.jar
  not:
    inside:
      stopBy: end
      pattern: <profile>$PROFILE</profile>
      regex: <(jdk|exists)>
fix: ""
examples:
  - path: pom.xml
    before: |
      <dependencies>
        <dependency>
          <artifactId>tools</artifactId>
          <systemPath>${java.home}/../lib/tools.jar</systemPath>
        </dependency>
      </dependencies>
    after: |
      <dependencies>
      </dependencies>
  - path: pom.xml
    unchanged: |
      <profile>
        <activation><jdk>1.8</jdk></activation>
        <dependency><systemPath>${java.home}/../lib/tools.jar</systemPath></dependency>
      </profile>
---
id: jdk-tools-folder
language: xml
message: "`java.home` is now the JDK itself, and no longer the `jre` folder in it."
safety: safe
phase: 11
files: ["**/pom.xml"]
rule:
  kind: CharData
  pattern: $PATH
  regex: '\$\{java\.home\}/\.\./bin/'
  not:
    inside:
      stopBy: end
      pattern: <profile>$PROFILE</profile>
      regex: <(jdk|exists)>
transform:
  NEW: { replace: { source: $PATH, replace: '/\.\./bin/', by: /bin/ } }
fix: $NEW
examples:
  - path: pom.xml
    before: <javadocExecutable>${java.home}/../bin/javadoc</javadocExecutable>
    after: <javadocExecutable>${java.home}/bin/javadoc</javadocExecutable>
  - path: pom.xml
    unchanged: <profile><activation><jdk>1.8</jdk></activation><a>${java.home}/../bin/javadoc</a></profile>
