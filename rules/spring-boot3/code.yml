id: spring-boot3-names
message: Spring and its libraries have another name for this.
corner: Mockito's matchers of a type no longer match null, and its runner fails a test that has an unused stub.
operations:
  - move-package:
      org.thymeleaf.spring4: org.thymeleaf.spring6
      org.thymeleaf.spring5: org.thymeleaf.spring6
      org.thymeleaf.extras.springsecurity4: org.thymeleaf.extras.springsecurity6
      org.thymeleaf.extras.springsecurity5: org.thymeleaf.extras.springsecurity6
      org.springframework.cloud.netflix.feign: org.springframework.cloud.openfeign
      org.mockito.runners: org.mockito.junit
  - move-type:
      com.fasterxml.jackson.datatype.hibernate5.Hibernate5Module: com.fasterxml.jackson.datatype.hibernate6.Hibernate6Module
      com.mysql.jdbc.Driver: com.mysql.cj.jdbc.Driver
      org.h2.server.web.DbStarter: org.h2.server.web.JakartaDbStarter
      org.h2.server.web.WebServlet: org.h2.server.web.JakartaWebServlet
      org.hibernate.validator.constraints.Email: jakarta.validation.constraints.Email
      org.mockito.Matchers: org.mockito.ArgumentMatchers
      org.springdoc.core.GroupedOpenApi: org.springdoc.core.models.GroupedOpenApi
      org.springdoc.api.annotations.ParameterObject: org.springdoc.core.annotations.ParameterObject
      org.springframework.cache.guava.GuavaCacheManager: org.springframework.cache.caffeine.CaffeineCacheManager
      org.springframework.cloud.netflix.eureka.EnableEurekaClient: org.springframework.cloud.client.discovery.EnableDiscoveryClient
      org.springframework.data.querydsl.QueryDslPredicateExecutor: org.springframework.data.querydsl.QuerydslPredicateExecutor
  - rename-method: { of: org.mockito.Matchers anyObject, to: any }
  - rename-method: { of: org.mockito.Matchers anyVararg, to: any }
  - rename-method: { of: org.mockito.Mockito verifyZeroInteractions, to: verifyNoMoreInteractions }
  - rename-method: { of: org.mockito.invocation.InvocationOnMock getArgumentAt, to: getArgument }
  - inline:
      org.mockito.Matchers anyListOf(Class): $this.anyList()
      org.mockito.Matchers anySetOf(Class): $this.anySet()
      org.mockito.Matchers anyCollectionOf(Class): $this.anyCollection()
      org.mockito.Matchers anyMapOf(Class, Class): $this.anyMap()
      org.springframework.data.domain.PageRequest new(int, int): "{{org.springframework.data.domain.PageRequest}}.of($1, $2)"
      org.springframework.data.domain.PageRequest new(int, int, Sort): "{{org.springframework.data.domain.PageRequest}}.of($1, $2, $3)"
      org.springframework.util.Assert notNull(Object): $this.notNull($1, "must not be null")
      org.springframework.util.Assert isTrue(boolean): $this.isTrue($1, "must be true")
      org.springframework.util.Assert hasText(String): $this.hasText($1, "must have text")
      org.springframework.util.Assert state(boolean): $this.state($1, "must be true")
      org.springframework.util.Base64Utils encodeToString(byte[]): "{{java.util.Base64}}.getEncoder().encodeToString($1)"
      org.springframework.util.Base64Utils decodeFromString(String): "{{java.util.Base64}}.getDecoder().decode($1)"
      org.springframework.web.server.ResponseStatusException getRawStatusCode(): $this.getStatusCode().value()
      org.springframework.http.HttpRequest getMethodValue(): $this.getMethod().name()
examples:
  - before: import org.mockito.runners.MockitoJUnitRunner;
    after: import org.mockito.junit.MockitoJUnitRunner;
---
id: spring-boot3-repositories
message: Spring Data 2 renamed the methods of CrudRepository.
corner: An optional result is unwrapped to null, as it was given before. A mock must now be told of findById.
since: "2.0"
operations:
  - inline:
      org.springframework.data.repository.CrudRepository findOne(Serializable): $this.findById($1).orElse(null)
      org.springframework.data.repository.CrudRepository exists(Serializable): $this.existsById($1)
      org.springframework.data.repository.CrudRepository delete(Serializable): $this.deleteById($1)
      org.springframework.data.repository.CrudRepository save(Iterable): $this.saveAll($1)
      org.springframework.data.repository.CrudRepository delete(Iterable): $this.deleteAll($1)
      org.springframework.data.repository.CrudRepository findAll(Iterable): $this.findAllById($1)
