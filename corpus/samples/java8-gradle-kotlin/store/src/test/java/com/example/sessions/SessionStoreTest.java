package com.example.sessions;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import org.junit.Before;
import org.junit.Test;

public class SessionStoreTest {
    private SessionStore store;

    @Before
    public void openASession() {
        Tokens tokens = mock(Tokens.class);
        when(tokens.issue("ada")).thenReturn("t1");
        store = new SessionStore(tokens);
        store.open("ada");
    }

    @Test
    public void knowsTheUser() {
        assertEquals("ada", store.userOf("t1"));
    }

    @Test
    public void forgetsAllWhenClosed() {
        store.closeAll();
        assertNull(store.userOf("t1"));
    }
}
