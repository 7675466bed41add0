package shop;

import static org.mockito.Mockito.when;

import org.junit.Assert;
import org.junit.Before;
import org.junit.Test;

public class ShelfTest extends WithMocks {
    @Before
    public void stub() {
        when(shelf.get(0)).thenReturn("tea");
    }

    @Test
    public void usesTheStub() {
        Assert.assertEquals("tea", shelf.get(0));
    }

    @Test
    public void leavesItUnused() {
        Assert.assertEquals(0, shelf.size());
    }
}
