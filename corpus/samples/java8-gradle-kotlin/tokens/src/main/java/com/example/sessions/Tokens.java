package com.example.sessions;

import java.nio.charset.StandardCharsets;

import javax.xml.bind.DatatypeConverter;

public class Tokens {
    public String issue(String user) {
        return DatatypeConverter.printBase64Binary(user.getBytes(StandardCharsets.UTF_8));
    }
}
