id: spring-boot3-pagination
language: java
message: The MyBatis-Plus for Spring Boot 3 has one interceptor, of which paging is a part.
corner: It always simplifies the joins of a count.
rule:
  kind: method_declaration
  regex: '^@Bean\s+public\s+PaginationInterceptor\s+\w+\(\)'
  all: [has: { field: name, pattern: $NAME }]
  has:
    field: body
    regex: '^\{(\s*(//.*|PaginationInterceptor \w+ = new PaginationInterceptor\(\);|\w+\.setCountSqlParser\(new \w+\(\w*\)\);|return (\w+|new PaginationInterceptor\(\));))*\s*\}$'
fix: |-
  @Bean
  public {{com.baomidou.mybatisplus.extension.plugins.MybatisPlusInterceptor}} $NAME() {
      var paging = new {{com.baomidou.mybatisplus.extension.plugins.inner.PaginationInnerInterceptor}}();
      paging.setMaxLimit(500L);
      var interceptor = new {{com.baomidou.mybatisplus.extension.plugins.MybatisPlusInterceptor}}();
      interceptor.addInnerInterceptor(paging);
      return interceptor;
  }
examples:
  - before: |
      import com.baomidou.mybatisplus.extension.plugins.PaginationInterceptor;

      class A {
          @Bean
          public PaginationInterceptor pages() {
              return new PaginationInterceptor();
          }
      }
    after: |
      import com.baomidou.mybatisplus.extension.plugins.MybatisPlusInterceptor;
      import com.baomidou.mybatisplus.extension.plugins.inner.PaginationInnerInterceptor;

      class A {
          @Bean
          public MybatisPlusInterceptor pages() {
              var paging = new PaginationInnerInterceptor();
              paging.setMaxLimit(500L);
              var interceptor = new MybatisPlusInterceptor();
              interceptor.addInnerInterceptor(paging);
              return interceptor;
          }
      }
---
id: spring-boot3-counts
language: java
message: The MyBatis-Plus for Spring Boot 3 counts rows as a long.
safety: safe
when: { declares: "com.baomidou:mybatis-plus-boot-starter" }
rule:
  pattern: $COUNT
  kind: method_invocation
  has: { field: name, regex: ^(selectCount|count)$ }
  inside: { kind: variable_declarator, inside: { has: { field: type, regex: ^(int|Integer)$ } } }
fix: Math.toIntExact($COUNT)
examples:
  - files: { build.gradle: "dependencies { api 'com.baomidou:mybatis-plus-boot-starter:3.4.2', 'org.springframework.boot:spring-boot' }" }
    before: class A { void a() { Integer all = bills.selectCount(null); long more = bills.count(); } }
    after: class A { void a() { Integer all = Math.toIntExact(bills.selectCount(null)); long more = bills.count(); } }