examples:
  - files: { build.gradle: "plugins { id 'org.springframework.boot' version '2.7.18' }" }
    unchanged: class A { Object pet = pets.findOne(example); }
---
id: spring-boot3-constraints
message: Hibernate Validator's own constraints gave way to the standard ones.
corner: Their default messages are worded differently.
operations:
  - move-type:
      org.hibernate.validator.constraints.NotBlank: jakarta.validation.constraints.NotBlank
      org.hibernate.validator.constraints.NotEmpty: jakarta.validation.constraints.NotEmpty
examples:
  - before: import org.hibernate.validator.constraints.NotBlank;
    after: import jakarta.validation.constraints.NotBlank;
---
id: spring-boot3-sort
language: java
message: A Sort is made by a factory method.
safety: safe
rule: { pattern: new $TYPE($$$ARGUMENTS) }
constraints: { TYPE: { regex: '^Sort$' } }
where: { TYPE: { resolves: org.springframework.data.domain.Sort } }
fix: $TYPE.by($$$ARGUMENTS)
examples:
  - before: |
      import org.springframework.data.domain.Sort;
      class A { Sort sort = new Sort(Sort.Direction.ASC, "name"); }
    after: |
      import org.springframework.data.domain.Sort;
      class A { Sort sort = Sort.by(Sort.Direction.ASC, "name"); }
---
id: spring-boot3-adapters
language: java
message: The interface now has default methods, and its adapter is gone.
safety: safe
rule:
  kind: superclass
  pattern: $PARENT
  regex: '^extends\s+(WebMvcConfigurerAdapter|HandlerInterceptorAdapter|RepositoryRestConfigurerAdapter|ChannelInterceptorAdapter)$'
  inside: { kind: class_declaration, not: { has: { kind: super_interfaces } } }
transform:
  PLAIN: { replace: { source: $PARENT, replace: '^extends\s+(\w+)Adapter$', by: '$1' } }
  MVC: { replace: { source: $PLAIN, replace: '^WebMvc', by: 'web.servlet.config.annotation.WebMvc' } }
  HANDLER: { replace: { source: $MVC, replace: '^Handler', by: 'web.servlet.AsyncHandler' } }
  REST: { replace: { source: $HANDLER, replace: '^Repository', by: 'data.rest.webmvc.config.Repository' } }
  NAME: { replace: { source: $REST, replace: '^Channel', by: 'messaging.support.Channel' } }
fix: implements {{org.springframework.$NAME}}
phase: 1
examples:
  - before: |
      import org.springframework.web.servlet.config.annotation.WebMvcConfigurerAdapter;

      class A extends WebMvcConfigurerAdapter {}
    after: |
      import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

      class A implements WebMvcConfigurer {}
---
id: spring-boot3-adapter-calls
language: java
message: The adapter's method did nothing.
safety: safe
utils:
  in-adapter:
    inside:
      stopBy: end
      kind: class_declaration
      not: { has: { kind: super_interfaces } }
      has: { kind: superclass, regex: '^extends\s+(WebMvcConfigurer|HandlerInterceptor|RepositoryRestConfigurer)Adapter$' }
rule:
  pattern: super.$METHOD($$$);
  matches: in-adapter
constraints: { METHOD: { regex: '^(add|configure|extend|postHandle|preHandle|after)' } }
fix: ""
examples:
  - before: class A extends WebMvcConfigurerAdapter { void addFormatters(Object all) { super.addFormatters(all); use(all); } }
    after: class A extends WebMvcConfigurerAdapter { void addFormatters(Object all) { use(all); } }
---
id: spring-boot3-pre-handle
language: java
message: The adapter's method let every request pass.
safety: safe
rule:
  pattern: return super.preHandle($$$);
  inside: { stopBy: end, kind: class_declaration, has: { kind: superclass, regex: '^extends\s+HandlerInterceptorAdapter$' } }
fix: return true;
examples:
  - before: class A extends HandlerInterceptorAdapter { boolean preHandle(Object a) { return super.preHandle(a); } }
    after: class A extends HandlerInterceptorAdapter { boolean preHandle(Object a) { return true; } }
