id: spring-boot4-names
message: Spring and its libraries have another name for this.
corner: A mock or spy of the new annotations belongs to its test class, and not to a configuration.
operations:
  - move-type:
      org.springframework.boot.test.mock.mockito.MockBean: org.springframework.test.context.bean.override.mockito.MockitoBean
      org.springframework.boot.test.mock.mockito.SpyBean: org.springframework.test.context.bean.override.mockito.MockitoSpyBean
      org.springframework.boot.autoconfigure.data.redis.RedisProperties: org.springframework.boot.data.redis.autoconfigure.DataRedisProperties
      org.springframework.boot.autoconfigure.data.redis.RedisAutoConfiguration: org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration
      org.springframework.boot.web.servlet.error.ErrorAttributes: org.springframework.boot.webmvc.error.ErrorAttributes
      org.springframework.boot.web.servlet.error.DefaultErrorAttributes: org.springframework.boot.webmvc.error.DefaultErrorAttributes
      org.springframework.boot.web.reactive.error.ErrorAttributes: org.springframework.boot.webflux.error.ErrorAttributes
      org.springframework.boot.web.reactive.error.DefaultErrorAttributes: org.springframework.boot.webflux.error.DefaultErrorAttributes
      org.hibernate.validator.internal.constraintvalidators.hv.EmailValidator: org.hibernate.validator.internal.constraintvalidators.bv.EmailValidator
      org.hibernate.annotations.Where: org.hibernate.annotations.SQLRestriction
  - rename-attribute: { of: org.springframework.boot.test.mock.mockito.MockBean value, to: types }
  - rename-attribute: { of: org.springframework.boot.test.mock.mockito.MockBean classes, to: types }
  - rename-attribute: { of: org.springframework.boot.test.mock.mockito.MockBean answer, to: answers }
  - rename-attribute: { of: org.springframework.boot.test.mock.mockito.SpyBean value, to: types }
  - rename-attribute: { of: org.hibernate.annotations.Where clause, to: value }
  - rename-method: { of: org.springframework.web.util.UriComponentsBuilder fromHttpUrl, to: fromUriString }
  - rename-method: { of: org.springframework.boot.web.client.RestTemplateBuilder setConnectTimeout, to: connectTimeout }
  - rename-method: { of: org.springframework.boot.web.client.RestTemplateBuilder setReadTimeout, to: readTimeout }
  - rename-field: { of: org.springframework.http.MediaType APPLICATION_JSON_UTF8, to: APPLICATION_JSON }
  - rename-field: { of: org.springframework.http.MediaType APPLICATION_JSON_UTF8_VALUE, to: APPLICATION_JSON_VALUE }
  - inline:
      org.springframework.http.ResponseEntity getStatusCodeValue(): $this.getStatusCode().value()
      org.springframework.web.client.RestClientResponseException getRawStatusCode(): $this.getStatusCode().value()
      org.springframework.http.client.ClientHttpResponse getRawStatusCode(): $this.getStatusCode().value()
examples:
  - before: |
      import a.Clock;
      import org.springframework.boot.test.mock.mockito.MockBean;

      class A { @MockBean Clock clock; }
    after: |
      import a.Clock;
      import org.springframework.test.context.bean.override.mockito.MockitoBean;

      class A { @MockitoBean Clock clock; }
---
id: spring-boot4-header-map
language: java
message: HttpHeaders is no longer a map.
safety: safe
rule: { pattern: $HEADERS.$METHOD($$$ARGUMENTS) }
constraints: { METHOD: { regex: ^(containsKey|keySet|entrySet)$ }, HEADERS: { regex: '[hH]eaders(\(\))?$' } }
where: { HEADERS: { type: org.springframework.http.HttpHeaders } }
transform:
  HOLDS: { replace: { source: $METHOD, replace: containsKey, by: containsHeader } }
  NAMES: { replace: { source: $HOLDS, replace: keySet, by: headerNames } }
  NEW: { replace: { source: $NAMES, replace: entrySet, by: headerSet } }
fix: $HEADERS.$NEW($$$ARGUMENTS)
examples:
  - before: "class A { boolean a(org.springframework.http.HttpHeaders headers) { return headers.containsKey(\"a\"); } }"
    after: "class A { boolean a(org.springframework.http.HttpHeaders headers) { return headers.containsHeader(\"a\"); } }"
