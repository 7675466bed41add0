- path: pom.xml
  files:
    src/test/java/CartTest.java: |
      public class CartTest {
          @org.junit.Test public void adds() {}
      }
  before: |
    <project>
      <artifactId>shop</artifactId>
      <dependencies>
        <dependency>
          <groupId>junit</groupId>
          <artifactId>junit</artifactId>
          <version>4.12</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </project>
  after: |
    <project>
      <artifactId>shop</artifactId>
      <dependencies>
        <dependency>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>junit-jupiter</artifactId>
          <version>5.14.4</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.apache.maven.plugins</groupId>
            <artifactId>maven-surefire-plugin</artifactId>
            <version>3.2.5</version>
          </plugin>
        </plugins>
      </build>
    </project>
- path: build.xml
  files:
    src/test/java/CartTest.java: |
      public class CartTest {
          @org.junit.Test public void adds() {}
      }
  leftover: |
    <project><target name="test"><junit/></target></project>