---
id: spring-boot3-paging-repository
language: java
message: PagingAndSortingRepository no longer extends CrudRepository.
safety: safe
since: "3.0"
rule:
  pattern: { context: "interface A extends PagingAndSortingRepository<$ENTITY, $ID> {}", selector: generic_type }
  inside: { kind: type_list, not: { regex: '(Crud|Jpa|Mongo)Repository' }, inside: { kind: extends_interfaces } }
fix: PagingAndSortingRepository<$ENTITY, $ID>, {{org.springframework.data.repository.CrudRepository}}<$ENTITY, $ID>
examples:
  - files: &on-boot2 { build.gradle: "plugins { id 'org.springframework.boot' version '2.7.18' }" }
    before: |
      import org.springframework.data.repository.PagingAndSortingRepository;

      interface Pets extends PagingAndSortingRepository<Pet, Long> {}
    after: |
      import org.springframework.data.repository.CrudRepository;
      import org.springframework.data.repository.PagingAndSortingRepository;

      interface Pets extends PagingAndSortingRepository<Pet, Long>, CrudRepository<Pet, Long> {}
---
id: spring-boot3-status-parameter
language: java
message: ResponseEntityExceptionHandler now passes an HttpStatusCode. With the old type this overrides nothing.
safety: safe
rule:
  kind: type_identifier
  regex: ^HttpStatus$
  inside:
    kind: formal_parameter
    inside:
      kind: formal_parameters
      regex: 'HttpHeaders[\s\S]*WebRequest'
      inside:
        kind: method_declaration
        has: { field: name, regex: '^handle(MethodArgumentNotValid|Http|Missing|ServletRequestBinding|ConversionNotSupported|TypeMismatch|NoHandlerFound|AsyncRequestTimeout|ExceptionInternal)' }
        inside: { stopBy: end, kind: class_declaration, has: { kind: superclass, regex: ResponseEntityExceptionHandler$ } }
fix: "{{org.springframework.http.HttpStatusCode}}"
examples:
  - before: |
      import org.springframework.http.HttpStatus;

      class A extends ResponseEntityExceptionHandler { void handleTypeMismatch(HttpHeaders a, HttpStatus b, WebRequest c) {} }
    after: |
      import org.springframework.http.HttpStatusCode;

      class A extends ResponseEntityExceptionHandler { void handleTypeMismatch(HttpHeaders a, HttpStatusCode b, WebRequest c) {} }
---
id: spring-boot3-status-value
language: java
message: A response's status is now an HttpStatusCode, which need not be one of HttpStatus.
safety: safe
rule:
  pattern: $RESPONSE.getStatusCode()
  any:
    - inside: { kind: method_invocation, field: object, has: { field: name, regex: '^(getReasonPhrase|series|name)$' } }
    - inside: { kind: variable_declarator, inside: { has: { field: type, regex: ^HttpStatus$ } } }
    - inside: { kind: parenthesized_expression, inside: { kind: switch_expression } }
where:
  RESPONSE:
    any:
      - type: org.springframework.http.ResponseEntity
      - type: org.springframework.http.client.ClientHttpResponse
      - type: org.springframework.web.client.HttpStatusCodeException
fix: "{{org.springframework.http.HttpStatus}}.valueOf($RESPONSE.getStatusCode().value())"
examples:
  - before: |
      import org.springframework.http.HttpStatus;
      import org.springframework.http.ResponseEntity;
      class A { void a(ResponseEntity<String> reply) { HttpStatus status = reply.getStatusCode(); reply.getStatusCode().value(); } }
    after: |
      import org.springframework.http.HttpStatus;
      import org.springframework.http.ResponseEntity;
      class A { void a(ResponseEntity<String> reply) { HttpStatus status = HttpStatus.valueOf(reply.getStatusCode().value()); reply.getStatusCode().value(); } }
---
id: spring-boot3-exception-status
language: java
message: A ResponseStatusException now has an HttpStatusCode, which need not be one of HttpStatus.
safety: safe
rule:
  pattern: $FAILURE.getStatus()
  inside: { stopBy: end, kind: program, has: { kind: import_declaration, regex: '\bResponseStatusException;' } }
constraints: { FAILURE: { kind: identifier } }
where: { FAILURE: { type: org.springframework.web.server.ResponseStatusException } }
fix: "{{org.springframework.http.HttpStatus}}.valueOf($FAILURE.getStatusCode().value())"
examples:
  - before: |
      import org.springframework.http.HttpStatus;
      import org.springframework.web.server.ResponseStatusException;
      class A { Object a(ResponseStatusException failure) { return failure.getStatus(); } }
    after: |
      import org.springframework.http.HttpStatus;
      import org.springframework.web.server.ResponseStatusException;
      class A { Object a(ResponseStatusException failure) { return HttpStatus.valueOf(failure.getStatusCode().value()); } }
