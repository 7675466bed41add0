- path: src/test/java/InContext.java
  files:
    pom.xml: |-
      <project><artifactId>shop</artifactId><dependencies><dependency><groupId>org.springframework</groupId><artifactId>spring-test</artifactId><version>5.3.39</version></dependency></dependencies></project>
  before: |
    import org.junit.runner.RunWith;
    import org.springframework.test.context.junit4.SpringRunner;

    @RunWith(SpringRunner.class)
    public abstract class InContext {}
  after: |
    import org.junit.jupiter.api.extension.ExtendWith;
    import org.springframework.test.context.junit.jupiter.SpringExtension;

    @ExtendWith(SpringExtension.class)
    public abstract class InContext {}
- path: src/test/java/InContext.java
  files:
    pom.xml: |-
      <project><artifactId>shop</artifactId><dependencies><dependency><groupId>org.springframework</groupId><artifactId>spring-test</artifactId><version>4.3.30.RELEASE</version></dependency></dependencies></project>
  leftover: |
    import org.junit.runner.RunWith;
    import org.springframework.test.context.junit4.SpringRunner;

    @RunWith(SpringRunner.class)
    public abstract class InContext {}
