package com.example.invoices;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class AttachmentTest {
    @Test
    public void wrapsLongContent() {
        String[] lines = Attachment.encode(new byte[100]).split(System.lineSeparator());
        assertEquals(2, lines.length);
        assertEquals(76, lines[0].length());
    }

    @Test
    public void decodesWhatItEncoded() throws Exception {
        byte[] content = new byte[200];
        for (int i = 0; i < content.length; i++) {
            content[i] = (byte) i;
        }
        assertArrayEquals(content, Attachment.decode(Attachment.encode(content)));
    }
}
