package com.example.sessions;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class TokensTest {
    @Test
    public void encodesTheUser() {
        assertEquals("YWRh", new Tokens().issue("ada"));
    }
}
