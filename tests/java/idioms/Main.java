import java.io.Closeable;
import java.util.*;

public class Main {
    static final Map<String, Integer> DEPTHS = new LinkedHashMap<String, Integer>() {
        private static final long serialVersionUID = 1L;
        {
            put("Oslo", new Integer(11));
            put("Cork", null);
        }
    };
    static final List<String> LATE = new ArrayList<String>() {{ add(Main.late); }};
    static String late = "late";
    static String text = "field";

    static class Valve implements Closeable {
        Valve(boolean fails) {
            if (fails) throw new IllegalStateException("stuck");
        }

        public void close() {
            System.out.println("closed");
        }
    }

    static void drain(boolean fails) {
        Valve valve = null;
        try {
            valve = new Valve(fails);
            Valve second = new Valve(false);
            try {
                System.out.println("draining");
            } finally {
                second.close();
            }
        } finally {
            if (valve != null) {
                valve.close();
            }
        }
    }

    static void caught() {
        Valve valve = new Valve(false);
        try {
            throw new IllegalStateException();
        } catch (IllegalStateException e) {
            System.out.println("caught before it is closed");
        } finally {
            valve.close();
        }
    }

    static String describe(Object value) {
        if (value instanceof Number && value.hashCode() > 0) {
            final Number number = (Number) value;
            return "number " + number;
        }
        if (value instanceof String) {
            String text = (String) value;
            System.out.println(text);
        } else {
            return "other";
        }
        if (value == null || !(value instanceof CharSequence)) return "never";
        CharSequence characters = (CharSequence) value;
        return text + characters.length();
    }

    static int depth(String port) {
        Map<String, Long> depths = new HashMap<String, Long>();
        depths.put("Oslo", 11L);
        depths.put("Cork", 13L);
        depths.put("Oslo", 12L);
        Map<String, Object> tides = new HashMap<String, Object>();
        tides.put("Oslo", 1);
        tides.put("Cork", "high");
        return depths.get("Oslo").intValue() + (tides.containsKey(port) ? 1 : 0);
    }

    static boolean same(String a, String b) {
        if (b == null) throw new NullPointerException("b");
        return a == null ? b == null : a.equals(b);
    }

    public static void main(String[] args) {
        System.out.println(DEPTHS + " " + LATE);
        drain(false);
        try {
            drain(true);
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
        caught();
        System.out.println(describe(1) + describe("tide") + describe(null) + depth(null) + same(null, "b"));
        try {
            same("a", null);
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
        System.out.println(new Float(0.1 + 0.2) + " " + new Long(3).hashCode() + new Boolean("TRUE") + new Character('c'));
        String[] blocks = {
            "  a \n"
                + "\t\n"
                + "  \"\"\"\"\"\"\" \\\n"
                + "  \"",
            "\n"
                + "   \n"
                + "it\'s \\n ",
            " a\n"
                + " b\n"
                + " c\\",
            "a\n"
                + "b\n"
                + "c\\",
        };
        for (String block : blocks) {
            System.out.println("[" + block + "]");
        }
    }
}
