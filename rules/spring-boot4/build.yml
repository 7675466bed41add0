id: spring-boot4-artifacts
language: build
message: This artifact has another name in the line that Spring Boot 4 manages.
corner: The new line may behave differently.
phase: 2
build:
  - replace-dependency: { from: org.springframework.boot:spring-boot-starter-web, to: org.springframework.boot:spring-boot-starter-webmvc }
  - replace-dependency: { from: org.springframework.boot:spring-boot-starter-aop, to: org.springframework.boot:spring-boot-starter-aspectj }
  - replace-dependency: { from: org.springframework.boot:spring-boot-starter-batch, to: org.springframework.boot:spring-boot-starter-batch-jdbc }
  - replace-dependency: { from: org.springframework.boot:spring-boot-starter-web-services, to: org.springframework.boot:spring-boot-starter-webservices }
  - replace-dependency: { from: org.springframework.boot:spring-boot-starter-oauth2-client, to: org.springframework.boot:spring-boot-starter-security-oauth2-client }
  - replace-dependency: { from: org.springframework.boot:spring-boot-starter-oauth2-resource-server, to: org.springframework.boot:spring-boot-starter-security-oauth2-resource-server }
  - replace-dependency: { from: org.hibernate.orm:hibernate-jpamodelgen, to: org.hibernate.orm:hibernate-processor }
  - replace-dependency: { from: org.testcontainers:junit-jupiter, to: org.testcontainers:testcontainers-junit-jupiter }
  - replace-dependency: { from: org.testcontainers:kafka, to: org.testcontainers:testcontainers-kafka }
  - replace-dependency: { from: org.testcontainers:mongodb, to: org.testcontainers:testcontainers-mongodb }
  - replace-dependency: { from: org.testcontainers:mysql, to: org.testcontainers:testcontainers-mysql }
  - replace-dependency: { from: org.testcontainers:postgresql, to: org.testcontainers:testcontainers-postgresql }
examples:
  - path: build.gradle
    before: dependencies { implementation 'org.springframework.boot:spring-boot-starter-aop' }
    after: dependencies { implementation 'org.springframework.boot:spring-boot-starter-aspectj' }
---
id: spring-boot4-version
language: build
message: Raise Spring Boot, and what is released for one line of it.
corner: Every library that Spring Boot manages moves with it.
phase: 3
build:
  - raise-stated: org.springframework.boot:*:<<to>>
  - raise-plugin: :org.springframework.boot:<<to>>
  - raise-stated: org.springframework.cloud:spring-cloud-dependencies:2025.1.6
  - raise-stated: org.springframework.cloud:spring-cloud-starter-parent:2025.1.6
  - raise-stated: org.springdoc:springdoc-openapi-starter-*:3.1.1
  - raise-stated: org.mybatis.spring.boot:*:4.1.0
  - raise-stated: de.codecentric:spring-boot-admin*:4.1.5
  - raise-wrapper: "8.14.3"
examples:
  - path: build.gradle.kts
    before: plugins { id("org.springframework.boot") version "3.5.16" }
    after: plugins { id("org.springframework.boot") version "4.1.3" }
---
id: spring-boot4-starters
language: build
message: Spring Boot 4 configures this library only if its starter is there.
safety: safe
phase: 4
build:
  - add-beside: { of: org.flywaydb:flyway-core, add: "org.springframework.boot:spring-boot-starter-flyway:<<to>>" }
  - add-beside: { of: org.liquibase:liquibase-core, add: "org.springframework.boot:spring-boot-starter-liquibase:<<to>>" }
  - add-beside: { of: org.springframework.kafka:spring-kafka, add: "org.springframework.boot:spring-boot-starter-kafka:<<to>>" }
  - add-beside: { of: org.springframework.amqp:spring-rabbit, add: "org.springframework.boot:spring-boot-starter-amqp:<<to>>" }
  - add-beside: { of: org.springframework.security:spring-security-config, add: "org.springframework.boot:spring-boot-starter-security:<<to>>" }
  - add-beside: { of: org.springframework.security:spring-security-test, add: "org.springframework.boot:spring-boot-starter-security-test:<<to>>" }
  - add-beside: { of: org.springframework.security:spring-security-oauth2-client, add: "org.springframework.boot:spring-boot-starter-security-oauth2-client:<<to>>" }
  - add-beside: { of: org.springframework.security:spring-security-oauth2-resource-server, add: "org.springframework.boot:spring-boot-starter-security-oauth2-resource-server:<<to>>" }
  - add-beside: { of: org.springframework.session:spring-session-data-redis, add: "org.springframework.boot:spring-boot-starter-session-data-redis:<<to>>" }
  - add-beside: { of: org.springframework.session:spring-session-jdbc, add: "org.springframework.boot:spring-boot-starter-session-jdbc:<<to>>" }
  - add-beside: { of: org.springframework.data:spring-data-jpa, add: "org.springframework.boot:spring-boot-starter-data-jpa:<<to>>" }
  - add-beside: { of: org.springframework.data:spring-data-mongodb, add: "org.springframework.boot:spring-boot-starter-data-mongodb:<<to>>" }
  - add-beside: { of: org.springframework.data:spring-data-redis, add: "org.springframework.boot:spring-boot-starter-data-redis:<<to>>" }
  - add-beside: { of: org.hibernate.validator:hibernate-validator, add: "org.springframework.boot:spring-boot-starter-validation:<<to>>" }
