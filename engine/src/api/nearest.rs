//! The names that are most like a lost one. They are hints for a reader, and never evidence for a rule.

use rustc_hash::FxHashMap;

const SHOWN: usize = 4;

/// The words of a name in camel case or with underscores, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let is_one_word = |a: &u8, b: &u8| *a != b'_' && *b != b'_' && (a.is_ascii_uppercase() || !b.is_ascii_uppercase());
    let words = name.as_bytes().chunk_by(is_one_word).filter(|word| *word != b"_");
    words.map(|word| String::from_utf8_lossy(word).to_lowercase()).collect()
}

#[derive(Default)]
pub struct Candidates {
    /// Each as it is shown, with the number of its words.
    all: Vec<(String, usize)>,
    by_word: FxHashMap<String, Vec<usize>>,
}

impl Candidates {
    /// Each is a simple name, and how to show it.
    pub fn new<'a>(names: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        let mut candidates = Self::default();
        for (name, shown) in names {
            let words = words(name);
            let place = candidates.all.len();
            candidates.all.push((shown, words.len()));
            words.into_iter().for_each(|word| candidates.by_word.entry(word).or_default().push(place));
        }
        candidates
    }

    pub fn nearest(&self, name: &str) -> Vec<String> {
        let (wanted, mut shared) = (words(name), FxHashMap::<usize, usize>::default());
        for place in wanted.iter().filter_map(|word| self.by_word.get(word)).flatten() {
            *shared.entry(*place).or_default() += 1;
        }
        let percent = |(place, count): (usize, usize)| (200 * count / (wanted.len() + self.all[place].1), place);
        let mut ranked: Vec<_> = shared.into_iter().map(percent).filter(|(percent, _)| *percent >= 50).collect();
        ranked.sort_unstable_by_key(|&(percent, place)| (usize::MAX - percent, place));
        ranked.iter().take(SHOWN).map(|(_, place)| self.all[*place].0.clone()).collect()
    }
}
