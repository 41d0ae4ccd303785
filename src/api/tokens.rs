//! Users' tokens. One holds a name and an expiry, signed with the site's own token, so nothing is
//! stored and any server can check it.

use hmac::{Hmac, Mac};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use plytale_settings::Secret;
use plytale_story::PlayerName;
use schemars::JsonSchema;
use serde::Serialize;
use sha2::{Digest, Sha256};

pub const USUAL_SECONDS: u32 = 3600;
pub const MOST_SECONDS: u32 = 86_400;

/// A token that opens one user's stories and progress, and nothing else.
#[derive(Serialize, JsonSchema)]
pub struct UserToken {
    /// To send as a bearer token.
    token: String,
    /// When it stops working, in seconds of Unix time.
    expires: i64,
    /// The review app with this user signed in, as a path on this server.
    app: String,
}

impl UserToken {
    pub fn new(user: &PlayerName, expires: i64, key: &Secret) -> UserToken {
        let claim = format!("{}.{expires}", encoded(user.as_str()));
        let token = format!("{claim}.{}", signature(&claim, key));
        UserToken { app: format!("/#token={}", encoded(&token)), token, expires }
    }
}

/// Whose a token is, if it is one of ours and has not expired.
pub fn user_of(token: &str, now: i64, key: &Secret) -> Option<PlayerName> {
    let (claim, signed) = token.rsplit_once('.')?;
    let (name, expires) = claim.split_once('.')?;
    let is_good = is_same(signed, &signature(claim, key)) && now < expires.parse().ok()?;
    percent_decode_str(name).decode_utf8().ok().filter(|_| is_good)?.parse().ok()
}

/// Digests are compared, so the time taken says nothing about the secret.
pub fn is_same(given: &str, secret: &str) -> bool {
    Sha256::digest(given) == Sha256::digest(secret)
}

fn signature(claim: &str, key: &Secret) -> String {
    let signer = Hmac::<Sha256>::new_from_slice(key.reveal().trim().as_bytes());
    let signer = signer.expect("a key may have any length").chain_update(format!("user {claim}"));
    format!("{:x}", signer.finalize().into_bytes())
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_good_for_its_own_name_key_and_time_alone() {
        let (name, key): (PlayerName, Secret) = ("Ann É. Lee".parse().unwrap(), "key".into());
        let token = UserToken::new(&name, 100, &key).token;
        assert_eq!(user_of(&token, 99, &key), Some(name));
        assert_eq!(user_of(&token, 100, &key), None);
        assert_eq!(user_of(&token, 99, &"other".into()), None);
        for (from, to) in [("ann", "bob"), (".100.", ".900.")] {
            assert_eq!(user_of(&token.replace(from, to), 99, &key), None);
        }
    }
}
