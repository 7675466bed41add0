package shop;

public interface Slow {
    interface Remote extends Slow {
    }
}
