- path: META-INF/spring.factories
  before: |
    org.springframework.boot.autoconfigure.EnableAutoConfiguration=\
      a.Clocks,\
      a.Gates
    org.springframework.context.ApplicationListener=a.Ear
  after: |
    org.springframework.context.ApplicationListener=a.Ear
  files-after:
    META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports: |
      a.Clocks
      a.Gates
