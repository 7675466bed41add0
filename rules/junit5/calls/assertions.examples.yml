- before: |
    import static org.junit.Assert.assertEquals;

    class Checks {
        void check(String name, double weight, String[] parts) {
            assertEquals("name", "box", name);
            assertEquals(1.5, weight, 0.01);
            assertEquals(new String[] {"lid"}, parts);
        }
    }
  after: |
    import static org.junit.jupiter.api.Assertions.assertArrayEquals;
    import static org.junit.jupiter.api.Assertions.assertEquals;

    class Checks {
        void check(String name, double weight, String[] parts) {
            assertEquals("box", name, "name");
            assertEquals(1.5, weight, 0.01);
            assertArrayEquals(new String[] {"lid"}, parts);
        }
    }
- leftover: |
    class Checks {
        void check(double weight) {
            org.junit.Assert.assertEquals(1.5, weight);
        }
    }
