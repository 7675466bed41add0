- before: |
    class Example {
        int size(Object value) {
            if (value instanceof String) {
                String text = (String) value;
                return text.length();
            }
            if (!(value instanceof int[])) {
                return 0;
            }
            int[] numbers = (int[]) value;
            return numbers.length;
        }
    }
  after: |
    class Example {
        int size(Object value) {
            if (value instanceof String text) {
                return text.length();
            }
            if (!(value instanceof int[] numbers)) {
                return 0;
            }
            return numbers.length;
        }
    }
- unchanged: |
    class Example {
        String text;

        String show(Object value) {
            if (value instanceof String) {
                String text = (String) value;
            } else {
                return null;
            }
            return text;
        }
    }
- unchanged: class Example { void use(String value) { if (value instanceof String) { String text = (String) value; } } }
