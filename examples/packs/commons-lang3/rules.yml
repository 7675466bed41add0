id: lang3-names
message: Commons Lang 3 has its own package, and a few other names.
corner: >-
  `isAlpha`, `isNumeric` and `isAlphanumeric` are now false for "", and `Validate` throws NullPointerException for null.
operations:
  - move-package: { from: org.apache.commons.lang, to: org.apache.commons.lang3 }
  - move-type:
      org.apache.commons.lang.WordUtils: org.apache.commons.lang3.text.WordUtils
      org.apache.commons.lang.math.RandomUtils: org.apache.commons.lang3.RandomUtils
  - rename-method: { of: org.apache.commons.lang.StringEscapeUtils escapeHtml, to: escapeHtml4 }
  - rename-method: { of: org.apache.commons.lang.StringEscapeUtils unescapeHtml, to: unescapeHtml4 }
  - rename-method: { of: org.apache.commons.lang.StringEscapeUtils escapeJavaScript, to: escapeEcmaScript }
  - rename-method: { of: org.apache.commons.lang.StringEscapeUtils unescapeJavaScript, to: unescapeEcmaScript }
  - rename-method: { of: org.apache.commons.lang.exception.ExceptionUtils getFullStackTrace, to: getStackTrace }
  - change-arguments: { of: org.apache.commons.lang.math.RandomUtils nextInt(int), to: "0, $1" }
  - inline:
      org.apache.commons.lang.math.RandomUtils JVM_RANDOM: new {{java.util.Random}}()
      org.apache.commons.lang.math.RandomUtils nextInt(Random, int): $1.nextInt($2)
      org.apache.commons.lang.math.RandomUtils nextInt(Random): $1.nextInt()
      org.apache.commons.lang.math.RandomUtils nextLong(Random): $1.nextLong()
      org.apache.commons.lang.math.RandomUtils nextFloat(Random): $1.nextFloat()
      org.apache.commons.lang.math.RandomUtils nextDouble(Random): $1.nextDouble()
      org.apache.commons.lang.math.RandomUtils nextBoolean(Random): $1.nextBoolean()
artifacts: [commons-lang:commons-lang:2.6]
examples:
  - before: |
      import org.apache.commons.lang.StringEscapeUtils;
      import org.apache.commons.lang.math.RandomUtils;

      class Example { String die = StringEscapeUtils.escapeHtml("<" + RandomUtils.nextInt(6)); }
    after: |
      import org.apache.commons.lang3.StringEscapeUtils;
      import org.apache.commons.lang3.RandomUtils;

      class Example { String die = StringEscapeUtils.escapeHtml4("<" + RandomUtils.nextInt(0, 6)); }
---
id: lang3-removed
message: Commons Lang 3 does not have this.
operations:
  - removed:
      org.apache.commons.lang3.StringEscapeUtils escapeSql: Pass the text as a parameter of a PreparedStatement.
      org.apache.commons.lang3.NullArgumentException: Use Objects.requireNonNull.
      org.apache.commons.lang3.UnhandledException: Throw a RuntimeException with the cause.
      org.apache.commons.lang3.exception.NestableException: Extend Exception, which takes a cause.
      org.apache.commons.lang3.exception.NestableRuntimeException: Extend RuntimeException, which takes a cause.
      org.apache.commons.lang3.math.IntRange: Use org.apache.commons.lang3.Range.
      org.apache.commons.lang3.enums: Use Java's own enums.
examples:
  - leftover: class Example extends org.apache.commons.lang3.exception.NestableException {}
---
id: lang3-dependency
language: build
message: Commons Lang 3 is another artifact.
corner: A library that needs Commons Lang 2 still brings its own.
phase: 1
build: [{ replace-dependency: { from: commons-lang:commons-lang, to: org.apache.commons:commons-lang3:3.17.0 } }]
examples:
  - path: build.gradle
    before: dependencies { implementation 'commons-lang:commons-lang:2.6' }
    after: dependencies { implementation 'org.apache.commons:commons-lang3:3.17.0' }
