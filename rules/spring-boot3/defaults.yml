id: spring-boot3-trailing-slash
message: Spring 6 no longer answers /pets/ with the handler of /pets. This keeps it so.
corner: Delete the class if no client relies on that.
since: "3.0"
when:
  all:
    - any: [declares: "*:spring-boot-starter-web", declares: "*:spring-webmvc", declares: "*:spring-boot-starter-data-rest"]
    - any: [code-holds: "Mapping\\(", code-holds: "@RepositoryRestResource"]
    - not: { code-holds: setUseTrailingSlashMatch }
    - not: { all: [code-holds: '\.antMatchers\(', not: { code-holds: <<slash-mapping>> }] }
operations:
  - create-file:
      beside: "**/src/main/java/**/*.java"
      holding: '^package\s+(?<PACKAGE>[\w.]+);[\s\S]*?^@SpringBootApplication\b[\s\S]*?\bclass\s+(?<CLASS>\w+)'
      path: ${CLASS}Paths.java
      text: |
        package $PACKAGE;

        import org.springframework.context.annotation.Configuration;
        import org.springframework.web.servlet.config.annotation.PathMatchConfigurer;
        import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

        /** Answers a path that ends in a slash as the same path without it. */
        @Configuration(proxyBeanMethods = false)
        class ${CLASS}Paths implements WebMvcConfigurer {

        	@Override
        	@SuppressWarnings("deprecation")
        	public void configurePathMatch(PathMatchConfigurer paths) {
        		paths.setUseTrailingSlashMatch(true);
        	}

        }
examples:
  - path: src/main/java/a/Shop.java
    files: { build.gradle: "dependencies { api 'org.springframework.boot:spring-boot-starter-web:3.0.0' }" }
    unchanged: |
      package a;
      @SpringBootApplication
      class Shop { @GetMapping("/a") void a() {} }
---
id: spring-boot3-secured-trailing-slash
message: Spring 6 no longer answers /pets/ with the handler of /pets. A filter keeps it so, before Spring Security, so that a slash gets past no rule for /pets.
corner: Delete the class if no client relies on that.
since: "3.0"
when:
  all:
    - any: [declares: "*:spring-boot-starter-web", declares: "*:spring-webmvc", declares: "*:spring-boot-starter-data-rest"]
    - any: [code-holds: "Mapping\\(", code-holds: "@RepositoryRestResource"]
    - not: { code-holds: setUseTrailingSlashMatch }
    - { all: [code-holds: '\.antMatchers\(', not: { code-holds: <<slash-mapping>> }] }
operations:
  - create-file:
      beside: "**/src/main/java/**/*.java"
      holding: '^package\s+(?<PACKAGE>[\w.]+);[\s\S]*?^@SpringBootApplication\b[\s\S]*?\bclass\s+(?<CLASS>\w+)'
      path: ${CLASS}Paths.java
      text: |
        package $PACKAGE;

        import org.springframework.boot.web.servlet.FilterRegistrationBean;
        import org.springframework.context.annotation.Bean;
        import org.springframework.context.annotation.Configuration;
        import org.springframework.core.Ordered;
        import org.springframework.web.filter.UrlHandlerFilter;

        /** Answers a path that ends in a slash as the same path without it, and under the same security rules. */
        @Configuration(proxyBeanMethods = false)
        class ${CLASS}Paths {

        	@Bean
        	FilterRegistrationBean<UrlHandlerFilter> trailingSlashFilter() {
        		UrlHandlerFilter filter = UrlHandlerFilter.trailingSlashHandler("/**").wrapRequest().build();
        		FilterRegistrationBean<UrlHandlerFilter> registration = new FilterRegistrationBean<>(filter);
        		registration.setOrder(Ordered.HIGHEST_PRECEDENCE + 2);
        		return registration;
        	}

        }
examples:
  - path: src/main/java/a/Shop.java
    files: { build.gradle: "dependencies { api 'org.springframework.boot:spring-boot-starter-web:3.0.0' }" }
    unchanged: |
      package a;
      @SpringBootApplication
      class Shop { @GetMapping("/a") void a() {} }
---
id: spring-boot3-shared-sequence
message: Hibernate 6 would take ids from a sequence for each entity, which an existing database lacks. This keeps `hibernate_sequence`.
safety: safe
since: "3.0"
when:
  all:
    - code-holds: '@GeneratedValue\s*([^(\s]|\(\s*(strategy\s*=\s*[\w.]*(AUTO|SEQUENCE|TABLE)\s*)?\))'
    - not: { depends-on: "org.springframework.boot:* <2" }
files: ["**/src/*/resources/application.{properties,yml,yaml}"]
phase: 1
operations: [{ add-key: { spring.jpa.properties.hibernate.id.db_structure_naming_strategy: legacy } }]
examples:
  - path: src/main/resources/application.properties
    files:
      build.gradle: dependencies { api 'org.springframework.boot:spring-boot-starter-data-jpa:2.7.18' }
      src/main/java/A.java: class A { @GeneratedValue Long id; }
    before: a=1
    after: |-
      spring.jpa.properties.hibernate.id.db_structure_naming_strategy=legacy
      a=1
