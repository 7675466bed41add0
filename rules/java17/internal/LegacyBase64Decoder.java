import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * Reads Base64 as the decoder of Java 8's sun.misc did: it skips line breaks between groups of four characters,
 * reads on after padding, and rejects nothing. Where all input is well formed, use
 * {@link java.util.Base64#getMimeDecoder()} instead. An instance is not safe for several threads.
 */
public final class LegacyBase64Decoder {
    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    // A last group that is cut short keeps the missing characters from the group before.
    private final byte[] group = new byte[4];

    public byte[] decodeBuffer(String text) throws IOException {
        byte[] characters = new byte[text.length()];
        for (int i = 0; i < characters.length; i++) {
            characters[i] = (byte) text.charAt(i);
        }
        return decodeBuffer(new ByteArrayInputStream(characters));
    }

    public byte[] decodeBuffer(InputStream in) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        decodeBuffer(in, out);
        return out.toByteArray();
    }

    public void decodeBuffer(InputStream in, OutputStream out) throws IOException {
        for (int first = in.read(); first != -1; first = in.read()) {
            if (first == '\n' || first == '\r') {
                continue;
            }
            group[0] = (byte) first;
            if (in.readNBytes(group, 1, 3) == 0) {
                return;
            }
            int bits = 0;
            for (byte character : group) {
                bits = bits << 6 | (character == (byte) 0xff ? 0 : ALPHABET.indexOf(character) & 0x3f);
            }
            int count = group[2] == '=' ? 1 : group[3] == '=' ? 2 : 3;
            for (int i = 0; i < count; i++) {
                out.write(bits >> (16 - 8 * i) & 0xff);
            }
        }
    }

    // Rarer members follow.

    public ByteBuffer decodeBufferToByteBuffer(String text) throws IOException {
        return ByteBuffer.wrap(decodeBuffer(text));
    }

    public ByteBuffer decodeBufferToByteBuffer(InputStream in) throws IOException {
        return ByteBuffer.wrap(decodeBuffer(in));
    }
}
