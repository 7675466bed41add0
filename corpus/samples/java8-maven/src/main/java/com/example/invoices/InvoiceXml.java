package com.example.invoices;

import java.io.StringReader;
import java.io.StringWriter;

import javax.xml.bind.JAXBContext;
import javax.xml.bind.JAXBException;
import javax.xml.bind.Marshaller;

public final class InvoiceXml {
    private InvoiceXml() {
    }

    public static String write(Invoice invoice) throws JAXBException {
        Marshaller marshaller = JAXBContext.newInstance(Invoice.class).createMarshaller();
        marshaller.setProperty(Marshaller.JAXB_FRAGMENT, Boolean.TRUE);
        StringWriter xml = new StringWriter();
        marshaller.marshal(invoice, xml);
        return xml.toString();
    }

    public static Invoice read(String xml) throws JAXBException {
        return (Invoice) JAXBContext.newInstance(Invoice.class).createUnmarshaller().unmarshal(new StringReader(xml));
    }
}
