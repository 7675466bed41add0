id: spring-boot3-artifacts
language: build
message: This artifact has another name in the line that Spring Boot 3 manages.
corner: The new line may behave differently.
phase: 2
build:
  - replace-dependency: { from: mysql:mysql-connector-java, to: com.mysql:mysql-connector-j }
  - replace-dependency: { from: org.hibernate:hibernate-entitymanager, to: org.hibernate.orm:hibernate-core }
  - replace-dependency: { from: org.hibernate:hibernate-java8, to: org.hibernate.orm:hibernate-core }
  - replace-dependency: { from: org.hibernate:hibernate-core, to: org.hibernate.orm:hibernate-core }
  - replace-dependency: { from: org.hibernate:hibernate-c3p0, to: org.hibernate.orm:hibernate-c3p0 }
  - replace-dependency: { from: org.hibernate:hibernate-envers, to: org.hibernate.orm:hibernate-envers }
  - replace-dependency: { from: org.hibernate:hibernate-hikaricp, to: org.hibernate.orm:hibernate-hikaricp }
  - replace-dependency: { from: org.hibernate:hibernate-jcache, to: org.hibernate.orm:hibernate-jcache }
  - replace-dependency: { from: org.hibernate:hibernate-jpamodelgen, to: org.hibernate.orm:hibernate-jpamodelgen }
  - replace-dependency: { from: org.hibernate:hibernate-micrometer, to: org.hibernate.orm:hibernate-micrometer }
  - replace-dependency: { from: org.hibernate:hibernate-spatial, to: org.hibernate.orm:hibernate-spatial }
  - replace-dependency: { from: org.thymeleaf:thymeleaf-spring4, to: org.thymeleaf:thymeleaf-spring6 }
  - replace-dependency: { from: org.thymeleaf:thymeleaf-spring5, to: org.thymeleaf:thymeleaf-spring6 }
  - replace-dependency: { from: org.thymeleaf.extras:thymeleaf-extras-springsecurity4, to: org.thymeleaf.extras:thymeleaf-extras-springsecurity6 }
  - replace-dependency: { from: org.thymeleaf.extras:thymeleaf-extras-springsecurity5, to: org.thymeleaf.extras:thymeleaf-extras-springsecurity6 }
  - replace-dependency: { from: com.sun.mail:jakarta.mail, to: org.eclipse.angus:jakarta.mail }
  - replace-dependency: { from: com.sun.activation:jakarta.activation, to: jakarta.activation:jakarta.activation-api }
  - replace-dependency: { from: org.glassfish:jakarta.el, to: org.apache.tomcat.embed:tomcat-embed-el }
  - replace-dependency: { from: com.fasterxml.jackson.datatype:jackson-datatype-hibernate5, to: com.fasterxml.jackson.datatype:jackson-datatype-hibernate6 }
  - replace-dependency: { from: org.mockito:mockito-all, to: org.mockito:mockito-core }
  - replace-dependency: { from: org.mockito:mockito-inline, to: org.mockito:mockito-core }
  - replace-dependency: { from: org.springdoc:springdoc-openapi-ui, to: org.springdoc:springdoc-openapi-starter-webmvc-ui:2.8.17 }
  - replace-dependency: { from: org.springdoc:springdoc-openapi-webmvc-core, to: org.springdoc:springdoc-openapi-starter-webmvc-api:2.8.17 }
  - replace-dependency: { from: org.springdoc:springdoc-openapi-webflux-ui, to: org.springdoc:springdoc-openapi-starter-webflux-ui:2.8.17 }
  - replace-dependency: { from: org.springdoc:springdoc-openapi-security, to: org.springdoc:springdoc-openapi-starter-common:2.8.17 }
  - replace-dependency: { from: org.springdoc:springdoc-openapi-data-rest, to: org.springdoc:springdoc-openapi-starter-common:2.8.17 }
  - replace-dependency: { from: org.springframework.cloud:spring-cloud-starter-eureka, to: org.springframework.cloud:spring-cloud-starter-netflix-eureka-client }
  - replace-dependency: { from: org.springframework.cloud:spring-cloud-starter-eureka-server, to: org.springframework.cloud:spring-cloud-starter-netflix-eureka-server }
  - replace-dependency: { from: org.springframework.cloud:spring-cloud-starter-feign, to: org.springframework.cloud:spring-cloud-starter-openfeign }
  - replace-dependency: { from: com.baomidou:mybatis-plus-boot-starter, to: com.baomidou:mybatis-plus-spring-boot3-starter:3.5.7 }
  - replace-dependency: { from: com.baomidou:dynamic-datasource-spring-boot-starter, to: com.baomidou:dynamic-datasource-spring-boot3-starter:4.3.1 }
  - replace-dependency: { from: com.alibaba:druid-spring-boot-starter, to: com.alibaba:druid-spring-boot-3-starter:1.2.24 }
  - replace-dependency: { from: cn.dev33:sa-token-spring-boot-starter, to: cn.dev33:sa-token-spring-boot3-starter:1.39.0 }
  - replace-dependency: { from: io.github.resilience4j:resilience4j-spring-boot2, to: io.github.resilience4j:resilience4j-spring-boot3:2.2.0 }
  - replace-dependency: { from: com.github.tomakehurst:wiremock-jre8, to: org.wiremock:wiremock-standalone:3.9.2 }
  - remove-dependency: org.thymeleaf.extras:thymeleaf-extras-java8time
