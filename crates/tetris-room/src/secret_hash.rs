//! The hash of a token or a key. The server never keeps the secret itself.

use std::fmt;

use sha2::{Digest, Sha256};
use tetris_net::Secret;

/// The first half of a secret's SHA-256. A secret is 128 random bits, so it needs no salt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SecretHash(u128);

impl SecretHash {
    /// Stands in for the key of a player who has been deleted. No secret is known that has this hash.
    pub const NOBODY: SecretHash = SecretHash(0);

    pub fn of(secret: Secret) -> SecretHash {
        SecretHash(
            Sha256::digest(secret.0).iter().take(16).fold(0, |bits, &byte| bits << 8 | u128::from(byte)),
        )
    }

    /// Reads the hexadecimal form that `Display` writes.
    pub fn parse(text: &str) -> Option<SecretHash> {
        u128::from_str_radix(text, 16).ok().map(SecretHash)
    }
}

impl fmt::Display for SecretHash {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}
