package com.example.invoices;

import static org.junit.Assert.assertEquals;

import org.junit.Before;
import org.junit.Test;

public class InvoiceTest {
    private Invoice invoice;

    @Before
    public void createInvoice() {
        invoice = new Invoice("A-1").add(250).add(100);
    }

    @Test
    public void addsUpItsAmounts() {
        assertEquals("the total in cents", 350, invoice.total());
    }

    @Test(expected = IllegalArgumentException.class)
    public void refusesANegativeAmount() {
        invoice.add(-1);
    }

    @Test
    public void isWrittenAsXml() throws Exception {
        assertEquals("<invoice number=\"A-1\"><cents>250</cents><cents>100</cents></invoice>", InvoiceXml.write(invoice));
    }

    @Test
    public void isReadBackFromXml() throws Exception {
        assertEquals(invoice, InvoiceXml.read(InvoiceXml.write(invoice)));
    }
}
