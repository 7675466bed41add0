- before: |
    class Example {
        String page = "<p class=\"note\">\n"
                + "  two blanks follow  \n"
                + "</p>";
    }
  after: |
    class Example {
        String page = """
                <p class="note">
                  two blanks follow \s
                </p>""";
    }
- before: |
    class Example {
        String table = "  \"\"\" \\n\n" +
                "\n" +
                "  end";
    }
  after: |
    class Example {
        String table = """
                  ""\" \\n

                  end\
                """;
    }
- unchanged: |-
    class Example {
        String list(int n) {
            return "a\n"
                + "b\n"
                + "c\n" + n;
        }
    }
