//! Reads the descriptors and generic signatures of class files (JVMS 4.3 and 4.7.9.1).

use crate::language::java::model::Primitive;
use crate::language::java::model::declaration::{TypeParameter, Written};

/// A jar is not trusted to nest its types sanely.
const MAX_DEPTH: usize = 32;

pub struct Signature<'t> {
    rest: &'t str,
    depth: usize,
}

impl<'t> Signature<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { rest: text, depth: 0 }
    }

    pub fn skip(&mut self, expected: u8) -> bool {
        self.rest.strip_prefix(char::from(expected)).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, ends: &[char]) -> Option<&'t str> {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(ends)?);
        Some(taken)
    }

    pub fn type_parameters(&mut self) -> Option<Vec<TypeParameter>> {
        let mut parameters = Vec::new();
        let has_any = self.skip(b'<');
        while has_any && !self.skip(b'>') {
            let mut parameter = TypeParameter { name: self.until(&[':'])?.into(), bounds: Vec::new() };
            while self.skip(b':') {
                if !self.rest.starts_with(':') {
                    parameter.bounds.push(self.next_type()?);
                }
            }
            parameters.push(parameter);
        }
        Some(parameters)
    }

    /// The types up to and past a closing bracket, or to the end.
    pub fn types(&mut self) -> Option<Vec<Written>> {
        let mut types = Vec::new();
        while !(self.rest.is_empty() || self.skip(b')') || self.skip(b'>')) {
            self.skip(b'^');
            types.push(self.next_type()?);
        }
        Some(types)
    }

    pub fn next_type(&mut self) -> Option<Written> {
        let letter = self.rest.bytes().next().filter(|_| self.depth < MAX_DEPTH)?;
        self.rest = self.rest.get(1..)?;
        self.depth += 1;
        let written = match letter {
            b'L' => self.class()?,
            b'T' => {
                let name = self.until(&[';'])?;
                self.skip(b';');
                Written::Named(name.into(), Vec::new())
            }
            b'[' => self.next_type()?.array(),
            b'*' => Written::Wildcard,
            b'+' => Written::Extends(self.next_type()?.into()),
            b'-' => Written::Super(self.next_type()?.into()),
            _ => Written::Primitive(Primitive::of_letter(letter)?),
        };
        self.depth -= 1;
        Some(written)
    }

    /// The type arguments of outer classes are dropped.
    fn class(&mut self) -> Option<Written> {
        let mut name = String::new();
        loop {
            name += &self.until(&['<', '.', ';'])?.replace('/', ".");
            let arguments = if self.skip(b'<') { self.types()? } else { Vec::new() };
            if !self.skip(b'.') {
                return self.skip(b';').then(|| Written::Binary(name.into(), arguments));
            }
            name.push('$');
        }
    }
}
