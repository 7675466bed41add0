id: imported-java-version
language: text
message: The script imports the constant for its Java by name.
safety: safe
phase: 13
files: ["**/*.gradle", "**/*.gradle.kts"]
rule:
  regex: '(?s)^(?P<START>import (?:static )?org\.gradle\.api\.JavaVersion\.VERSION_)(?:1_)?<<older>>\b(?P<REST>.*[^.\w]VERSION_<<to>>\b)'
fix: ${START}<<to>>$REST
examples:
  - path: build.gradle.kts
    before: "import org.gradle.api.JavaVersion.VERSION_1_8\nval level = VERSION_<<to>>"
    after: "import org.gradle.api.JavaVersion.VERSION_<<to>>\nval level = VERSION_<<to>>"
