- path: build.gradle
  files: { src/main/java/Door.java: import jakarta.servlet.Filter; }
  leftover: |
    plugins { id 'org.springframework.boot' version '3.5.16' }
    dependencies { implementation 'commons-fileupload:commons-fileupload:1.4' }
