package com.example.pricing;

public interface Catalog {
    Item find(String name);
}
