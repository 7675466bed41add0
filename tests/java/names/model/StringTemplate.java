package model;

public @interface StringTemplate {
}
