//! Settings that hold a password, and must not reach a log or an error.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A token, or a URL that may have a password in it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(String);

impl Secret {
    /// The whole text, with any password. It must not reach a log or an error.
    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// Takes this URL's credentials out of a library's message.
    pub fn scrub(&self, message: &str) -> String {
        let rest = self.0.split_once("://").map_or("", |(_, rest)| rest);
        let credentials = rest.rsplit_once('@').map_or("", |(credentials, _)| credentials);
        match credentials.split_once(':').map_or(credentials, |(_, password)| password) {
            "" => message.to_owned(),
            password => message.replace(password, "(hidden)"),
        }
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Secret {
        Secret(text.to_owned())
    }
}

/// Of a URL, the scheme and the host. It is not parsed, as a badly escaped password defeats that.
impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((scheme, rest)) = self.0.split_once("://") else {
            return f.write_str(if self.0.starts_with(['/', '.', '~']) {
                &self.0
            } else {
                "(hidden)"
            });
        };
        let place = rest.rsplit('@').next().unwrap_or_default();
        write!(f, "{scheme}://{}", place.split(['?', '#']).next().unwrap_or_default())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