---
id: spring-boot3-json-type
language: java
message: Since Spring Boot 2.2 the type of a JSON response names no charset.
corner: A client that needs `;charset=UTF-8` in the header no longer gets it.
since: "2.2"
rule:
  pattern: $CONTENT.contentType($TYPE)
  regex: '\bcontent\(\)\s*\.contentType\(((\w+\.)*APPLICATION_JSON_UTF8(_VALUE)?|"application/json; ?charset=(UTF|utf)-8")\)$'
fix: $CONTENT.contentTypeCompatibleWith($TYPE)
examples:
  - files: { build.gradle: "plugins { id 'org.springframework.boot' version '2.1.0' }" }
    before: class A { Object a = content().contentType(APPLICATION_JSON_UTF8), b = post("/").contentType(APPLICATION_JSON_UTF8); }
    after: class A { Object a = content().contentTypeCompatibleWith(APPLICATION_JSON_UTF8), b = post("/").contentType(APPLICATION_JSON_UTF8); }
---
id: spring-boot3-column-type
language: java
message: Hibernate 6 no longer knows types by their names.
safety: safe
rule:
  kind: annotation
  pattern: $TYPE
  regex: '^@(org\.hibernate\.annotations\.)?Type\(\s*type\s*=\s*"(org\.hibernate\.type\.)?(uuid-char|UUIDCharType|pg-uuid|PostgresUUIDType|uuid-binary|UUIDBinaryType|text|TextType)"\s*\)$'
transform:
  CHAR: { replace: { source: $TYPE, replace: '(?s).*(uuid-char|UUIDChar).*', by: VARCHAR } }
  UUID: { replace: { source: $CHAR, replace: '(?s).*(pg-|Postgres).*', by: UUID } }
  BINARY: { replace: { source: $UUID, replace: '(?s).*[bB]inary.*', by: BINARY } }
  CODE: { replace: { source: $BINARY, replace: '(?s).*[tT]ext.*', by: LONGVARCHAR } }
fix: "@{{org.hibernate.annotations.JdbcTypeCode}}({{org.hibernate.type.SqlTypes}}.$CODE)"
examples:
  - before: |
      import org.hibernate.annotations.Type;

      class A { @Type(type = "uuid-char") Object id; }
    after: |
      import org.hibernate.annotations.JdbcTypeCode;
      import org.hibernate.type.SqlTypes;

      class A { @JdbcTypeCode(SqlTypes.VARCHAR) Object id; }
---
id: spring-boot3-config-order
message: Another class now reads the configuration files, at the same place in the order.
safety: safe
phase: 1
operations:
  - inline:
      org.springframework.boot.context.config.ConfigFileApplicationListener DEFAULT_ORDER: "{{org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor}}.ORDER"
examples:
  - before: |
      import org.springframework.boot.context.config.ConfigFileApplicationListener;

      class A { int order = ConfigFileApplicationListener.DEFAULT_ORDER + 3; }
    after: |
      import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;

      class A { int order = ConfigDataEnvironmentPostProcessor.ORDER + 3; }
---
id: spring-boot3-counters
message: Micrometer has taken the place of Boot 1's counters.
corner: A counter's name no longer starts with `counter.`, and it cannot go down.
phase: 1
operations:
  - replace:
      "($COUNTERS: org.springframework.boot.actuate.metrics.CounterService).increment($NAME)": $COUNTERS.counter($NAME).increment()
  - move-type: { org.springframework.boot.actuate.metrics.CounterService: io.micrometer.core.instrument.MeterRegistry }
examples:
  - before: |
      package a;

      import org.springframework.boot.actuate.metrics.CounterService;

      class A { void sell(CounterService counters) { counters.increment("sales"); } }
    after: |
      package a;

      import io.micrometer.core.instrument.MeterRegistry;

      class A { void sell(MeterRegistry counters) { counters.counter("sales").increment(); } }
---
id: spring-boot3-void-bean
language: java
message: Spring 6.2 refuses a @Bean method that gives nothing.
corner: It now runs when its class is set up, which may be earlier.
rule:
  kind: marker_annotation
  regex: ^@Bean$
  inside:
    kind: modifiers
    not: { regex: '\bstatic\b|@Conditional|@Profile|@DependsOn' }
    inside: { kind: method_declaration, all: [has: { kind: void_type }, has: { field: parameters, regex: '^\(\s*\)$' }] }
