package com.example.invoices;

import java.io.IOException;

import sun.misc.BASE64Decoder;
import sun.misc.BASE64Encoder;

/** The body of a mail attachment, in lines of 76 characters. */
public final class Attachment {
    private Attachment() {
    }

    public static String encode(byte[] content) {
        return new BASE64Encoder().encode(content);
    }

    public static byte[] decode(String body) throws IOException {
        return new BASE64Decoder().decodeBuffer(body);
    }
}
