package com.example.orders;

import javax.validation.Valid;
import javax.validation.constraints.Positive;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
@RestController
public class Orders {
    public static void main(String[] arguments) {
        SpringApplication.run(Orders.class, arguments);
    }

    @PostMapping("/orders")
    String place(@Valid @RequestBody Order order) {
        return "Ordered " + order.quantity;
    }

    static class Order {
        @Positive
        public int quantity;
    }
}
