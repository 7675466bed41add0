version: 2
description: Spring Boot 1.5 or 2 to 3.5
upgrade: { component: spring-boot, artifacts: "org.springframework.boot:*", from: ">=1.5 <4", to: 3.5.16 }
runtimes: { java: ">=17" }
include: [{ pack: jakarta, with: { framework: org.springframework.boot } }]
parameters:
  slash-mapping:
    description: What shows that a mapping ends in a slash, by itself or with its class's path.
    default: '(?:Get|Post|Put|Patch|Delete|Request)Mapping\([^)]*[^"]/"|@RequestMapping\([^)]*"/?\w(?s:.*)Mapping\([^)]*"/"'
diagnoses:
  - { code: bean-cycle, pattern: "Is there an unresolvable circular reference|The dependencies of some of the beans in the application context form a cycle" }
  - { code: bean-overridden, pattern: "BeanDefinitionOverrideException|overriding is disabled" }
  - { code: path-pattern, pattern: "No more pattern data allowed after" }
  - { code: h2-keyword, pattern: '(?i)Syntax error in SQL statement .*\[\*\](?:user|key|value|year|month|day|hour|minute|second)\b' }
  - { code: h2-identity, pattern: 'Unique index or primary key violation: "+PRIMARY KEY|NULL not allowed for column "+ID"' }