fix: "@{{jakarta.annotation.PostConstruct}}"
examples:
  - before: |
      import org.springframework.context.annotation.Bean;
      class A { @Bean void start() {} }
    after: |
      import jakarta.annotation.PostConstruct;
      class A { @PostConstruct void start() {} }
---
id: spring-boot3-overloaded-beans
language: java
message: Spring 6 refuses two @Bean methods of one name, unless the class allows them.
corner: As before, only one of them makes a bean. That may be a mistake.
rule:
  pattern: "@Configuration"
  inside:
    kind: modifiers
    precedes:
      stopBy: end
      kind: class_body
      has:
        all: [&bean { has: { kind: modifiers, regex: '@Bean\b' } }, &named { has: { field: name, pattern: $NAME } }]
        precedes: { stopBy: end, kind: method_declaration, all: [*bean, *named] }
fix: "@Configuration(enforceUniqueMethods = false)"
examples:
  - before: "@Configuration class A { @Bean B z() {} @Bean B b() {} @Bean B c() {} @Bean B b(C c) {} }"
    after: "@Configuration(enforceUniqueMethods = false) class A { @Bean B z() {} @Bean B b() {} @Bean B c() {} @Bean B b(C c) {} }"
  - unchanged: "@Configuration class A { @Bean B b() {} @Bean B c() {} B b(C c) {} }"
---
id: spring-boot3-error-path
language: java
message: ErrorController no longer has this method; the path is `server.error.path`.
safety: safe
rule:
  kind: marker_annotation
  regex: ^@Override$
  inside: { kind: modifiers, inside: { kind: method_declaration, has: { field: name, regex: ^getErrorPath$ } } }
fix: ""
examples:
  - before: class A { @Override public String getErrorPath() { return "/error"; } }
    after: class A { public String getErrorPath() { return "/error"; } }
---
id: spring-boot3-constructor-binding
language: java
message: A class with one constructor is bound by it, and the annotation can no longer stand on a class.
corner: With several constructors, the annotation belongs on one of them.
rule:
  pattern: "@ConstructorBinding"
  inside: { kind: modifiers, inside: { any: [kind: class_declaration, kind: record_declaration] } }
where: { match: { resolves: org.springframework.boot.context.properties.ConstructorBinding } }
fix: ""
examples:
  - before: |
      import org.springframework.boot.context.properties.ConstructorBinding;
      @ConstructorBinding
      class A {}
    after: |
      class A {}
---
id: spring-boot3-security-configuration
language: java
message: Spring Security's annotations no longer make a class a configuration.
safety: safe
phase: 1
rule:
  any: [kind: marker_annotation, kind: annotation]
  pattern: $ENABLE
  regex: &enables '^@Enable(WebSecurity|WebFluxSecurity|GlobalMethodSecurity|MethodSecurity|ReactiveMethodSecurity|GlobalAuthentication)\b'
  not: { follows: { stopBy: end, regex: *enables } }
  inside:
    kind: modifiers
    not: { regex: 'Configuration\b|@SpringBootApplication' }
    inside: { kind: class_declaration }
fix: |-
  @{{org.springframework.context.annotation.Configuration}}
  $ENABLE
examples:
  - before: |
      import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;

      @EnableWebSecurity
      class A {}
    after: |
      import org.springframework.context.annotation.Configuration;
      import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;

      @Configuration
      @EnableWebSecurity
      class A {}
---
id: spring-boot3-dialect
language: text
message: Hibernate 6 has one dialect for each database, which finds the version itself.
corner: It may generate other column types.
files: ["**/*.{properties,yml,yaml,xml,java,kt}"]
rule:
  regex: 'org\.hibernate\.dialect\.(?<BASE>MySQL|MariaDB|PostgreSQL|Oracle|SQLServer)(?:\d+[a-z]?(?:InnoDB)?|InnoDB)Dialect(?<END>[^;\w]|$)'
fix: org.hibernate.dialect.${BASE}Dialect$END
examples:
  - path: application.properties
    before: spring.jpa.database-platform=org.hibernate.dialect.MySQL5InnoDBDialect
    after: spring.jpa.database-platform=org.hibernate.dialect.MySQLDialect
