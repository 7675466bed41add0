- path: build.gradle
  files: &application { src/main/java/Shop.java: "class Shop { public static void main(String[] words) {} }" }
  diagnostics: [{ code: closed-package, details: { module: java.base, package: java.util, library: com.google.gson.internal } }]
  before: |
    plugins { id 'java' }
  after: |
    plugins { id 'java' }

    tasks.withType(Jar).configureEach { manifest.attributes('Add-Opens': 'java.base/java.util') }
- path: pom.xml
  files: *application
  diagnostics: [{ code: closed-package, details: { module: java.base, package: java.util, library: com.google.gson.internal } }]
  before: |
    <project><build><plugins><plugin><artifactId>maven-jar-plugin</artifactId><configuration><archive><manifestEntries>
      <Add-Opens>java.base/java.io</Add-Opens>
    </manifestEntries></archive></configuration></plugin></plugins></build></project>
  after: |
    <project><build><plugins><plugin><artifactId>maven-jar-plugin</artifactId><configuration><archive><manifestEntries>
      <Add-Opens>java.base/java.io java.base/java.util</Add-Opens>
    </manifestEntries></archive></configuration></plugin></plugins></build></project>
- path: build.gradle
  files: *application
  diagnostics: [{ code: closed-package, details: { module: java.base, package: java.lang, library: org.mockito.cglib.core } }]
  unchanged: plugins { id 'java' }
