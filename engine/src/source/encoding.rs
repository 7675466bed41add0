//! Character sets and byte order marks.

use super::Unreadable;

/// How far into a file a NUL byte marks it as binary; git looks as far.
const BINARY_PROBE: usize = 8000;

/// In [`Charset::LooseUtf8`] the bad byte `b` is the character `STRAY_BYTES + b`.
const STRAY_BYTES: u32 = 0x10_FE00;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Charset {
    #[default]
    Utf8,
    /// UTF-8 for a reader that passes over bad bytes, as Node does. Each of those is kept as a private-use character.
    LooseUtf8,
    Utf16Le,
    Utf16Be,
    /// ISO 8859-1 proper. The web's label of that name means windows-1252.
    Latin1,
    Legacy(&'static encoding_rs::Encoding),
}

impl Charset {
    /// UTF-8 where that is valid, else windows-1252, which keeps every byte of any 8-bit charset.
    pub fn guess(bytes: &[u8]) -> Self {
        if str::from_utf8(bytes).is_ok() { Self::Utf8 } else { Self::Legacy(encoding_rs::WINDOWS_1252) }
    }

    /// UTF-8, with any bad bytes kept as they are.
    pub fn loose_utf8(bytes: &[u8]) -> Self {
        if str::from_utf8(bytes).is_ok() { Self::Utf8 } else { Self::LooseUtf8 }
    }

    /// The charset of a name as Python, Java or XML spell it.
    pub fn named(label: &str) -> Result<Self, Unreadable> {
        let spelled = label.to_ascii_lowercase().replace('_', "-");
        // Emacs appends the line end to the name.
        let name = ["-unix", "-dos", "-mac"].iter().find_map(|end| spelled.strip_suffix(end)).unwrap_or(&spelled);
        let name = match name {
            "utf-8" | "utf8" | "utf-8-sig" | "u8" | "utf" | "ascii" | "us-ascii" => return Ok(Self::Utf8),
            "latin-1" | "latin1" | "latin" | "l1" | "iso-8859-1" | "iso8859-1" | "iso-latin-1" | "8859" | "8859-1" => {
                return Ok(Self::Latin1);
            }
            "cp932" => "shift_jis",
            "cp936" | "ms936" | "euc-cn" => "gbk",
            "cp949" | "ms949" | "euckr" => "euc-kr",
            "cp950" | "ms950" => "big5",
            "cp874" | "ms874" => "windows-874",
            "eucjp" => "euc-jp",
            "latin-2" => "iso-8859-2",
            "latin-9" | "latin9" => "iso-8859-15",
            "mac-roman" | "macroman" => "macintosh",
            other => other,
        };
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())
            .filter(|encoding| encoding.is_ascii_compatible())
            .map(Self::Legacy)
            .ok_or_else(|| Unreadable::UnknownEncoding(label.to_owned()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 | Self::LooseUtf8 => "UTF-8",
            Self::Utf16Le => "UTF-16LE",
            Self::Utf16Be => "UTF-16BE",
            Self::Latin1 => "ISO-8859-1",
            Self::Legacy(encoding) => encoding.name(),
        }
    }

    fn mark(self) -> &'static [u8] {
        match self {
            Self::Utf8 => b"\xEF\xBB\xBF",
            Self::Utf16Le => b"\xFF\xFE",
            Self::Utf16Be => b"\xFE\xFF",
            Self::LooseUtf8 | Self::Latin1 | Self::Legacy(_) => b"",
        }
    }

    fn decode(self, bytes: Vec<u8>) -> Result<String, Unreadable> {
        let bad_after = |good: &[u8]| Unreadable::Undecodable {
            charset: self.name(),
            line: memchr::memchr_iter(b'\n', good).count() + 1,
        };
        let encoding = match self {
            Self::Utf8 => {
                return String::from_utf8(bytes)
                    .map_err(|error| bad_after(&error.as_bytes()[..error.utf8_error().valid_up_to()]));
            }
            Self::LooseUtf8 => {
                let strays = |byte: &u8| char::from_u32(STRAY_BYTES + u32::from(*byte));
                let chunks = bytes.utf8_chunks();
                let text: String =
                    chunks.flat_map(|it| it.valid().chars().chain(it.invalid().iter().filter_map(strays))).collect();
                return (self.encode(&text) == Some(bytes)).then_some(text).ok_or(Unreadable::Lossy(self.name()));
            }
            Self::Latin1 => return Ok(encoding_rs::mem::decode_latin1(&bytes).into_owned()),
            Self::Utf16Le => encoding_rs::UTF_16LE,
            Self::Utf16Be => encoding_rs::UTF_16BE,
            Self::Legacy(encoding) => encoding,
        };
        let (text, malformed) = encoding.decode_without_bom_handling(&bytes);
        if malformed {
            return Err(bad_after(text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or("").as_bytes()));
        }
        if self.encode(&text).as_deref() != Some(&bytes) {
            return Err(Unreadable::Lossy(self.name()));
        }
        Ok(text.into_owned())
    }

    fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Utf8 => Some(text.as_bytes().to_vec()),
            Self::LooseUtf8 => {
                let mut bytes = Vec::with_capacity(text.len());
                for character in text.chars() {
                    match u8::try_from(u32::from(character).wrapping_sub(STRAY_BYTES)) {
                        Ok(stray) => bytes.push(stray),
                        Err(_) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
                    }
                }
                Some(bytes)
            }
            Self::Utf16Le => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Self::Latin1 => text.chars().map(|character| u8::try_from(character).ok()).collect(),
            Self::Legacy(encoding) => {
                let (bytes, _, unmappable) = encoding.encode(text);
                (!unmappable).then(|| bytes.into_owned())
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Encoding {
    pub charset: Charset,
    pub byte_order_mark: bool,
}

impl Encoding {
    /// Reads `bytes` by their byte order mark, else in the charset that `choose` finds for them.
    pub fn decode(
        mut bytes: Vec<u8>,
        choose: impl FnOnce(&[u8]) -> Result<Charset, Unreadable>,
    ) -> Result<(String, Self), Unreadable> {
        let marked =
            [Charset::Utf8, Charset::Utf16Le, Charset::Utf16Be].into_iter().find(|set| bytes.starts_with(set.mark()));
        let wide = matches!(marked, Some(Charset::Utf16Le | Charset::Utf16Be));
        if !wide && memchr::memchr(0, &bytes[..bytes.len().min(BINARY_PROBE)]).is_some() {
            return Err(Unreadable::Binary);
        }
        let charset = match marked {
            Some(charset) => {
                bytes.drain(..charset.mark().len());
                charset
            }
            None => choose(&bytes)?,
        };
        Ok((charset.decode(bytes)?, Self { charset, byte_order_mark: marked.is_some() }))
    }

    /// Reads a file that cannot say what its charset is, other than by a byte order mark.
    pub fn guess(bytes: Vec<u8>) -> Result<(String, Self), Unreadable> {
        Self::decode(bytes, |bytes| Ok(Charset::guess(bytes)))
    }

    /// The bytes of `text`, or `None` if the charset lacks one of its characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let bytes = self.charset.encode(text)?;
        Some(if self.byte_order_mark { [self.charset.mark(), &bytes].concat() } else { bytes })
    }

    pub fn can_encode(self, text: &str) -> bool {
        self.charset == Charset::Utf8 || self.charset.encode(text).is_some()
    }
}
