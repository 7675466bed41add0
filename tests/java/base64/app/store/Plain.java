package app.store;

import java.io.IOException;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.xml.bind.DatatypeConverter;
import sun.misc.BASE64Decoder;
import sun.misc.BASE64Encoder;

/** Sites where java.util.Base64 is the same, beside some that only look so. */
public class Plain {
    private static final String KEY = "aGFyYm91cg==";
    private static final BASE64Encoder DIGESTS = new BASE64Encoder();

    static byte[] caught() {
        try {
            return new BASE64Decoder().decodeBuffer(KEY);
        } catch (IOException e) {
            return null;
        }
    }

    public static void run() throws Exception {
        byte[] data = new byte[300];
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(new BASE64Decoder().decodeBuffer(KEY), "HmacSHA256"));
        System.out.println(DIGESTS.encode(mac.doFinal(data)));
        System.out.println(DIGESTS.encode(MessageDigest.getInstance("SHA-384").digest(data)));
        System.out.println(new BASE64Encoder().encode(data).replaceAll("[\\s*\t\n\r]", ""));
        System.out.println(new BASE64Encoder().encodeBuffer(data).replace("\r", "").replace("\n", ""));

        System.out.println(new BASE64Encoder().encode(MessageDigest.getInstance("SHA-512").digest(data)));
        System.out.println(new BASE64Encoder().encode(data).replaceAll("\r\n", ""));
        System.out.println(new BASE64Encoder().encode("a text of thirty-one characters".getBytes("UTF-16")));
        byte[] salt = new byte[8];
        if (caught() != null) {
            salt = data;
        }
        System.out.println(new BASE64Encoder().encode(salt));
        BASE64Decoder shared = app.Codecs.DECODER;
        System.out.println(Arrays.toString(shared.decodeBuffer(KEY)));

        byte[] bytes = DatatypeConverter.parseHexBinary("00fFa0");
        System.out.println(DatatypeConverter.printHexBinary(bytes) + DatatypeConverter.printHexBinary(bytes).toLowerCase());
    }
}