---
id: spring-boot3-generated-id
language: java
message: Hibernate 6 takes this id from a sequence of the entity's own, in steps of 50, which an existing database lacks. Name the generator, or set hibernate.id.db_structure_naming_strategy=legacy.
code: changed-default
since: "3.0"
when:
  any:
    - not: { file-exists: "**/src/main/resources/application.{properties,yml,yaml}" }
    - depends-on: "org.springframework.boot:* <2"
rule:
  any: [kind: marker_annotation, kind: annotation]
  regex: '^@GeneratedValue\b'
  not: { regex: 'IDENTITY|UUID|generator' }
examples:
  - files: { build.gradle: "plugins { id 'org.springframework.boot' version '2.7.18' }" }
    leftover: class A { @GeneratedValue Long id; }
---
id: spring-boot3-context-not-saved
language: java
message: Spring Security 6 no longer saves this in the session by itself. If the user must stay signed in, call SecurityContextRepository.saveContext.
code: changed-default
since: "3.0"
when: { not: { code-holds: STATELESS } }
ignores: ["**/src/test/**"]
rule:
  any:
    - pattern: SecurityContextHolder.getContext().setAuthentication($_)
    - pattern: SecurityContextHolder.setContext($_)
examples:
  - files: { build.gradle: "plugins { id 'org.springframework.boot' version '2.7.18' }" }
    leftover: class A { void enter() { SecurityContextHolder.setContext(user); } }
---
id: spring-boot3-csrf-cookie
language: java
message: Spring Security 6 sets the cookie only when the token is read, and expects a masked token back. For a script that echoes the cookie, set a CsrfTokenRequestAttributeHandler with a null attribute name.
code: changed-default
since: "3.0"
rule:
  any: [pattern: CookieCsrfTokenRepository.withHttpOnlyFalse(), pattern: new CookieCsrfTokenRepository()]
examples:
  - files: { build.gradle: "plugins { id 'org.springframework.boot' version '2.7.18' }" }
    leftover: class A { Object tokens = CookieCsrfTokenRepository.withHttpOnlyFalse(); }
---
id: spring-boot3-mapping-without-controller
language: java
message: Spring 6 maps requests only to a class that is a @Controller.
code: changed-default
rule:
  kind: annotation
  regex: ^@RequestMapping\b
  inside: { kind: modifiers, regex: '@(Component|Service)\b', not: { regex: Controller }, inside: { kind: class_declaration } }
examples:
  - leftover: '@Component @RequestMapping("/a") class A {}'
---
id: spring-boot3-http-client
language: java
message: This now takes a client of HttpClient 5, from org.apache.hc.client5.
code: needs-upgrade
rule:
  kind: import_declaration
  regex: HttpComponentsClientHttpRequestFactory
  inside: { kind: program, has: { kind: import_declaration, regex: 'org\.apache\.http\.' } }
examples:
  - leftover: import org.apache.http.client.HttpClient; import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
---
id: spring-boot3-template-objects
language: text
message: "Thymeleaf 3.1 no longer has #$NAME. Put what the page needs into the model."
code: removed
files: ["**/templates/**/*.html"]
rule: { regex: '#(?<NAME>request|response|session|servletContext|httpServletRequest|httpSession)\.' }
examples:
  - { path: templates/a.html, leftover: '<p th:text="${#request.requestURI}"/>' }
---
id: spring-boot3-bootstrap-file
language: text
message: Spring Cloud no longer reads this file by itself. Add spring-cloud-starter-bootstrap, or use spring.config.import.
code: changed-default
since: "2.4"
when: { not: { declares: "*:spring-cloud-starter-bootstrap" } }
files: ["**/src/main/resources/bootstrap.{yml,yaml,properties}"]
rule: { regex: '\A.' }
examples:
  - path: src/main/resources/bootstrap.yml
    files: { build.gradle: "plugins { id 'org.springframework.boot' version '2.3.0' }" }
    leftover: "a: 1"
---
id: spring-boot3-sql-after-schema
message: Since Spring Boot 2.5 data.sql runs before Hibernate creates the tables. This keeps the old order.
corner: A schema.sql now also runs after Hibernate.
since: "2.5"
when:
  all:
    - declares: "*:spring-boot-starter-data-jpa"
    - file-exists: "**/resources/data*.sql"
    - not: { any: [file-exists: "**/resources/schema*.sql", declares: "org.flywaydb:*", declares: "org.liquibase:*"] }
files: ["**/src/*/resources/application.{properties,yml,yaml}"]
phase: 1
operations: [{ add-key: { spring.jpa.defer-datasource-initialization: "true" } }]
examples:
  - path: src/main/resources/application.properties
    files:
      build.gradle: dependencies { api 'org.springframework.boot:spring-boot-starter-data-jpa:2.3.0' }
      src/main/resources/data.sql: select 1;
    before: a=1
    after: |-
      spring.jpa.defer-datasource-initialization=true
      a=1
---
id: spring-boot3-kotlin
language: text
message: Only full names and imports are moved in this language. Check this file's use of Spring by hand.
code: other-language
since: "3.0"
files: ["**/*.{kt,groovy,scala}"]
rule: { regex: '\A(?s:.*?)^import org\.springframework\.' }
examples:
  - path: A.kt
    files: { build.gradle: "plugins { id 'org.springframework.boot' version '2.7.18' }" }
    leftover: import org.springframework.stereotype.Service