---
id: spring-boot4-null-headers
language: java
message: Spring 7 has two constructors that take headers here, and `null` fits both.
safety: safe
rule: { pattern: "new $ENTITY(null, $STATUS)", regex: '^new\s+ResponseEntity\b' }
fix: new $ENTITY($STATUS)
examples:
  - before: class A { Object a = new ResponseEntity<>(null, OK), c = new HttpEntity<>(null, headers); }
    after: class A { Object a = new ResponseEntity<>(OK), c = new HttpEntity<>(null, headers); }
---
id: spring-boot4-null-headers-beside-body
language: java
message: Spring 7 has two constructors that take headers here, and `null` fits both.
safety: safe
rule:
  kind: null_literal
  nthChild: 2
  inside: { kind: argument_list, inside: { kind: object_creation_expression, regex: '^new\s+(Response|Http)Entity\b' } }
fix: "{{org.springframework.http.HttpHeaders}}.EMPTY"
examples:
  - before: |
      import org.springframework.http.HttpHeaders;
      class A { Object a = new ResponseEntity<>(body, null, OK), b = new HttpEntity<>(form, null); }
    after: |
      import org.springframework.http.HttpHeaders;
      class A { Object a = new ResponseEntity<>(body, HttpHeaders.EMPTY, OK), b = new HttpEntity<>(form, HttpHeaders.EMPTY); }
---
id: spring-boot4-null-specification
language: java
message: Spring Data 4 has a name for the specification that matches all, and refuses null.
safety: safe
rule: { pattern: Specification.where(null) }
fix: Specification.unrestricted()
examples:
  - { before: "class A { Object all = Specification.where(null); }", after: "class A { Object all = Specification.unrestricted(); }" }
---
id: spring-boot4-provider-users
language: java
message: A DaoAuthenticationProvider now gets its users when it is made.
safety: safe
group: { name: provider-users, per: file }
rule:
  pattern: new DaoAuthenticationProvider()
  inside:
    kind: variable_declarator
    has: { field: name, pattern: $PROVIDER }
    inside:
      precedes:
        stopBy: { not: { regex: '^(\w+\.set\w+\(|//|/\*)' } }
        pattern: $PROVIDER.setUserDetailsService($USERS);
fix: new DaoAuthenticationProvider($USERS)
examples:
  - before: class A { void a() { var all = new DaoAuthenticationProvider(); all.setPasswordEncoder(b()); all.setUserDetailsService(users); } }
    after: class A { void a() { var all = new DaoAuthenticationProvider(users); all.setPasswordEncoder(b()); } }
---
id: spring-boot4-provider-setter
language: java
message: A DaoAuthenticationProvider now gets its users when it is made.
safety: safe
group: { name: provider-users, per: file }
rule:
  pattern: $PROVIDER.setUserDetailsService($_);
  follows:
    stopBy: { not: { regex: '^(\w+\.set\w+\(|//|/\*)' } }
    has: { kind: variable_declarator, all: [has: { field: name, pattern: $PROVIDER }, has: { pattern: new DaoAuthenticationProvider() }] }
fix: ""
examples:
  - before: class A { void a() { var all = new DaoAuthenticationProvider(); all.setUserDetailsService(users); other.setUserDetailsService(users); } }
    after: class A { void a() { var all = new DaoAuthenticationProvider(users); other.setUserDetailsService(users); } }
---
id: spring-boot4-mock-in-configuration
language: java
message: This annotation is not read in a configuration. Move the field to the test class, or make the mock a @Bean.
code: changed-default
rule:
  any: [kind: marker_annotation, kind: annotation]
  regex: ^@Mockito(Spy)?Bean\b
  inside:
    stopBy: { kind: class_declaration }
    kind: class_declaration
    has: { kind: modifiers, regex: '@((Test)?Configuration|Component)\b' }
examples:
  - leftover: "@TestConfiguration class A { @MockitoBean Clock clock; }"
---
id: spring-boot4-test-rest-template
language: java
message: A test gets its TestRestTemplate only if it asks for it.
safety: safe
rule:
  kind: annotation
  pattern: $TEST
  regex: '^@SpringBootTest\b[\s\S]*_PORT'
  inside: { kind: modifiers, not: { regex: AutoConfigureTestRestTemplate } }
