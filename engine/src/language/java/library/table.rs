//! The embedded signatures of the JDK from 8 on, JUnit and Hamcrest, which `scripts/java_table.py` generates.
//!
//! The file has a line `PACKAGE LENGTH` for each package, a zero byte, and then each package's deflated text.
//! There a class is a line `NAME FLAGS RELEASES SIGNATURE NESTED,…`, and each of its members a line
//! ` NAME FLAGS RELEASES SIGNATURE`. A package is inflated, and a class is read, when first asked for.
//! `RELEASES` is the first, the last and the last that exports it, in hexadecimal. Only the JDK's have a first above 0.
//!
//! `changes.txt` has a line `RELEASE KIND NAME…` for the simple names that came or went, so that a rule can pass over
//! the files that hold none without opening the table.

use std::io::Read;
use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::{compiled_member, describe_class};
use crate::language::java::model::declaration::{ClassDeclaration, MemberDeclaration, Origin, Releases};
use crate::language::java::model::{Class, Name, qualifier, simple_name};

const INTACT: &str = "the embedded table is as its script wrote it";

static PACKAGES: LazyLock<FxHashMap<&str, Package>> = LazyLock::new(|| {
    let table: &[u8] = include_bytes!("table.bin");
    let end = memchr::memchr(0, table).expect(INTACT);
    let mut rest = &table[end + 1..];
    let lines = str::from_utf8(&table[..end]).expect(INTACT).lines();
    let packages = lines.map(|line| {
        let (name, length) = line.split_once(' ').expect(INTACT);
        let deflated = rest.split_off(..length.parse().expect(INTACT)).expect(INTACT);
        (name, Package { deflated, classes: OnceLock::new() })
    });
    packages.collect()
});

struct Package {
    deflated: &'static [u8],
    classes: OnceLock<FxHashMap<Box<str>, Entry>>,
}

struct Entry {
    text: Box<str>,
    class: OnceLock<Class>,
}

impl Package {
    fn classes(&self) -> &FxHashMap<Box<str>, Entry> {
        self.classes.get_or_init(|| {
            let mut text = String::new();
            flate2::bufread::DeflateDecoder::new(self.deflated).read_to_string(&mut text).expect(INTACT);
            let ends = memchr::memchr_iter(b'\n', text.as_bytes()).filter(|&at| !text[at + 1..].starts_with(' '));
            let mut start = 0;
            let entries = ends.map(|end| {
                let (name, rest) = text[std::mem::replace(&mut start, end + 1)..end].split_once(' ').expect(INTACT);
                (name.into(), Entry { text: rest.into(), class: OnceLock::new() })
            });
            entries.collect()
        })
    }
}

pub fn has_package(package: &str) -> bool {
    PACKAGES.contains_key(package)
}

pub fn class(binary_name: &str) -> Option<Class> {
    let entry = PACKAGES.get(qualifier(binary_name))?.classes().get(simple_name(binary_name))?;
    Some(entry.class.get_or_init(|| read_class(binary_name, &entry.text).expect(INTACT)).clone())
}

fn read_class(binary_name: &str, text: &str) -> Option<Class> {
    let mut lines = text.lines();
    let mut words = lines.next()?.split(' ');
    let (flags, releases) = read_numbers(&mut words)?;
    let mut class = ClassDeclaration::new(binary_name, if releases.first > 0 { Origin::Jdk } else { Origin::Embedded });
    class.releases = releases;
    describe_class(&mut class, flags, words.next()?)?;
    class.nested = words.next()?.split_terminator(',').map(Name::from).collect();
    class.members = lines.map(read_member).collect::<Option<_>>()?;
    Some(class.into())
}

fn read_member(line: &str) -> Option<MemberDeclaration> {
    let mut words = line.split(' ').skip(1);
    let name = words.next()?;
    let (flags, releases) = read_numbers(&mut words)?;
    Some(MemberDeclaration { releases, ..compiled_member(name, flags, words.next()?)? })
}

fn read_numbers<'t>(words: &mut impl Iterator<Item = &'t str>) -> Option<(u16, Releases)> {
    let flags = u16::from_str_radix(words.next()?, 16).ok()?;
    let mut numbers = words.next()?.split('-').map(|digits| u8::from_str_radix(digits, 16).ok());
    Some((flags, Releases { first: numbers.next()??, last: numbers.next()??, last_exported: numbers.next()?? }))
}

#[derive(Debug, Clone, Copy)]
pub enum JdkChange {
    /// A public class came to a package that was there before.
    NewClass,
    /// A class that Java 17 or a later one exported went.
    GoneClass,
    /// A member went from a class that stayed. A constructor has its class's name.
    GoneMember,
}

/// The simple names of what changed so in one of `releases`.
pub fn changed_names(change: JdkChange, releases: RangeInclusive<u32>) -> Vec<&'static str> {
    let kind = match change {
        JdkChange::NewClass => "new-class",
        JdkChange::GoneClass => "gone-class",
        JdkChange::GoneMember => "gone-member",
    };
    let lines = include_str!("changes.txt").lines().filter_map(|line| {
        let mut words = line.split(' ');
        (releases.contains(&words.next()?.parse().ok()?) && words.next()? == kind).then_some(words)
    });
    lines.flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_class_can_be_read() {
        let mut count = 0;
        for (package, content) in PACKAGES.iter() {
            for (name, entry) in content.classes() {
                assert!(read_class(&format!("{package}.{name}"), &entry.text).is_some(), "{package}.{name}");
                count += 1;
            }
        }
        assert!(count > 10_000, "{count}");
    }
}
