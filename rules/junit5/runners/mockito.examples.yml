- before: |
    import org.junit.Before;
    import org.junit.runner.RunWith;
    import org.mockito.runners.MockitoJUnitRunner;

    @RunWith(MockitoJUnitRunner.class)
    public abstract class WithMocks {
        @Before
        public void connect() {
            System.out.println("connecting");
        }
    }
  after: |
    import org.junit.jupiter.api.BeforeEach;
    import org.mockito.MockitoAnnotations;

    public abstract class WithMocks {
        @BeforeEach
        public void connect() {
            MockitoAnnotations.initMocks(this);
            System.out.println("connecting");
        }
    }