when: { code-holds: '@(Autowired|Inject|Resource)\s+(\w+\s+)*TestRestTemplate' }
fix: |-
  $TEST
  @{{org.springframework.boot.resttestclient.autoconfigure.AutoConfigureTestRestTemplate}}
examples:
  - before: |
      import a.B;

      @SpringBootTest(webEnvironment = RANDOM_PORT)
      class A { @Autowired TestRestTemplate client; }
    after: |
      import a.B;
      import org.springframework.boot.resttestclient.autoconfigure.AutoConfigureTestRestTemplate;

      @SpringBootTest(webEnvironment = RANDOM_PORT)
      @AutoConfigureTestRestTemplate
      class A { @Autowired TestRestTemplate client; }
---
id: spring-boot4-plain-mocks
language: java
message: Spring Boot no longer fills such a field. Add MockitoExtension, or call MockitoAnnotations.openMocks.
code: changed-default
rule:
  kind: marker_annotation
  regex: ^@(Mock|Captor|InjectMocks)$
  inside:
    stopBy: end
    kind: class_declaration
    regex: '@(SpringBootTest|WebMvcTest|DataJpaTest)|SpringRunner|SpringExtension'
    not: { regex: 'MockitoExtension|MockitoJUnit|openMocks|initMocks' }
examples:
  - leftover: "@SpringBootTest class A { @Mock Clock clock; }"
---
id: spring-boot4-configurer-throws
language: java
message: In Spring Security 7 a configurer's methods throw no checked exception.
safety: safe
rule:
  kind: throws
  regex: '^throws\s+Exception$'
  inside:
    kind: method_declaration
    has: { field: name, regex: ^(init|configure)$ }
    inside: { inside: { kind: class_declaration, has: { kind: superclass, regex: '(SecurityConfigurerAdapter|AbstractHttpConfigurer)<' } } }
fix: ""
examples:
  - before: class A extends AbstractHttpConfigurer<A, B> { public void configure(B http) throws Exception {} }
    after: class A extends AbstractHttpConfigurer<A, B> { public void configure(B http) {} }
---
id: spring-boot4-path-extensions
language: java
message: Spring 7 never takes a response's type from a path's extension, and has no setting for it.
safety: safe
rule:
  pattern: $NEGOTIATION.favorPathExtension(false)
  inside: { kind: method_invocation }
fix: $NEGOTIATION
examples:
  - before: class A { void a() { types.favorPathExtension(false).favorParameter(true); } }
    after: class A { void a() { types.favorParameter(true); } }
---
id: spring-boot4-doubled-wildcard
language: text
message: A path pattern may end in only one `**`, which matches the same paths.
safety: safe
phase: 1
files: ["**/*.java"]
rule: { regex: '(?P<START>(?:antMatcher|AntPathRequestMatcher)\((?:HttpMethod\.\w+, *)?"[^"]*?/\*\*)(?:/\*\*)+"' }
fix: $START"
examples:
  - { path: A.java, before: 'class A { Object a = antMatcher("/a/**/**"); }', after: 'class A { Object a = antMatcher("/a/**"); }' }
---
id: spring-boot4-security-matchers
language: java
message: Spring Security 7 matches paths by Spring's path patterns.
corner: A pattern from a variable is refused at the start if it has `**` in its middle, or no first slash.
phase: 2
rule:
  any:
    - pattern: antMatcher($$$ARGUMENTS)
    - pattern: AntPathRequestMatcher.antMatcher($$$ARGUMENTS)
    - all: [pattern: new AntPathRequestMatcher($$$ARGUMENTS), not: { regex: "," }]
  not: { regex: '[^"]/\*\*[^"]|"/\*\*/[^"]*\*\*|[^/"]\*\*|[(\s]"[^/]|\(HttpMethod\.\w+\)' }
  inside: { stopBy: end, kind: program, has: { kind: import_declaration, regex: AntPathRequestMatcher } }
where: { match: { resolves: "org.springframework.security.web.util.matcher.AntPathRequestMatcher.*" } }
fix: "{{org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher.pathPattern}}($$$ARGUMENTS)"
examples:
  - before: |
      import static org.springframework.security.web.util.matcher.AntPathRequestMatcher.antMatcher;

      class A { Object open = antMatcher("/a/**"); }
    after: |
      import static org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher.pathPattern;

      class A { Object open = pathPattern("/a/**"); }