examples:
  - path: build.gradle
    before: dependencies { implementation 'org.springframework.boot:spring-boot'; runtimeOnly 'mysql:mysql-connector-java' }
    after: dependencies { implementation 'org.springframework.boot:spring-boot'; runtimeOnly 'com.mysql:mysql-connector-j' }
---
id: spring-boot3-git-plugin
language: text
message: The plugin has a new name, and only that one is managed.
corner: Its later releases write some dates in another format.
phase: 2
files: ["**/pom.xml"]
rule:
  regex: '<groupId>pl\.project13\.maven</groupId>(?<GAP>\s*)<artifactId>git-commit-id-plugin</artifactId>(?<NEXT>\s*<(?:exec|conf|/plugin))'
fix: <groupId>io.github.git-commit-id</groupId>$GAP<artifactId>git-commit-id-maven-plugin</artifactId>$NEXT
examples:
  - path: pom.xml
    before: <plugin><groupId>pl.project13.maven</groupId><artifactId>git-commit-id-plugin</artifactId></plugin>
    after: <plugin><groupId>io.github.git-commit-id</groupId><artifactId>git-commit-id-maven-plugin</artifactId></plugin>
---
id: spring-boot3-cloud-train
language: text
message: Spring Cloud's releases now have numbers, and this is the one for Spring Boot 3.5.
corner: Ribbon, Hystrix, Zuul and Sleuth are no longer part of it.
phase: 2
files: ["**/{pom.xml,*.gradle,*.gradle.kts,gradle.properties,*.versions.toml}"]
rule: { regex: '\b(?:Brixton|Camden|Dalston|Edgware|Finchley|Greenwich|Hoxton)\.(?:SR\d+|RELEASE|M\d|RC\d|BUILD-SNAPSHOT)' }
fix: 2025.0.3
examples:
  - { path: gradle.properties, before: cloud=Hoxton.SR12, after: cloud=2025.0.3 }
---
id: spring-boot3-version
language: build
message: Raise Spring Boot, and what is released for one line of it.
corner: Every library that Spring Boot manages moves with it.
phase: 3
build:
  - raise-stated: org.springframework.boot:*:<<to>>
  - raise-plugin: :org.springframework.boot:<<to>>
  - raise-plugin: :io.spring.dependency-management:1.1.7
  - raise-stated: io.spring.gradle:dependency-management-plugin:1.1.7
  - raise-stated: org.springframework.cloud:spring-cloud-dependencies:2025.0.3
  - raise-stated: org.springframework.cloud:spring-cloud-starter-parent:2025.0.3
  - raise-stated: org.springframework.cloud:spring-cloud-starter-openfeign:4.3.0
  - raise-stated: org.springdoc:springdoc-openapi-starter-*:2.8.17
  - raise-stated: org.mybatis.spring.boot:*:3.0.5
  - raise-stated: org.mybatis:mybatis-spring:3.0.5
  - raise-stated: org.mybatis:mybatis:3.5.19
  - raise-stated: de.codecentric:spring-boot-admin*:3.5.8
  - raise-stated: com.sun.xml.bind:jaxb-*:4.0.5
  - raise-stated: com.sun.mail:mailapi:2.0.1
  - raise-stated: com.icegreen:greenmail*:2.0.1
  - raise-stated: com.github.pagehelper:pagehelper-spring-boot-starter:2.1.0
  - raise-stated: com.github.ulisesbocchio:jasypt-spring-boot*:3.0.5
  - raise-stated: net.javacrumbs.shedlock:*:5.16.0
  - raise-stated: net.logstash.logback:logstash-logback-encoder:8.0
  - raise-stated: org.apache.cxf:cxf-*:4.1.1
  - raise-stated: org.redisson:redisson-spring-boot-starter:3.45.1
  - raise-stated: org.zalando:problem-spring-web*:0.29.1
  - raise-wrapper: "7.6.4"
