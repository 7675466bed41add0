package app;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import sun.misc.*;

/** Every overload on every length, and the decoder on damaged text. */
public class Codecs {
    public static final BASE64Decoder DECODER = new BASE64Decoder();

    static void show(Object value) {
        System.out.println(value.toString().replace("\r", "<CR>").replace("\n", "<LF>"));
    }

    static void encodeAll(BASE64Encoder encoder, byte[] data) throws IOException {
        ByteBuffer window = ByteBuffer.wrap(data, data.length / 3, data.length / 2);
        show(encoder.encode(data) + "|" + encoder.encodeBuffer(data) + "|" + encoder.encode(window) + window.position());
        show(encoder.encodeBuffer(ByteBuffer.wrap(data)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        encoder.encode(data, out);
        encoder.encodeBuffer(data, out);
        encoder.encode(ByteBuffer.wrap(data), out);
        encoder.encodeBuffer(ByteBuffer.wrap(data), out);
        encoder.encode(new ByteArrayInputStream(data), out);
        encoder.encodeBuffer(new ByteArrayInputStream(data), out);
        show(out);
    }

    static void decodeAll(String text) throws IOException {
        byte[] characters = text.getBytes("ISO-8859-1");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        DECODER.decodeBuffer(new ByteArrayInputStream(characters), out);
        show(Arrays.toString(DECODER.decodeBuffer(text))
                + Arrays.toString(new BASE64Decoder().decodeBuffer(text))
                + Arrays.toString(out.toByteArray())
                + Arrays.toString(DECODER.decodeBufferToByteBuffer(text).array())
                + DECODER.decodeBufferToByteBuffer(new ByteArrayInputStream(characters)).remaining());
    }

    public static void run() throws IOException {
        Random random = new Random(8);
        Supplier<BASE64Encoder> encoders = BASE64Encoder::new;
        for (int size = 0; size < 240; size++) {
            byte[] data = new byte[size];
            random.nextBytes(data);
            encodeAll(encoders.get(), data);
            decodeAll(encoders.get().encode(data));
        }
        String characters = "ABCxyz019+/===\r\n\n -_\u00ff\u00fe\u0141\u0000";
        for (int round = 0; round < 5000; round++) {
            StringBuilder text = new StringBuilder();
            for (int length = random.nextInt(round % 10 == 0 ? 200 : 14); length > 0; length--) {
                text.append(characters.charAt(random.nextInt(characters.length())));
            }
            decodeAll(text.toString());
        }
    }
}
