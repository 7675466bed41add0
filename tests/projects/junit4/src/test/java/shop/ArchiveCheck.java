package shop;

import junit.framework.TestCase;

public class ArchiveCheck extends TestCase {
    public void testName() {
        assertEquals("testName", getName());
    }
}
