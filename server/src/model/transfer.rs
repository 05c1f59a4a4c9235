//! A token that waits in the store for another device. Only its code opens it, and the store has only the code's hash.

use aes_gcm::aead::Aead;
use aes_gcm::{Aes256Gcm, KeyInit, Nonce};
use sha2::{Digest, Sha256};

use super::ids::{Token, TransferCode};

impl TransferCode {
    pub fn hash(&self) -> String {
        hex::encode(Sha256::digest(format!("lookup {self}")))
    }

    /// The nonce can be fixed, since each code seals one token.
    pub fn seal(&self, token: Token) -> String {
        let sealed = self.cipher().encrypt(&Nonce::default(), token.reveal().as_bytes());
        hex::encode(sealed.expect("a token is far below the cipher's limit of length"))
    }

    pub fn open(&self, sealed: &str) -> Option<Token> {
        let token = self.cipher().decrypt(&Nonce::default(), &*hex::decode(sealed).ok()?).ok()?;
        String::from_utf8(token).ok().map(Token::from)
    }

    fn cipher(&self) -> Aes256Gcm {
        let key: [u8; 32] = Sha256::digest(format!("key {self}")).into();
        Aes256Gcm::new(&key.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_its_own_code_opens_a_token() {
        let (code, token) = (TransferCode::generate(), Token::generate());
        let sealed = code.seal(token.clone());
        let typed = TransferCode::parse(&code.to_string().to_uppercase().replace('-', " ")).unwrap();
        assert_eq!((typed.hash(), typed.open(&sealed).unwrap().hash()), (code.hash(), token.hash()));
        assert!(TransferCode::generate().open(&sealed).is_none());
    }
}
