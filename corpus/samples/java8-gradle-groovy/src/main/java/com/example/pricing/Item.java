package com.example.pricing;

import lombok.Value;

@Value
public class Item {
    String name;
    int cents;
}