---
id: spring-boot4-security-matcher-with-method
language: java
message: Spring Security 7 matches paths by Spring's path patterns.
safety: safe
phase: 2
rule: { pattern: "new $MATCHER($PATH, $METHOD)" }
constraints:
  MATCHER: { regex: ^AntPathRequestMatcher$ }
  PATH: { regex: '^"/[^*"]*(/\*\*)?"$' }
  METHOD: { regex: '^"[A-Z]+"$' }
transform: { NAME: { substring: { source: $METHOD, startChar: 1, endChar: -1 } } }
fix: "{{org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher.pathPattern}}({{org.springframework.http.HttpMethod}}.$NAME, $PATH)"
examples:
  - unchanged: class A { Object open = new AntPathRequestMatcher("/a/**/b", "GET"); }
---
id: spring-boot4-trailing-slash
language: text
message: Spring 7 has no setting for this, so a filter trims the slash before Spring Security sees the path.
corner: A page's relative links are still resolved from the address with the slash.
when: { not: { code-holds: <<slash-mapping>> } }
files: ["**/*Paths.java"]
rule:
  regex: '(?s)import org\.springframework\.context\.annotation\.Configuration;\s*import [\w.]+PathMatchConfigurer;(?<MIDDLE>.*WebMvcConfigurer \{\s*)@Override\s*@SuppressWarnings\("deprecation"\)\s*public void configurePathMatch\(PathMatchConfigurer paths\) \{\s*paths\.setUseTrailingSlashMatch\(true\);'
fix: |-
  import org.springframework.boot.web.servlet.FilterRegistrationBean;
  import org.springframework.context.annotation.Bean;
  import org.springframework.context.annotation.Configuration;
  import org.springframework.core.Ordered;
  import org.springframework.web.filter.UrlHandlerFilter;$MIDDLE@Bean
  	FilterRegistrationBean<UrlHandlerFilter> trailingSlashFilter() {
  		UrlHandlerFilter filter = UrlHandlerFilter.trailingSlashHandler("/**").wrapRequest().build();
  		FilterRegistrationBean<UrlHandlerFilter> registration = new FilterRegistrationBean<>(filter);
  		registration.setOrder(Ordered.HIGHEST_PRECEDENCE + 2);
  		return registration;
examples:
  - { path: ShopPaths.java, unchanged: "class ShopPaths {}" }
---
id: spring-boot4-trailing-slash-setting
message: Spring 7 has no setting for this, and a filter would hide the mappings that end in a slash.
corner: A path with a last slash is now answered only by a mapping that has one.
phase: 1
operations:
  - delete-file: { files: "**/*Paths.java", holding: 'Answers a path that ends in a slash[^{]*\{[^{]*\{\s*paths\.setUseTrailingSlashMatch\(true\);\s*\}\s*\}' }
examples:
  - { path: ShopPaths.java, unchanged: "class ShopPaths {}" }
---
id: spring-boot4-trailing-slash-lost
language: text
message: Spring 7 no longer answers /pets/ with the handler of /pets, and some mappings here end in a slash. Add the paths that clients use, or a UrlHandlerFilter for them.
code: changed-default
when: { all: [code-holds: 'setUseTrailingSlashMatch\(true', code-holds: <<slash-mapping>>] }
files: ["**/*.java"]
rule: { regex: '^@SpringBootApplication\b' }
examples:
  - path: A.java
    leftover: |
      @SpringBootApplication
      class A { @GetMapping("/a/") void a() { paths.setUseTrailingSlashMatch(true); } }
---
id: spring-boot4-gone
message: This needs other code with Spring Boot 4.
when: { code-holds: 'org\.hibernate\.' }
operations:
  - removed:
      org.hibernate.Session saveOrUpdate: Hibernate 7 has only persist and merge.
      org.hibernate.annotations.LazyCollection: Use the association's `fetch`.
examples:
  - leftover: import org.hibernate.annotations.LazyCollection;
---
id: spring-boot4-kotlin
language: text
message: Only full names and imports are moved in this language. Check this file's use of Spring by hand.
code: other-language
since: "4.0"
files: ["**/*.{kt,groovy,scala}"]
rule: { regex: '\A(?s:.*?)^import org\.springframework\.' }
examples:
  - path: A.kt
    files: { build.gradle: "plugins { id 'org.springframework.boot' version '3.5.16' }" }
    leftover: import org.springframework.stereotype.Service
