id: spring-boot4-jackson-mapper
language: java
message: A plain mapper of Jackson 3 has other defaults.
safety: safe
when: { not: { code-holds: <<jackson2-code>> } }
rule: { pattern: new $MAPPER() }
constraints: { MAPPER: { regex: ObjectMapper$ } }
where: { MAPPER: { resolves: com.fasterxml.jackson.databind.ObjectMapper } }
fix: "{{tools.jackson.databind.json.JsonMapper}}.builderWithJackson2Defaults().build()"
examples:
  - before: |
      import com.fasterxml.jackson.databind.ObjectMapper;

      class A { Object mapper = new ObjectMapper(); }
    after: |
      import tools.jackson.databind.json.JsonMapper;

      class A { Object mapper = JsonMapper.builderWithJackson2Defaults().build(); }
---
id: spring-boot4-jackson-names
message: Jackson 3 has other packages, but for its annotations.
corner: Its exceptions are unchecked, and `asText()` throws for a node that is no value.
when: { not: { code-holds: <<jackson2-code>> } }
phase: 1
operations:
  - move-package:
      com.fasterxml.jackson.core: tools.jackson.core
      com.fasterxml.jackson.databind: tools.jackson.databind
  - move-type: { from: com.fasterxml.jackson.core.JsonProcessingException, to: tools.jackson.core.JacksonException }
  - rename-key:
      spring.jackson.serialization.write-dates-as-timestamps: spring.jackson.datatype.datetime.write-dates-as-timestamps
      spring.jackson.serialization.write-durations-as-timestamps: spring.jackson.datatype.datetime.write-durations-as-timestamps
examples:
  - before: import com.fasterxml.jackson.databind.JsonNode;
    after: import tools.jackson.databind.JsonNode;
  - unchanged: import com.fasterxml.jackson.databind.JsonNode; import com.fasterxml.jackson.databind.JsonSerializer;
---
id: spring-boot4-settings-file
message: The settings that keep the JSON as it was need a file.
safety: safe
since: "4.0"
when:
  all:
    - declares: "*:spring-boot-starter-{web,webmvc,webflux,json,data-rest}"
    - not: { file-exists: "**/src/main/resources/application.{properties,yml,yaml}" }
operations:
  - create-file:
      beside: "**/src/main/java/**/*.java"
      holding: '^package\s+[\w.]+;[\s\S]*?^@SpringBootApplication\b'
      path: /src/main/resources/application.properties
      text: "# The application's settings.\n"
files: ["src/main/java/**"]
examples:
  - { path: src/main/java/A.java, files: { build.gradle: "dependencies { api 'org.springframework.boot:spring-boot:3.5.16' }" }, unchanged: "class A {}" }
---
id: spring-boot4-jackson-defaults
message: Jackson 3 orders properties by name and refuses null for a primitive. This keeps the JSON as it was.
safety: safe
since: "4.0"
when:
  all:
    - declares: "*:spring-boot-starter-{web,webmvc,webflux,json,data-rest}"
    - not: { code-holds: <<jackson2-code>> }
files: ["**/src/*/resources/application.{properties,yml,yaml}"]
phase: 2
operations: [{ add-key: { spring.jackson.use-jackson2-defaults: "true" } }]
examples:
  - path: src/main/resources/application.properties
    files: { build.gradle: "dependencies { api 'org.springframework.boot:spring-boot-starter-web:3.5.16' }" }
    before: a=1
    after: |-
      spring.jackson.use-jackson2-defaults=true
      a=1
---
id: spring-boot4-jackson2-keys
message: The code stays on Jackson 2, whose settings have a prefix of their own.
safety: safe
since: "4.0"
when: { code-holds: <<jackson2-code>> }
phase: -1
operations: [{ rename-key: { from: spring.jackson, to: spring.jackson2 } }]
examples:
  - path: application.properties
    files:
      build.gradle: dependencies { api 'org.springframework.boot:spring-boot:3.5.16' }
      A.java: import com.fasterxml.jackson.databind.JsonSerializer;
    before: spring.jackson.locale=de
    after: spring.jackson2.locale=de
---
id: spring-boot4-jackson2-preferred
message: The code stays on Jackson 2, so Spring must use that too.
corner: Spring Boot's support for Jackson 2 is deprecated.
since: "4.0"
when: { all: [declares: "*:spring-boot-starter-{web,webmvc,webflux,json,data-rest}", code-holds: <<jackson2-code>>] }
files: ["**/src/*/resources/application.{properties,yml,yaml}"]
phase: 2
operations:
  - add-key: { spring.http.converters.preferred-json-mapper: jackson2, spring.http.codecs.preferred-json-mapper: jackson2 }
build: [{ add-dependency: "org.springframework.boot:spring-boot-jackson2:<<to>>" }]
examples:
  - path: src/main/resources/application.properties
    files: { build.gradle: "dependencies { api 'org.springframework.boot:spring-boot-starter-web:3.5.16' }" }
    unchanged: a=1
---
id: spring-boot4-jackson2
language: text
message: This needs other code for Jackson 3, so the project stays on Jackson 2, which Spring Boot 4 deprecates.
code: jackson2
files: ["**/*.java"]
when: { code-holds: <<jackson2-code>> }
rule: { regex: '\A(?s:.*?)^import com\.fasterxml\.jackson\.(?:core|databind)\.' }
examples:
  - { path: A.java, leftover: import com.fasterxml.jackson.databind.JsonSerializer; }