---
id: spring-boot3-springfox
language: build
message: Springfox has no release for Spring Boot 3; springdoc describes the same controllers.
corner: The description is OpenAPI 3, at /v3/api-docs, and the pages are at /swagger-ui/index.html.
phase: 2
build:
  - replace-dependency: { from: io.springfox:springfox-boot-starter, to: org.springdoc:springdoc-openapi-starter-webmvc-ui:2.8.17 }
  - replace-dependency: { from: io.springfox:springfox-swagger-ui, to: org.springdoc:springdoc-openapi-starter-webmvc-ui:2.8.17 }
  - replace-dependency: { from: io.springfox:springfox-swagger2, to: org.springdoc:springdoc-openapi-starter-webmvc-api:2.8.17 }
  - replace-dependency: { from: com.github.xiaoymin:knife4j-spring-boot-starter, to: org.springdoc:springdoc-openapi-starter-webmvc-ui:2.8.17 }
  - remove-dependency: com.github.xiaoymin:swagger-bootstrap-ui
  - remove-dependency: io.springfox:springfox-bean-validators
  - remove-dependency: io.springfox:springfox-data-rest
examples:
  - path: build.gradle
    before: dependencies { api 'org.springframework.boot:spring-boot'; api 'io.springfox:springfox-boot-starter:3.0.0' }
    after: dependencies { api 'org.springframework.boot:spring-boot'; api 'org.springdoc:springdoc-openapi-starter-webmvc-ui:2.8.17' }
---
id: spring-boot3-springfox-switch
language: java
message: Springdoc needs no annotation to start.
safety: safe
rule: { kind: marker_annotation, regex: '^@Enable(Swagger2\w*|OpenApi|Knife4j|SwaggerBootstrapUI)$' }
where: { match: { resolves: [springfox.**, com.github.xiaoymin.**] } }
fix: ""
examples:
  - before: |
      import springfox.documentation.swagger2.annotations.EnableSwagger2;
      @EnableSwagger2
      class A {}
    after: |
      class A {}
---
id: spring-boot3-only-groups
message: Springdoc would also describe the handlers that no Docket selected. This keeps them hidden.
safety: safe
when: { code-holds: 'new Docket\([\s\S]*(basePackage|with\w+Annotation|regex|ant)\(' }
files: ["**/src/main/resources/application.{properties,yml,yaml}"]
operations: [{ add-key: { springdoc.enable-default-api-docs: "false" } }]
examples:
  - path: src/main/resources/application.properties
    files: { src/main/java/A.java: 'class A { Object api = new Docket(kind).select().paths(ant("/a")); }' }
    before: a=1
    after: |-
      springdoc.enable-default-api-docs=false
      a=1
---
id: spring-boot3-springfox-rest
language: text
message: "Springdoc was not given these settings of Springfox's: $NAMES. They only shape the description."
code: api-description
files: ["**/*.java"]
rule: { regex: '// Not carried over from Springfox: (?<NAMES>.+)' }
examples:
  - { path: A.java, leftover: "// Not carried over from Springfox: host" }
---
id: spring-boot3-springfox-paths
language: text
message: "Springdoc does not serve $PATH. What this allows or links to is now at /v3/api-docs and /swagger-ui."
code: api-description
when: { code-holds: 'import (springfox|org\.springdoc|com\.github\.xiaoymin)\.|import io\.swagger\.' }
files: ["**/*.{java,kt}"]
rule: { regex: '"(?<PATH>/v2/api-docs|/?doc\.html)[/*"]' }
examples:
  - path: A.java
    leftover: 'import io.swagger.v3.oas.annotations.Operation; class A { String[] open = { "/v2/api-docs/**" }; }'
  - { path: A.java, unchanged: 'class A { String page = "/doc.html"; }' }
---
id: spring-boot3-gone
message: This needs other code with Spring Boot 3.
operations:
  - removed:
      springfox.documentation: Springfox has no release for Spring Boot 3. A Docket becomes springdoc's GroupedOpenApi, and its ApiInfo an OpenAPI bean.
      org.hibernate.Criteria: Hibernate 6 has only Jakarta Persistence's criteria.
      org.hibernate.criterion: Hibernate 6 has only Jakarta Persistence's criteria.
      org.hibernate.annotations.TypeDef: Name the type's class in @Type, or use @JdbcTypeCode.
      org.hibernate.annotations.TypeDefs: Name the type's class in @Type, or use @JdbcTypeCode.
      org.mockito.internal.util.reflection.Whitebox: Use Spring's ReflectionTestUtils.
examples:
  - leftover: import org.hibernate.criterion.Restrictions;
