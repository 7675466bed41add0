//! What a question about code, or a request for an edit, can come to.

/// The answer to a semantic question. Unknown makes a leftover, and says why.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Unknown(String),
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl std::ops::Not for Answer {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Yes => Self::No,
            Self::No => Self::Yes,
            unknown => unknown,
        }
    }
}

impl Answer {
    /// Yes if any is, else unknown if any is, else no.
    pub fn any(answers: impl IntoIterator<Item = Self>) -> Self {
        let mut result = Self::No;
        for answer in answers {
            match answer {
                Self::Yes => return Self::Yes,
                Self::Unknown(_) if result == Self::No => result = answer,
                _ => {}
            }
        }
        result
    }

    /// No if any is, else unknown if any is, else yes.
    pub fn all(answers: impl IntoIterator<Item = Self>) -> Self {
        !Self::any(answers.into_iter().map(|answer| !answer))
    }
}

/// Why a site is a leftover.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    /// Short, in kebab case, and stable, so that results can be grouped by it.
    pub code: String,
    /// What a person must decide or do.
    pub reason: String,
}

impl Refusal {
    pub fn new(code: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { code: code.into(), reason: reason.into() }
    }
}
