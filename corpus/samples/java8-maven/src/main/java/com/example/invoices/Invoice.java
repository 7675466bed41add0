package com.example.invoices;

import java.util.ArrayList;
import java.util.List;

import javax.xml.bind.annotation.XmlAttribute;
import javax.xml.bind.annotation.XmlElement;
import javax.xml.bind.annotation.XmlRootElement;

@XmlRootElement
public class Invoice {
    @XmlAttribute
    private String number;

    @XmlElement(name = "cents")
    private List<Integer> amounts = new ArrayList<Integer>();

    Invoice() {
    }

    public Invoice(String number) {
        if (number == null) {
            throw new NullPointerException("number");
        }
        this.number = number;
    }

    public Invoice add(int cents) {
        if (cents < 0) {
            throw new IllegalArgumentException("negative amount: " + cents);
        }
        amounts.add(new Integer(cents));
        return this;
    }

    public int total() {
        int total = 0;
        for (int cents : amounts) {
            total += cents;
        }
        return total;
    }

    @Override
    public boolean equals(Object other) {
        if (other instanceof Invoice) {
            Invoice invoice = (Invoice) other;
            return number.equals(invoice.number) && amounts.equals(invoice.amounts);
        }
        return false;
    }

    @Override
    public int hashCode() {
        return number.hashCode();
    }
}
