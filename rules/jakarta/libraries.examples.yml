- path: build.gradle
  files: { src/main/java/Gate.java: import javax.annotation.PostConstruct; }
  leftover: dependencies { implementation 'org.springframework:spring-context:5.3.39' }
- path: build.gradle
  files: { src/main/java/Gate.java: import javax.annotation.PostConstruct; }
  unchanged: dependencies { implementation 'org.springframework:spring-context:6.2.0' }
- path: build.gradle
  files: { src/main/java/Gate.java: import javax.annotation.Nonnull; }
  unchanged: dependencies { implementation 'org.springframework:spring-context:5.3.39' }
