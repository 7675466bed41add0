import static java.lang.Math.*;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.*;

import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** Calls whose target depends on a corner of the language. It is compiled, never run. */
class Corners<T extends Number & Comparable<T>> extends ArrayList<T> {
    interface Greeter { default String greet() { return ""; } }
    enum Level implements Greeter {
        LOW(1), HIGH("high") { public String greet() { return super.greet().trim(); } };
        Level(int rank) {}
        Level(CharSequence name) { this(name.length()); }
    }
    class Inner { T value; Inner(T value) {} Inner(String text) {} }
    static class Box<V> implements Greeter {
        Box(V value) {}
        V get() { return null; }
        public String greet() { return Greeter.super.greet().concat("!"); }
    }

    static void pick(long value) {}
    static void pick(Integer value) {}
    static void pick(Object value) {}
    static void pick(CharSequence value) {}
    static void pick(int... values) {}
    static void pick(char value) {}

    void overloads(byte small, Character letter, T own, List<? extends String> bounded, List raw, boolean flag) {
        pick(small); pick(1); pick(Integer.valueOf(1)); pick(letter); pick(1.0); pick(); pick(1, 2); pick("a" + 1);
        pick(own); pick(bounded.get(0)); pick(raw.get(0)); pick(flag ? 'a' : 0); pick(flag ? small : 'a');
        pick(flag ? "a" : new StringBuilder()); pick(flag ? 1 : "a"); pick('a' + 1); pick(new int[0].clone());
        remove(0); remove(own); own.compareTo(get(0)); own.intValue(); max(small, 1L); abs(1f);
    }

    void scopes(Corners<Integer> other, Level level) throws Exception {
        String Math = "";
        Math.length();
        class Local extends Box<String> { Local() { super("a"); } int size() { return get().length(); } }
        new Local().size();
        new Thread(() -> size(), "name") { public void run() { getName(); isEmpty(); Corners.this.toString(); } }.start();
        other.new Inner("a");
        new Inner(get(0)).value.intValue();
        try (Reader reader = new StringReader("")) { reader.read(); }
        catch (IOException | IllegalStateException failure) { failure.getMessage(); }
        for (Map.Entry<String, int[]> entry : new HashMap<String, int[]>().entrySet()) { pick(entry.getValue()[0]); }
        switch (level) { case LOW: int early; break; default: early = Level.valueOf("LOW").ordinal(); pick(early); }
    }

    void inference(List<String> words, ExecutorService pool) throws Exception {
        new Box<>("a").get().length();
        pick(Arrays.asList(1, 2).get(0));
        pick(Collections.<String>emptyList().get(0));
        words.sort(comparing(word -> word.length()));
        words.stream().collect(toMap(word -> word.charAt(0), String::length)).forEach((key, value) -> pick(value));
        words.stream().flatMap(word -> Arrays.stream(word.split(""))).map(StringBuilder::new).findAny().get().reverse();
        pool.submit(() -> words.clear());
        pool.submit(() -> words.get(0)).get().length();
        Function<String, Function<Integer, Character>> curried = word -> index -> word.charAt(index);
        IntFunction<String> show = String::valueOf;
        BiConsumer<StringBuilder, Double> append = StringBuilder::append;
        words.forEach(System.out::println);
    }
}
