- path: gradle/wrapper/gradle-wrapper.properties
  files:
    build.gradle: |
      apply plugin: 'java'

      dependencies {
          testCompile 'junit:junit:4.12'
      }
    src/test/java/CartTest.java: |
      public class CartTest {
          @org.junit.Test public void adds() {}
      }
  before: |
    distributionUrl=https\://example.com/gradle-2.14-bin.zip
  after: |
    distributionUrl=https\://example.com/gradle-4.10.3-bin.zip