examples:
  - path: build.gradle
    before: plugins { id 'org.springframework.boot' version '2.7.18' }
    after: plugins { id 'org.springframework.boot' version '3.5.16' }
  - path: pom.xml
    before: |
      <project><parent>
        <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>1.5.22.RELEASE</version>
      </parent></project>
    after: |
      <project><parent>
        <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>3.5.16</version>
      </parent></project>
  - { path: build.gradle, unchanged: "dependencies { implementation 'org.mybatis:mybatis:3.4.0' }" }
---
id: spring-boot3-jackson-annotations
language: xml
message: Jackson's annotations no longer have patch releases, so they cannot share the version of its other parts.
safety: safe
since: "3.5"
phase: 3
files: ["**/pom.xml"]
rule:
  kind: CharData
  regex: '^\$\{'
  inside:
    kind: content
    inside: { regex: ^<version>, inside: { kind: content, has: { regex: '^<artifactId>jackson-annotations<' } } }
fix: "2.21"
examples:
  - path: pom.xml
    before: |
      <project>
        <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>2.7.18</version></parent>
        <dependency><artifactId>jackson-annotations</artifactId><version>${jackson}</version></dependency>
        <dependency><artifactId>jackson-core</artifactId><version>${jackson}</version></dependency>
      </project>
    after: |
      <project>
        <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>2.7.18</version></parent>
        <dependency><artifactId>jackson-annotations</artifactId><version>2.21</version></dependency>
        <dependency><artifactId>jackson-core</artifactId><version>${jackson}</version></dependency>
      </project>
---
id: spring-boot3-antlr
language: build
message: Hibernate 6 and Spring Data JPA parse queries with ANTLR 4.13, and fail with an earlier runtime.
corner: The project's own grammars are generated by the later release too.
when: { declares: "*:spring-boot-starter-data-jpa" }
phase: 3
build: [raise-stated: org.antlr:antlr4*:4.13.0, raise-plugin: org.antlr:antlr4-maven-plugin:4.13.0]
examples:
  - path: build.gradle
    before: dependencies { api 'org.springframework.boot:spring-boot-starter-data-jpa'; api 'org.antlr:antlr4-runtime:4.7.2' }
    after: dependencies { api 'org.springframework.boot:spring-boot-starter-data-jpa'; api 'org.antlr:antlr4-runtime:4.13.0' }
---
id: spring-boot3-missing-dependencies
language: build
message: The starters no longer bring what this code uses.
corner: "`vintage`: JUnit 4 tests that the build passed over now run."
phase: 4
provide:
  - for: [jakarta.validation, org.hibernate.validator]
    add: org.springframework.boot:spring-boot-starter-validation:<<to>>
    unless: ["org.hibernate.validator:hibernate-validator"]
  - for: [org.junit.Test, org.junit.runner, junit.framework.TestCase]
    add: org.junit.vintage:junit-vintage-engine:5.12.2
  - { for: [jakarta.xml.bind], add: "jakarta.xml.bind:jakarta.xml.bind-api:4.0.5" }
  - { for: [jakarta.xml.bind.JAXBContext, jakarta.xml.bind.JAXB], add: "org.glassfish.jaxb:jaxb-runtime:4.0.9" }
  - { for: [jakarta.mail], add: "org.springframework.boot:spring-boot-starter-mail:<<to>>", unless: ["com.sun.mail:*", "org.eclipse.angus:*", "jakarta.mail:*"] }
  - { for: [io.swagger.v3.oas.annotations], add: "io.swagger.core.v3:swagger-annotations-jakarta:2.2.47", unless: ["org.springdoc:*", "io.swagger.core.v3:*"] }
  - { for: [org.springframework.cache.caffeine], add: "com.github.ben-manes.caffeine:caffeine:3.2.4" }
  - { for: [jakarta.inject], add: "jakarta.inject:jakarta.inject-api:2.0.1" }
  - { for: [jakarta.activation], add: "jakarta.activation:jakarta.activation-api:2.1.4", unless: ["*-starter-mail"] }
  - { for: [jakarta.annotation], add: "jakarta.annotation:jakarta.annotation-api:2.1.1", unless: ["*:spring-*-starter*"] }
  - for: [org.springframework.http.client.HttpComponentsClientHttpRequestFactory]
    add: org.apache.httpcomponents.client5:httpclient5:5.5.2
  - { for: [io.swagger.annotations], add: "io.swagger:swagger-annotations:1.6.14" }
