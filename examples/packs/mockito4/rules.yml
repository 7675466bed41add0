id: mockito4-names
message: Mockito 4 has dropped what Mockito 2 deprecated.
corner: "`anyString()` and `any(A.class)` no longer match null. Where a test passes null, write `nullable(A.class)`."
operations:
  - move-type: { from: org.mockito.Matchers, to: org.mockito.ArgumentMatchers }
  - move-package: { from: org.mockito.runners, to: org.mockito.junit }
  - rename-method: { of: org.mockito.Matchers anyObject, to: any }
  - rename-method: { of: org.mockito.Matchers anyVararg, to: any }
  - rename-method: { of: org.mockito.Mockito verifyZeroInteractions, to: verifyNoMoreInteractions }
  - rename-method: { of: org.mockito.invocation.InvocationOnMock getArgumentAt, to: getArgument }
  - inline:
      org.mockito.Matchers anyListOf(Class): $this.anyList()
      org.mockito.Matchers anySetOf(Class): $this.anySet()
      org.mockito.Matchers anyCollectionOf(Class): $this.anyCollection()
      org.mockito.Matchers anyMapOf(Class, Class): $this.anyMap()
  # The plain runner now fails a test that has an unused stub.
  - replace: { "{{org.mockito.runners.MockitoJUnitRunner}}.class": "{{org.mockito.junit.MockitoJUnitRunner}}.Silent.class" }
  - removed:
      org.mockito.internal.util.reflection.Whitebox: Set the field through a constructor, or by reflection.
      org.mockito.Mockito stub: Write when(…).thenReturn(…).
      org.mockito.Mockito stubVoid: Write doThrow(…).when(…).
artifacts: [org.mockito:mockito-core:1.10.19]
examples:
  - before: |
      import static org.mockito.Matchers.anyListOf;
      import static org.mockito.Matchers.anyObject;

      import org.mockito.runners.MockitoJUnitRunner;

      @RunWith(MockitoJUnitRunner.class)
      class Example { Object[] wanted = { anyObject(), anyListOf(String.class) }; }
    after: |
      import static org.mockito.ArgumentMatchers.any;
      import static org.mockito.ArgumentMatchers.anyList;

      import org.mockito.junit.MockitoJUnitRunner;

      @RunWith(MockitoJUnitRunner.Silent.class)
      class Example { Object[] wanted = { any(), anyList() }; }
  - leftover: class Example { Object old = org.mockito.Mockito.stub(1); }
---
id: mockito4-dependency
language: build
message: There is no mockito-all after Mockito 1.
corner: mockito-all also held Hamcrest's core matchers, which JUnit 4 brings too.
phase: 1
build: [{ replace-dependency: { from: org.mockito:mockito-all, to: org.mockito:mockito-core:4.11.0 } }]
examples:
  - path: build.gradle
    before: dependencies { testImplementation 'org.mockito:mockito-all:1.10.19' }
    after: dependencies { testImplementation 'org.mockito:mockito-core:4.11.0' }
