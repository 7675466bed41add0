package com.example.sessions;

import java.util.HashMap;
import java.util.Map;

import javax.annotation.PreDestroy;

public class SessionStore {
    private final Map<String, String> users = new HashMap<String, String>();
    private final Tokens tokens;

    public SessionStore(Tokens tokens) {
        if (tokens == null) {
            throw new NullPointerException("tokens");
        }
        this.tokens = tokens;
    }

    public String open(String user) {
        String token = tokens.issue(user);
        users.put(token, user);
        return token;
    }

    public String userOf(String token) {
        return users.get(token);
    }

    @PreDestroy
    public void closeAll() {
        users.clear();
    }
}
