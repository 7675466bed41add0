import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/**
 * Writes Base64 as the encoder of Java 8's sun.misc did: a line separator follows every full line of 76 characters.
 * Where no reader depends on those, use {@link Base64#getEncoder()} instead.
 */
public final class LegacyBase64Encoder {
    private static final int BYTES_PER_LINE = 57;

    public String encode(byte[] data) {
        String separator = System.lineSeparator();
        String text = Base64.getMimeEncoder(76, separator.getBytes(StandardCharsets.US_ASCII)).encodeToString(data);
        return data.length > 0 && data.length % BYTES_PER_LINE == 0 ? text + separator : text;
    }

    // Rarer members follow.

    public String encode(ByteBuffer data) {
        return encode(drain(data));
    }

    public void encode(byte[] data, OutputStream out) throws IOException {
        encode(new ByteArrayInputStream(data), out);
    }

    public void encode(ByteBuffer data, OutputStream out) throws IOException {
        encode(drain(data), out);
    }

    public void encode(InputStream in, OutputStream out) throws IOException {
        copy(in, out, false);
    }

    /** Like {@link #encode(byte[])}, but the last line ends in a line separator even if it is not full. */
    public String encodeBuffer(byte[] data) {
        return data.length % BYTES_PER_LINE == 0 ? encode(data) : encode(data) + System.lineSeparator();
    }

    public String encodeBuffer(ByteBuffer data) {
        return encodeBuffer(drain(data));
    }

    public void encodeBuffer(byte[] data, OutputStream out) throws IOException {
        encodeBuffer(new ByteArrayInputStream(data), out);
    }

    public void encodeBuffer(ByteBuffer data, OutputStream out) throws IOException {
        encodeBuffer(drain(data), out);
    }

    public void encodeBuffer(InputStream in, OutputStream out) throws IOException {
        copy(in, out, true);
    }

    private void copy(InputStream in, OutputStream out, boolean endsLastLine) throws IOException {
        byte[] line;
        do {
            line = in.readNBytes(BYTES_PER_LINE);
            out.write((endsLastLine ? encodeBuffer(line) : encode(line)).getBytes(StandardCharsets.US_ASCII));
        } while (line.length == BYTES_PER_LINE);
    }

    private static byte[] drain(ByteBuffer buffer) {
        byte[] data = new byte[buffer.remaining()];
        buffer.get(data);
        return data;
    }
}
