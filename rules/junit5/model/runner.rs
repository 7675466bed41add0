//! The runners that `@RunWith` can name.

use portwright_engine::Node;

use super::{Source, syntax};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runner {
    /// The one that JUnit 4 uses anyway.
    Plain,
    Parameterized,
    Enclosed,
    Suite,
    Mockito(Strictness),
    Spring,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    Lenient,
    /// An unused or mismatched stub fails its test.
    StrictStubs,
}

impl Runner {
    /// Of a `@RunWith`.
    pub fn of(source: Source, annotation: Node) -> Self {
        let written = syntax::element(annotation, "value").and_then(|literal| literal.named_child(0));
        written.and_then(|written| source.of(annotation).old_type(written)).map_or(Self::Other, Self::named)
    }

    pub fn named(name: &str) -> Self {
        let in_mockito = ["org.mockito.junit.", "org.mockito.runners."].iter().find_map(|root| name.strip_prefix(root));
        match in_mockito.unwrap_or(name) {
            "org.junit.runners.JUnit4" | "org.junit.runners.BlockJUnit4ClassRunner" => Self::Plain,
            "org.junit.runners.Parameterized" => Self::Parameterized,
            "org.junit.experimental.runners.Enclosed" => Self::Enclosed,
            "org.junit.runners.Suite" => Self::Suite,
            "MockitoJUnitRunner"
            | "MockitoJUnit44Runner"
            | "MockitoJUnitRunner.Silent"
            | "MockitoJUnitRunner.Strict" => Self::Mockito(Strictness::Lenient),
            "MockitoJUnitRunner.StrictStubs" => Self::Mockito(Strictness::StrictStubs),
            "org.springframework.test.context.junit4.SpringRunner"
            | "org.springframework.test.context.junit4.SpringJUnit4ClassRunner" => Self::Spring,
            _ => Self::Other,
        }
    }
}
