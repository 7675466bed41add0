version: 2
description: Spring Boot 3 to 4.1
upgrade: { component: spring-boot, artifacts: "org.springframework.boot:*", from: ">=1.5 <5", to: 4.1.3 }
runtimes: { java: ">=17" }
include: [spring-boot3]
parameters:
  jackson2-code:
    description: What shows that the code needs more than new names for Jackson 3, so that it stays on Jackson 2.
    default: >-
      (?x) Jackson2[A-Z] | \bJsonComponent\b
      | com\.fasterxml\.jackson\.(?: module | datatype | dataformat | jakarta | core\.(?:Json[GFTL]|JsonParse|[iu*])
      | databind\.(?:[A-IK-NP-Z*b-mo-z]|Json[DSM]|Object[RW]|annotation\.Json[DS]))
      | [mM]apper(?:\(\))?\s*\.(?:configure|enable|disable|register|findAndRegister|set[A-Z]|copy)
      | @Bean\b[^{;]*\bObjectMapper\s+\w+\(
      | jackson\.databind(?s:.*)(?:catch\s*\([^)]*IOException|\.(?:fields|fieldNames|elements)\(\)|TextNode)
  slash-mapping:
    description: What shows that a mapping ends in a slash, by itself or with its class's path.
    default: '(?:Get|Post|Put|Patch|Delete|Request)Mapping\([^)]*[^"]/"|@RequestMapping\([^)]*"/?\w(?s:.*)Mapping\([^)]*"/"'
