- before: |-
    import java.util.*;

    class Example {
        void greet(String name) {
            if (name == null) {
                throw new NullPointerException("name");
            }
        }
    }
  after: |-
    import java.util.*;

    class Example {
        void greet(String name) {
            Objects.requireNonNull(name, "name");
        }
    }
- before: |-
    import java.util.*;

    class Example {
        String id;
        boolean differs(Example other) { return id != null ? !id.equals(other.id) : other.id != null; }
        int hash() { return 31 * (id == null ? 0 : id.hashCode()); }
    }
  after: |-
    import java.util.*;

    class Example {
        String id;
        boolean differs(Example other) { return !Objects.equals(id, other.id); }
        int hash() { return 31 * Objects.hashCode(id); }
    }
- unchanged: class Example { void greet(String name, Object who) { if (name == null) throw new NullPointerException("of " + who); } }
