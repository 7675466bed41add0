package com.example.pricing;

import static org.junit.Assert.assertEquals;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import javax.script.ScriptException;

import org.junit.Before;
import org.junit.Test;

public class DiscountTest {
    private final Catalog catalog = mock(Catalog.class);

    @Before
    public void stockTea() {
        when(catalog.find("tea")).thenReturn(new Item("tea", 400));
    }

    @Test
    public void appliesItsFormula() throws Exception {
        assertEquals(300, new Discount(catalog, "cents * 0.75").priceOf("tea"));
    }

    @Test(expected = ScriptException.class)
    public void needsANumber() throws Exception {
        new Discount(catalog, "'free'").priceOf("tea");
    }
}
