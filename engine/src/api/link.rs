//! Whether the jars of a class path fit together, without a JVM.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault};
use std::path::Path;

use cafebabe::ParseOptions;
use cafebabe::constant_pool::ConstantPoolItem;
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::archive::{self, ArchiveError};

const OBJECT: &str = "java/lang/Object";
const OBJECT_METHODS: [&str; 9] =
    ["clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];
/// Java's level is a class file's major version less this.
const LEVEL_OFFSET: u32 = 44;

/// What one jar, or one folder of classes, holds and refers to. Read each once, and try it on many class paths.
#[derive(Default)]
pub struct Linkage {
    classes: FxHashMap<Box<str>, Declared>,
    /// Those that the jar does not resolve itself.
    references: Vec<Reference>,
    level: Option<u32>,
}

struct Declared {
    parents: Vec<Box<str>>,
    /// Sorted hashes of name and descriptor.
    members: Vec<u64>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Reference {
    class: String,
    /// Its name and its descriptor.
    member: Option<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BrokenLink {
    /// The place on the class path of the jar that refers.
    pub from: usize,
    /// That of the jar that has the class, or else its package. `None` is usual for an optional dependency.
    pub holder: Option<usize>,
    /// As in `java.util.Map$Entry`.
    pub class: String,
    /// As in `size()I` or `count:I`. `None` if the class itself is missing.
    pub member: Option<String>,
}

fn member_key(name: &str, descriptor: &str) -> u64 {
    BuildHasherDefault::<FxHasher>::default().hash_one((name, descriptor))
}

fn package(class: &str) -> &str {
    class.rsplit_once('/').map_or("", |(package, _)| package)
}

/// A JVM that is too old for a module's descriptor, or for a multi-release jar's later classes, never loads them.
fn is_loaded(name: &str) -> bool {
    name.ends_with(".class") && !name.starts_with("META-INF/") && !name.ends_with("module-info.class")
}

impl Linkage {
    pub fn read(jar: &Path) -> Result<Self, ArchiveError> {
        let classes = archive::read(jar, is_loaded, |path, bytes| {
            let file =
                cafebabe::parse_class_with_options(bytes?, ParseOptions::default().parse_bytecode(false)).ok()?;
            // A class in any other place, such as a test's data, cannot be loaded.
            (path.strip_suffix(".class") == Some(&file.this_class)).then_some(())?;
            let fields = file.fields.iter().map(|it| member_key(&it.name, &it.descriptor.to_string()));
            let methods = file.methods.iter().map(|it| member_key(&it.name, &it.descriptor.to_string()));
            let mut members: Vec<_> = fields.chain(methods).collect();
            members.sort_unstable();
            let parents = file.super_class.iter().chain(&file.interfaces).map(|name| (**name).into()).collect();
            let references: Vec<_> = file.constantpool_iter().filter_map(reference).collect();
            Some((Box::from(&*file.this_class), Declared { parents, members }, references, file.major_version))
        })?;
        let (mut linkage, mut references) = (Self::default(), BTreeSet::new());
        for (name, declared, own_references, major) in classes {
            linkage.classes.insert(name, declared);
            linkage.level = linkage.level.max(u32::from(major).checked_sub(LEVEL_OFFSET));
            references.extend(own_references);
        }
        let is_outward = |it: &Reference| resolves(it, &|name| linkage.classes.get(name)) != Some(true);
        linkage.references = references.into_iter().filter(is_outward).collect();
        Ok(linkage)
    }

    /// The lowest Java that loads all its classes. `None` if it has none.
    pub fn java_level(&self) -> Option<u32> {
        self.level
    }

    /// `class` is written as in `java.util.Map$Entry`.
    pub fn has_class(&self, class: &str) -> bool {
        self.classes.contains_key(class.replace('.', "/").as_str())
    }

    /// Whether its code refers to this class of another jar.
    pub fn refers_to(&self, class: &str) -> bool {
        let class = class.replace('.', "/");
        self.references.iter().any(|it| it.class == class)
    }

    pub fn has_package(&self, name: &str) -> bool {
        let name = name.replace('.', "/");
        self.classes.keys().any(|class| package(class) == name)
    }
}

fn reference(item: ConstantPoolItem) -> Option<Reference> {
    let (class, member) = match item {
        ConstantPoolItem::ClassInfo(class) => (class, None),
        ConstantPoolItem::FieldRef(it) | ConstantPoolItem::MethodRef(it) | ConstantPoolItem::InterfaceMethodRef(it) => {
            (it.class_name, Some(it.name_and_type))
        }
        _ => return None,
    };
    let member = member.map(|member| (member.name.into(), member.descriptor.into()));
    let is_given = ["[", "java/", "jdk/", "sun/"].iter().any(|start| class.starts_with(start));
    (!is_given).then(|| Reference { class: class.into(), member })
}

/// `None` if a class that is not at hand, such as the JDK's, may have the member.
fn resolves<'d>(reference: &Reference, find: &dyn Fn(&str) -> Option<&'d Declared>) -> Option<bool> {
    let Some(class) = find(&reference.class) else { return Some(false) };
    let Some((name, descriptor)) = &reference.member else { return Some(true) };
    let (key, mut pending, mut seen) = (member_key(name, descriptor), vec![class], FxHashSet::default());
    let mut is_known = true;
    while let Some(class) = pending.pop() {
        if class.members.binary_search(&key).is_ok() {
            return Some(true);
        }
        for parent in class.parents.iter().filter(|parent| name != "<init>" && seen.insert(*parent)) {
            match (find(parent), &**parent) {
                (Some(parent), _) => pending.push(parent),
                (_, OBJECT) if OBJECT_METHODS.contains(&name.as_str()) => return Some(true),
                (_, OBJECT | "java/io/Serializable" | "java/lang/Cloneable") => {}
                (_, "java/io/Closeable" | "java/lang/AutoCloseable") => is_known &= name != "close",
                (_, "java/lang/Comparable") => is_known &= name != "compareTo",
                (_, "java/lang/Enum") => is_known &= !descriptor.starts_with('(') || !is_enum_method(name),
                _ => is_known = false,
            }
        }
    }
    is_known.then_some(false)
}

fn is_enum_method(name: &str) -> bool {
    ["name", "ordinal", "compareTo", "getDeclaringClass", "valueOf", "describeConstable"].contains(&name)
        || OBJECT_METHODS.contains(&name)
}

/// The references that do not resolve, in order. Of two jars with one class, the first counts.
///
/// A working class path has some too, in code that never runs, so compare two class paths' lists.
pub fn broken_links(class_path: &[&Linkage]) -> Vec<BrokenLink> {
    let (mut classes, mut packages) = (FxHashMap::default(), FxHashMap::default());
    for (place, jar) in class_path.iter().enumerate() {
        for (name, declared) in &jar.classes {
            classes.entry(&**name).or_insert((place, declared));
            packages.entry(package(name)).or_insert(place);
        }
    }
    let find = |name: &str| classes.get(name).map(|(_, declared)| *declared);
    let mut broken = Vec::new();
    for (from, jar) in class_path.iter().enumerate() {
        for reference in jar.references.iter().filter(|reference| resolves(reference, &find) == Some(false)) {
            let holder = classes.get(reference.class.as_str()).map(|(place, _)| *place);
            // A missing class is listed once, without its members.
            if holder.is_none() && reference.member.is_some() {
                continue;
            }
            let member = reference.member.as_ref().map(|(name, descriptor)| {
                format!("{name}{}{descriptor}", if descriptor.starts_with('(') { "" } else { ":" })
            });
            let holder = holder.or_else(|| packages.get(package(&reference.class)).copied());
            broken.push(BrokenLink { from, holder, class: reference.class.replace('/', "."), member });
        }
    }
    broken
}
