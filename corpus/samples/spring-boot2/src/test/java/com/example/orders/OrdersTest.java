package com.example.orders;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.content;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.WebMvcTest;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.ResultActions;

@WebMvcTest
class OrdersTest {
    @Autowired
    MockMvc server;

    ResultActions order(int quantity) throws Exception {
        return server.perform(post("/orders").contentType("application/json").content("{\"quantity\":" + quantity + "}"));
    }

    @Test
    void placesAnOrder() throws Exception {
        order(2).andExpect(content().string("Ordered 2"));
    }

    @Test
    void refusesAnEmptyOrder() throws Exception {
        order(0).andExpect(status().isBadRequest());
    }
}
