import java.util.*;
import java.util.concurrent.*;
import model.*; // the project's own

@StringTemplate
public class Main {
    int _ = 1;

    void yield() {
        System.out.println("none");
    }

    int yield(int first, int second) {
        return first + second;
    }

    void yield(String text) {
        System.out.println(text);
    }

    void run(int _) {
        this._ += _;
        yield();
        yield("one");
        System.out.println(yield(this._, Flow._));
        new Runnable() {
            public void run() {
                yield("inner " + _);
            }
        }.run();
        switch (_) {
            default:
                yield("case");
        }
    }

    static class Worker extends Thread {
        public void run() {
            yield();
        }
    }

    public static void main(String[] args) {
        new Main().run(2);
        new Worker().run();
        _:
        for (String _ : Arrays.asList(Flow.rate(), "")) {
            System.out.println(_);
            break _;
        }
        try {
            String[] none = new ArrayList<String>().toArray(null);
        } catch (NullPointerException _) {
            System.out.println("null");
        }
    }
}
