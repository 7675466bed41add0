- before: |
    import java.util.*;

    class Example {
        int depth(String port) {
            Map<String, Integer> depths = new HashMap<>();
            depths.put("Oslo", 11);
            depths.put("Cork", 13);
            return depths.get(port);
        }
    }
  after: |
    import java.util.*;

    class Example {
        int depth(String port) {
            Map<String, Integer> depths = new HashMap<>(Map.of(
                    "Oslo", 11,
                    "Cork", 13));
            return depths.get(port);
        }
    }
- unchanged: |
    import java.util.*;

    class Example {
        String show() {
            Map<String, Integer> depths = new HashMap<>();
            depths.put("Oslo", 11);
            depths.put("Cork", 13);
            return depths.toString();
        }
    }