examples:
  - path: build.gradle
    files: { src/main/java/A.java: import jakarta.validation.Valid; }
    before: |
      dependencies {
          implementation 'org.springframework.boot:spring-boot-starter-web:3.5.16'
      }
    after: |
      dependencies {
          implementation 'org.springframework.boot:spring-boot-starter-web:3.5.16'
          implementation 'org.springframework.boot:spring-boot-starter-validation:3.5.16'
      }
---
id: spring-boot3-junit4-classes
language: build
message: The starter for tests no longer brings JUnit 4, whose classes these tests use.
safety: safe
phase: 5
provide:
  - { for: [org.junit.Assert, org.junit.Before, org.junit.Ignore, org.junit.Rule], add: "junit:junit:4.13.2", unless: ["org.junit.vintage:*"] }
examples:
  - path: build.gradle
    files: { src/test/java/A.java: import org.junit.Assert; }
    before: |
      dependencies {
          testImplementation 'org.springframework.boot:spring-boot-starter-test:3.5.16'
      }
    after: |
      dependencies {
          testImplementation 'org.springframework.boot:spring-boot-starter-test:3.5.16'
          testImplementation 'junit:junit:4.13.2'
      }
---
id: spring-boot3-companions
language: build
message: What this library held, or what Spring Boot used it for, is now in another artifact.
corner: Both are on the class path.
phase: 4
build:
  # JJWT before 0.10 uses javax.xml.bind without declaring it, and the starters now bring only jakarta's.
  - add-beside: { of: io.jsonwebtoken:jjwt, add: javax.xml.bind:jaxb-api:2.3.1 }
  - add-beside: { of: org.apache.httpcomponents:httpclient, add: org.apache.httpcomponents.client5:httpclient5:5.5.2 }
examples:
  - path: build.gradle
    before: |
      dependencies {
          implementation 'org.springframework.boot:spring-boot'
          implementation 'org.apache.httpcomponents:httpclient'
      }
    after: |
      dependencies {
          implementation 'org.springframework.boot:spring-boot'
          implementation 'org.apache.httpcomponents:httpclient'
          implementation 'org.apache.httpcomponents.client5:httpclient5:5.5.2'
      }
---
id: spring-boot3-flyway-mysql
language: build
message: Flyway's support for this database is now a module of its own.
safety: safe
phase: 4
when: { any: [declares: "com.mysql:mysql-connector-j", declares: "mysql:mysql-connector-java", declares: "org.mariadb.jdbc:*"] }
build: [{ add-beside: { of: org.flywaydb:flyway-core, add: org.flywaydb:flyway-mysql:11.7.2 } }]
examples:
  - path: build.gradle
    before: |
      dependencies {
          runtimeOnly 'org.springframework.boot:spring-boot', 'com.mysql:mysql-connector-j'
          implementation 'org.flywaydb:flyway-core'
      }
    after: |
      dependencies {
          runtimeOnly 'org.springframework.boot:spring-boot', 'com.mysql:mysql-connector-j'
          implementation 'org.flywaydb:flyway-core'
          implementation 'org.flywaydb:flyway-mysql:11.7.2'
      }
---
id: spring-boot3-flyway-postgresql
language: build
message: Flyway's support for this database is now a module of its own.
safety: safe
phase: 4
when: { any: [declares: "org.postgresql:postgresql"] }
build: [{ add-beside: { of: org.flywaydb:flyway-core, add: org.flywaydb:flyway-database-postgresql:11.7.2 } }]
examples:
  - path: build.gradle
    before: |
      dependencies {
          runtimeOnly 'org.springframework.boot:spring-boot', 'org.postgresql:postgresql'
          implementation 'org.flywaydb:flyway-core'
      }
    after: |
      dependencies {
          runtimeOnly 'org.springframework.boot:spring-boot', 'org.postgresql:postgresql'
          implementation 'org.flywaydb:flyway-core'
          implementation 'org.flywaydb:flyway-database-postgresql:11.7.2'
      }
