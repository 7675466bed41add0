id: repair-bean-cycle
message: Allow beans to depend on each other, as Spring Boot did before 2.6.
corner: Breaking the cycle is better.
on: { code: bean-cycle }
files: ["**/src/*/resources/application.{properties,yml,yaml}"]
operations: [{ add-key: { spring.main.allow-circular-references: "true" } }]
examples:
  - path: src/main/resources/application.yml
    diagnostics: [{ code: bean-cycle }]
    files: { build.gradle: "plugins { id 'org.springframework.boot' version '4.1.3' }" }
    before: "a: 1"
    after: |-
      spring.main.allow-circular-references: true
      a: 1
---
id: repair-bean-overriding
message: Allow a bean to replace one of the same name, as Spring Boot did before 2.1.
corner: Giving the beans different names is better.
on: { code: bean-overridden }
files: ["**/src/*/resources/application.{properties,yml,yaml}"]
operations: [{ add-key: { spring.main.allow-bean-definition-overriding: "true" } }]
examples:
  - path: src/main/resources/application.properties
    diagnostics: [{ code: bean-overridden }]
    before: a=1
    after: |-
      spring.main.allow-bean-definition-overriding=true
      a=1
---
id: repair-bean-cycle-in-application
message: Allow beans to depend on each other, as Spring Boot did before 2.6.
corner: Breaking the cycle is better.
on: { code: bean-cycle }
when: { all: [not: { file-exists: "**/resources/application.*" }, file-exists: "src/main/**", code-holds: "@SpringBootApplication"] }
operations:
  - create-file:
      beside: "{pom.xml,build.gradle,build.gradle.kts}"
      path: /src/main/resources/application.properties
      text: "spring.main.allow-circular-references=true\n"
examples:
  - path: build.gradle
    diagnostics: [{ code: bean-cycle }]
    files: { src/main/java/A.java: "@SpringBootApplication class A {}", src/main/resources/application.yml: "a: 1" }
    unchanged: plugins { id 'org.springframework.boot' version '3.5.16' }
---
id: repair-bean-cycle-in-tests
message: Allow the beans of the tests to depend on each other, as Spring Boot did before 2.6.
corner: Breaking the cycle is better.
on: { code: bean-cycle }
when: { all: [not: { file-exists: "**/resources/application.*" }, file-exists: "src/test/**", not: { code-holds: "@SpringBootApplication" }] }
operations:
  - create-file:
      beside: "{pom.xml,build.gradle,build.gradle.kts}"
      path: /src/test/resources/application.properties
      text: "spring.main.allow-circular-references=true\n"
examples:
  - path: build.gradle
    diagnostics: [{ code: bean-cycle }]
    files: { src/test/java/A.java: "class A {}" }
    before: plugins { id 'org.springframework.boot' version '3.5.16' }
    after: plugins { id 'org.springframework.boot' version '3.5.16' }
    files-after: { src/test/resources/application.properties: "spring.main.allow-circular-references=true\n" }
---
id: repair-extracted-value
language: java
message: From AssertJ 3.13 on, one property of an object is extracted as itself, and not as a list.
safety: safe
on: { code: compile-error, symbol: "contains(Exactly|Only)?" }
utils:
  subject: { any: [pattern: assertThat($OBJECT), { kind: method_invocation, has: { field: object, matches: subject } }] }
rule: { pattern: $START.extracting($PROPERTY).$CHECK($VALUE) }
constraints:
  START: { matches: subject, not: { regex: '\.(extracting|as[A-Z]|flat)' } }
  PROPERTY: { kind: string_literal }
  CHECK: { regex: "^contains(Exactly|Only)?$" }
where: { OBJECT: { not: { any: [type: java.lang.Iterable, type: "java.lang.Object[]", type: java.util.stream.Stream] } } }
fix: $START.extracting($PROPERTY).isEqualTo($VALUE)
examples:
  - diagnostics: [{ code: compile-error, details: { symbol: contains } }]
    before: |
      class A { void a(A one, java.util.List<A> all, A[] more) {
          assertThat(one).isNotNull().extracting("id").contains(1);
          assertThat(all).extracting("id").contains(1);
          assertThat(more).extracting("id").contains(1);
      } }
    after: |
      class A { void a(A one, java.util.List<A> all, A[] more) {
          assertThat(one).isNotNull().extracting("id").isEqualTo(1);
          assertThat(all).extracting("id").contains(1);
          assertThat(more).extracting("id").contains(1);
      } }
---
id: repair-path-patterns
message: Match paths as Spring Boot did before 2.6, which allows `**` in the middle of a pattern.
corner: Spring 7 deprecates this way of matching.
on: { code: path-pattern }
files: ["**/src/*/resources/application.{properties,yml,yaml}"]
operations: [{ add-key: { spring.mvc.pathmatch.matching-strategy: ant_path_matcher } }]
examples:
  - path: src/main/resources/application.properties
    diagnostics: [{ code: path-pattern }]
    before: a=1
    after: |-
      spring.mvc.pathmatch.matching-strategy=ant_path_matcher
      a=1
---
id: repair-h2-keywords
language: text
message: H2 2 reserves words that name a table or a column here.
corner: Renaming or quoting them is better.
on: { code: h2-keyword }
files: ["**/*.{properties,yml,yaml}"]
rule: { regex: '(?P<URL>jdbc:h2:[^\s;"''$]+)(?P<REST>(?:;(?:[^N\s;"'']|N[^O])[^\s;"'']*)*;?(?:["''\s]|$))' }
fix: $URL;NON_KEYWORDS=USER,KEY,VALUE,YEAR,MONTH,DAY,HOUR,MINUTE,SECOND$REST
examples:
  - path: application.properties
    diagnostics: [{ code: h2-keyword }]
    before: url=jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1
    after: url=jdbc:h2:mem:shop;NON_KEYWORDS=USER,KEY,VALUE,YEAR,MONTH,DAY,HOUR,MINUTE,SECOND;DB_CLOSE_DELAY=-1
---
id: repair-h2-keywords-without-address
message: H2 2 reserves words that name a table or a column here, so Hibernate must quote them.
corner: Hibernate also quotes the reserved words of any other database, which makes their case count.
on: { code: h2-keyword }
files: ["**/src/*/resources/application.{properties,yml,yaml}"]
operations: [{ add-key: { spring.jpa.properties.hibernate.auto_quote_keyword: "true" } }]
examples:
  - path: src/main/resources/application.properties
    diagnostics: [{ code: h2-keyword }]
    before: a=1
    after: |-
      spring.jpa.properties.hibernate.auto_quote_keyword=true
      a=1
---
id: repair-h2-identities
language: text
message: H2 2 no longer counts on from an id that was inserted, and takes no null for one, except in this mode.
corner: The mode also allows other syntax of H2 1.
on: { code: h2-identity }
files: ["**/*.{properties,yml,yaml}"]
rule: { regex: '(?P<URL>jdbc:h2:[^\s;"''$]+)(?P<REST>(?:;(?:[^Mm\s;"'']|[Mm][^Oo])[^\s;"'']*)*;?(?:["''\s]|$))' }
fix: $URL;MODE=LEGACY$REST
examples:
  - { path: a.yml, diagnostics: [{ code: h2-identity }], before: "url: jdbc:h2:mem:shop", after: "url: jdbc:h2:mem:shop;MODE=LEGACY" }
  - { path: a.yml, diagnostics: [{ code: h2-identity }], unchanged: "url: jdbc:h2:mem:shop;MODE=MySQL" }
