package model;

public class Flow {
    public static final int _ = 4;

    public static String rate() {
        return "ebb";
    }
}