---
id: spring-boot3-dropped-artifact
language: text
message: $NAME has no release for Spring Boot 3.
code: needs-upgrade
files: ["**/{pom.xml,*.gradle,*.gradle.kts,*.versions.toml}"]
rule:
  regex: '\b(?<NAME>spring-cloud-(?:starter-)?(?:netflix-)?(?:ribbon|hystrix|zuul|turbine|sleuth|oauth2)|spring-boot-starter-(?:jta-\w+|data-solr|social-\w+|mobile|remote-shell|cloud-connectors)|hibernate-ehcache|hibernate-types-5\d?|powermock-module-junit4)\b'
examples:
  - { path: gradle/libs.versions.toml, leftover: 'zuul = "org.springframework.cloud:spring-cloud-starter-netflix-zuul:2.2.0"' }
---
id: spring-boot3-compiler-properties
language: xml
message: Spring Boot's parent no longer defines this property.
safety: safe
files: ["**/pom.xml"]
rule:
  kind: CharData
  regex: '^\$\{maven\.compiler\.(source|target)\}$'
  inside:
    stopBy: end
    kind: document
    regex: spring-boot-starter-parent
    not: { regex: '<maven\.compiler\.(source|target)>' }
fix: ${java.version}
examples:
  - path: pom.xml
    before: |
      <project>
        <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId></parent>
        <name>${maven.compiler.source}</name>
      </project>
    after: |
      <project>
        <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId></parent>
        <name>${java.version}</name>
      </project>
---
id: spring-boot3-parameter-names
language: build
message: Spring 6.1 finds the names of parameters only if the compiler keeps them, which Boot's parent and Gradle plugin ask for.
safety: safe
since: "3.2"
when: { not: { declares: "*:spring-boot-starter-parent" } }
phase: 4
build:
  - configure-plugin: { plugin: org.apache.maven.plugins:maven-compiler-plugin, key: parameters, value: true }
  - raise-plugin: org.apache.maven.plugins:maven-compiler-plugin:3.8.1
examples:
  - path: pom.xml
    unchanged: |
      <project><parent>
        <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>2.7.18</version>
      </parent></project>
---
id: spring-boot3-java-level
language: build
message: Spring Boot 3 needs Java 17.
corner: Only the level is raised. The pack java17 mends what else that needs.
phase: 2
build: [{ raise-java-level: 17 }]
examples:
  - path: build.gradle
    before: |
      plugins { id 'java'; id 'org.springframework.boot' version '2.7.18' }
      sourceCompatibility = '11'
    after: |
      plugins { id 'java'; id 'org.springframework.boot' version '2.7.18' }
      sourceCompatibility = '17'
---
id: spring-boot3-test-plugins
language: build
message: An earlier Surefire brings a launcher that cannot start this JUnit, and then runs no test.
safety: safe
phase: 4
build:
  - raise-plugin: org.apache.maven.plugins:maven-surefire-plugin:3.5.6
  - raise-plugin: org.apache.maven.plugins:maven-failsafe-plugin:3.5.6
examples:
  - path: pom.xml
    before: |
      <project><build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>2.22.2</version></plugin></plugins></build>
        <dependencies><dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot</artifactId></dependency></dependencies>
      </project>
    after: |
      <project><build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.6</version></plugin></plugins></build>
        <dependencies><dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot</artifactId></dependency></dependencies>
      </project>
---
id: spring-boot3-test-launcher
language: build
message: The launcher that comes with Gradle cannot start this JUnit.
safety: safe
when: { all: [file-exists: "**/*.{gradle,gradle.kts}", declares: "*:spring-boot-starter-test", not: { file-exists: pom.xml }] }
phase: 4
build: [{ add-dependency: "org.junit.platform:junit-platform-launcher:1.12.2 test-runtime" }]
examples:
  - path: build.gradle
    before: |
      dependencies {
          testImplementation 'org.springframework.boot:spring-boot-starter-test'
      }
    after: |
      dependencies {
          testImplementation 'org.springframework.boot:spring-boot-starter-test'
          testRuntimeOnly 'org.junit.platform:junit-platform-launcher:1.12.2'
      }
