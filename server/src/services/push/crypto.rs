//! The site's signature (RFC 8292) and a message's encryption (RFC 8291), by `web-push-native`.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use web_push_native::jwt_simple::prelude::{Claims, ECDSAP256KeyPairLike, ECDSAP256PublicKeyLike, ES256KeyPair};
use web_push_native::{Auth, p256};

use crate::model::push::Subscription;
use crate::store::{self, StoreError};

/// RFC 8292 allows 24 hours.
const TOKEN_LIFETIME: Duration = Duration::from_secs(12 * 3600);
/// Apple asks for a new token no more often.
const TOKEN_REUSED_FOR: Duration = Duration::from_secs(3600);

pub struct SiteKey {
    pair: ES256KeyPair,
    /// By the service's origin, each with the time of its making.
    tokens: Mutex<HashMap<String, (String, Instant)>>,
}

impl SiteKey {
    /// A new key, as it is stored.
    pub fn generate() -> String {
        BASE64.encode(ES256KeyPair::generate().to_bytes())
    }

    pub fn read(stored: &str) -> store::Result<SiteKey> {
        let pair = BASE64.decode(stored).ok().and_then(|bytes| ES256KeyPair::from_bytes(&bytes).ok());
        let pair = pair.ok_or_else(|| StoreError::Damaged("the push key can't be read".into()))?;
        Ok(SiteKey { pair, tokens: Mutex::default() })
    }

    pub fn public(&self) -> String {
        BASE64.encode(self.pair.public_key().public_key().to_bytes_uncompressed())
    }

    /// The `Authorization` header. The crate's own builder would leave the port out of the origin.
    pub fn authorization(&self, origin: &str, contact: &str) -> Option<String> {
        let mut tokens = self.tokens.lock();
        tokens.retain(|_, (_, made)| made.elapsed() < TOKEN_REUSED_FOR);
        if !tokens.contains_key(origin) {
            let mut claims = Claims::create(TOKEN_LIFETIME.into()).with_audience(origin).with_subject(contact);
            // A service whose clock is behind ours would refuse a token that starts now.
            claims.invalid_before = None;
            let header = format!("vapid t={}, k={}", self.pair.sign(claims).ok()?, self.public());
            tokens.insert(origin.to_owned(), (header, Instant::now()));
        }
        tokens.get(origin).map(|(header, _)| header.clone())
    }
}

pub struct BrowserKeys {
    public: p256::PublicKey,
    auth: Auth,
}

impl BrowserKeys {
    pub fn of(subscription: &Subscription) -> Option<BrowserKeys> {
        let public = p256::PublicKey::from_sec1_bytes(&BASE64.decode(&subscription.p256dh).ok()?).ok()?;
        let auth: [u8; 16] = BASE64.decode(&subscription.auth).ok()?.try_into().ok()?;
        Some(BrowserKeys { public, auth: auth.into() })
    }

    pub fn encrypt(&self, message: Vec<u8>) -> Option<Vec<u8>> {
        web_push_native::encrypt(message, &self.public, &self.auth).ok()
    }

    /// The `Topic` header, of RFC 8030's 32 characters. The service can read it, and a room's code is a secret.
    pub fn hide_topic(&self, topic: &str) -> String {
        BASE64.encode(&Sha256::new().chain_update(self.auth).chain_update(topic).finalize()[..24])
    }
}
