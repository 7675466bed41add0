//! The passwords that `mvn --encrypt-password` writes. The proxy needs them plain, and no sandbox gets the master key.

use aes::cipher::block_padding::Pkcs7;
use aes::cipher::{BlockDecryptMut, KeyIvInit};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

/// The master password is itself encrypted, with this one.
const MASTER_KEY: &str = "settings.security";

/// As Maven does, it takes what cannot be decrypted for the password itself.
pub(super) fn plain(written: &str, master: Option<&str>) -> String {
    let master = master.and_then(|master| decrypted(master, MASTER_KEY));
    master.and_then(|master| decrypted(written, &master)).unwrap_or_else(|| written.to_owned())
}

/// Between braces: eight bytes of salt, the length of the filler, the text in AES-128-CBC, and the filler.
fn decrypted(written: &str, key: &str) -> Option<String> {
    let mut bytes = BASE64_STANDARD.decode(written.split_once('{')?.1.split_once('}')?.0).ok()?;
    let (salt, rest) = bytes.split_at_mut_checked(8)?;
    let (filler, rest) = rest.split_first_mut()?;
    let length = rest.len().checked_sub(usize::from(*filler))?;
    let derived = Sha256::new().chain_update(key).chain_update(salt).finalize();
    let cipher = cbc::Decryptor::<aes::Aes128>::new_from_slices(&derived[..16], &derived[16..]).ok()?;
    String::from_utf8(cipher.decrypt_padded_mut::<Pkcs7>(&mut rest[..length]).ok()?.to_vec()).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_reads_what_maven_wrote() {
        let master = Some("{H3dprzHo1IQHwWFF/2zgvuUVsT4Aaxs2xXEUQ0QL/0Y=}");
        assert_eq!(
            super::plain("{d+j8nwOnItMHWl9rK4CZcSztFO2bqES9mdDqYOEH67TXsNCw7aNUf39ppEvrpWXZ}", master),
            "made-up-password"
        );
        assert_eq!(super::plain("{plain}", master), "{plain}");
    }
}