examples:
  - path: build.gradle
    before: |
      dependencies {
          implementation 'org.springframework.boot:spring-boot'
          implementation 'org.flywaydb:flyway-core'
      }
    after: |
      dependencies {
          implementation 'org.springframework.boot:spring-boot'
          implementation 'org.flywaydb:flyway-core'
          implementation 'org.springframework.boot:spring-boot-starter-flyway:4.1.3'
      }
---
id: spring-boot4-missing-dependencies
language: build
message: What configures this is now a module of its own.
safety: safe
phase: 4
provide:
  - for: [org.springframework.web.client.RestClient, org.springframework.boot.resttestclient.TestRestTemplate]
    add: org.springframework.boot:spring-boot-starter-restclient:<<to>>
  - { for: [org.springframework.web.reactive.function.client.WebClient], add: "org.springframework.boot:spring-boot-starter-webclient:<<to>>" }
  - { for: [org.springframework.cache.annotation.EnableCaching], add: "org.springframework.boot:spring-boot-starter-cache:<<to>>" }
  - for: [org.springframework.security.config.annotation.method.configuration.EnableGlobalMethodSecurity]
    add: org.springframework.security:spring-security-access:7.1.3
  - { for: [tools.jackson], add: "org.springframework.boot:spring-boot-starter-jackson:<<to>>", unless: ["*-starter-webmvc", "*-starter-webflux"] }
  - { for: [com.fasterxml.jackson.core, com.fasterxml.jackson.databind], add: "org.springframework.boot:spring-boot-jackson2:<<to>>" }
examples:
  - path: build.gradle
    files: { src/main/java/A.java: import org.springframework.web.client.RestClient; }
    before: |
      dependencies {
          implementation 'org.springframework.boot:spring-boot'
      }
    after: |
      dependencies {
          implementation 'org.springframework.boot:spring-boot'
          implementation 'org.springframework.boot:spring-boot-starter-restclient:4.1.3'
      }
---
id: spring-boot4-test-slices
language: build
message: A test of one slice gets its cache from a module of its own.
safety: safe
phase: 4
when: { all: [declares: "*:spring-boot-starter-test", code-holds: "@EnableCaching", code-holds: "@(WebMvc|WebFlux|Data\\w+|Json|Jdbc)Test"] }
build: [{ add-dependency: "org.springframework.boot:spring-boot-starter-cache-test:<<to>> test" }]
examples:
  - path: build.gradle
    files: { A.java: "@EnableCaching @WebMvcTest class A {}" }
    before: |
      dependencies {
          testImplementation 'org.springframework.boot:spring-boot-starter-test'
      }
    after: |
      dependencies {
          testImplementation 'org.springframework.boot:spring-boot-starter-test'
          testImplementation 'org.springframework.boot:spring-boot-starter-cache-test:4.1.3'
      }
---
id: spring-boot4-secured-slices
language: build
message: Without this module a test of the web slice runs with no security.
safety: safe
phase: 4
when: { all: [declares: "*:spring-boot-starter-test", declares: "*:spring-boot-starter-security", code-holds: "@(WebMvcTest|WebFluxTest|AutoConfigureMockMvc)"] }
build: [{ add-dependency: "org.springframework.boot:spring-boot-starter-security-test:<<to>> test" }]
examples:
  - path: build.gradle
    files: { A.java: "@WebMvcTest class A {}" }
    unchanged: dependencies { testImplementation 'org.springframework.boot:spring-boot-starter-test' }
---
id: spring-boot4-h2-console
language: text
message: H2's console is now a module of its own.
safety: safe
phase: 4
files: ["**/src/main/resources/application*.{properties,yml,yaml}"]
rule: { regex: 'h2(?:\.|:\s+)console(?:\.|:\s+)enabled\s*[:=]\s*true' }
build: [{ add-dependency: "org.springframework.boot:spring-boot-h2console:<<to>> runtime" }]
examples:
  - { path: src/main/resources/application.properties, unchanged: spring.h2.console.enabled=false }
---
id: spring-boot4-dropped-artifact
language: text
message: $NAME has no release for Spring Boot 4.
code: needs-upgrade
files: ["**/{pom.xml,*.gradle,*.gradle.kts,*.versions.toml}"]
rule: { regex: '\b(?<NAME>spring-boot-starter-(?:undertow|pulsar-reactive)|spring-session-(?:hazelcast|data-mongodb))\b' }
examples:
  - { path: build.gradle, leftover: "dependencies { api 'org.springframework.boot:spring-boot-starter-undertow' }" }
