public class Main {
    public static void main(String[] args) throws Exception {
        app.Codecs.run();
        app.store.Plain.run();
    }
}
