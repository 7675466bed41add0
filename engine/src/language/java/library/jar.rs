//! Reads classes from a jar.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use cafebabe::attributes::{AttributeData, AttributeInfo};
use cafebabe::{ClassFile, ParseOptions};
use rustc_hash::FxHashSet;
use zip::ZipArchive;

use super::{compiled_member, describe_class};
use crate::language::java::model::declaration::{ClassDeclaration, MemberDeclaration, Origin, Written};
use crate::language::java::model::{MemberKind, Modifiers};

const SYNTHETIC: u16 = 0x1000;
/// No compiler writes a class file near this size, so one that inflates past it is not read.
const MAX_CLASS_SIZE: u64 = 16 << 20;

pub struct Jar {
    archive: ZipArchive<Reopening>,
    /// With `/` between their parts.
    packages: FxHashSet<Box<str>>,
}

/// A file that each clone opens anew, so that a class path of a thousand jars holds no file open.
struct Reopening {
    path: Arc<Path>,
    file: Option<BufReader<File>>,
}

impl Reopening {
    fn file(&mut self) -> io::Result<&mut BufReader<File>> {
        let file = self.file.take().map_or_else(|| File::open(&self.path).map(BufReader::new), Ok)?;
        Ok(self.file.insert(file))
    }
}

impl Clone for Reopening {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), file: None }
    }
}

impl Read for Reopening {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Seek for Reopening {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file()?.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file()?.stream_position()
    }
}

impl Jar {
    /// `None` if the file is no zip archive; its classes are then missing.
    pub fn open(path: &Path) -> Option<Self> {
        let archive = ZipArchive::new(Reopening { path: path.into(), file: None }).ok()?;
        let mut packages = FxHashSet::default();
        for name in archive.file_names().flatten() {
            if let Some((package, _)) = name.strip_suffix(".class").and_then(|name| name.rsplit_once('/'))
                && !packages.contains(package)
            {
                packages.insert(package.into());
            }
        }
        Some(Self { archive: archive.clone(), packages })
    }

    pub fn has_package(&self, package: &str) -> bool {
        self.packages.contains(&*package.replace('.', "/"))
    }

    pub fn class(&self, binary_name: &str, origin: Origin) -> Option<ClassDeclaration> {
        let index = self.archive.index_for_name(&(binary_name.replace('.', "/") + ".class"))?;
        let mut bytes = Vec::new();
        self.archive.clone().by_index(index).ok()?.take(MAX_CLASS_SIZE).read_to_end(&mut bytes).ok()?;
        let file = cafebabe::parse_class_with_options(&bytes, ParseOptions::default().parse_bytecode(false)).ok()?;
        declaration(&file, ClassDeclaration::new(binary_name, origin))
    }
}

fn signature<'a>(attributes: &'a [AttributeInfo]) -> Option<&'a str> {
    attributes.iter().find_map(|it| if let AttributeData::Signature(text) = &it.data { Some(&**text) } else { None })
}

fn declaration(file: &ClassFile, mut class: ClassDeclaration) -> Option<ClassDeclaration> {
    let mut flags = file.access_flags.bits();
    let mut takes_outer = false;
    let nestings = file
        .attributes
        .iter()
        .filter_map(|it| if let AttributeData::InnerClasses(all) = &it.data { Some(all) } else { None });
    for nesting in nestings.flatten() {
        if *nesting.inner_class_info == *file.this_class {
            flags = nesting.access_flags.bits();
            takes_outer = flags & Modifiers::STATIC == 0;
        } else if nesting.outer_class_info.as_deref() == Some(&*file.this_class) {
            class.nested.extend(nesting.inner_name.as_deref().map(Into::into));
        }
    }
    let parents = || file.super_class.iter().chain(&file.interfaces).map(|name| format!("L{name};")).collect();
    describe_class(&mut class, flags, &signature(&file.attributes).map_or_else(parents, str::to_owned))?;

    let fields =
        file.fields.iter().map(|it| (&it.name, it.access_flags.bits(), it.descriptor.to_string(), &it.attributes));
    let methods =
        file.methods.iter().map(|it| (&it.name, it.access_flags.bits(), it.descriptor.to_string(), &it.attributes));
    for (name, flags, descriptor, attributes) in fields.chain(methods) {
        if flags & (SYNTHETIC | Modifiers::PRIVATE) == 0 && name != "<clinit>" {
            let generic = signature(attributes);
            let mut member = compiled_member(name, flags, generic.unwrap_or(&descriptor))?;
            // An inner class's constructor takes the outer instance, which no caller writes.
            if takes_outer
                && generic.is_none()
                && member.kind == MemberKind::Constructor
                && !member.parameters.is_empty()
            {
                member.parameters.remove(0);
            }
            class.members.push(with_exceptions(member, attributes));
        }
    }
    Some(class)
}

/// A signature lists the exceptions only if one is generic.
fn with_exceptions(mut member: MemberDeclaration, attributes: &[AttributeInfo]) -> MemberDeclaration {
    for attribute in attributes {
        if let (AttributeData::Exceptions(names), []) = (&attribute.data, &member.throws[..]) {
            member.throws = names.iter().map(|name| Written::binary(&name.replace('/', "."))).collect();
        }
    }
    member
}
