//! URIs and paths. Clients spell one file in several ways.

use std::path::{Path, PathBuf};

use tower_lsp::lsp_types::Url;

/// The same for every spelling of a URI.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UriKey {
    File(PathBuf),
    Other(Url),
}

impl UriKey {
    pub fn new(uri: &Url) -> UriKey {
        let Some(path) = file_path(uri) else { return UriKey::Other(uri.clone()) };
        let Some(mut text) = path.to_str().map(str::to_owned) else { return UriKey::File(path) };
        let drive = usize::from(text.starts_with('/'));
        if text.get(drive + 1..drive + 2) == Some(":") {
            text[drive..=drive].make_ascii_lowercase();
        }
        UriKey::File(text.into())
    }
}

/// The path of a `file:` URI. One such as `git:/dir/file` has a path too, but is another text.
pub fn file_path(uri: &Url) -> Option<PathBuf> {
    (uri.scheme() == "file").then(|| uri.to_file_path().ok()).flatten()
}

/// The URI of an absolute path, without the `..` that an import may have put in it.
pub fn file_uri(path: &Path) -> Option<Url> {
    Url::parse(Url::from_file_path(path).ok()?.as_str()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(uri: &str) -> UriKey {
        UriKey::new(&Url::parse(uri).unwrap())
    }

    #[test]
    fn spellings_of_one_file_agree() {
        assert_eq!(key("file:///c%3A/%C3%A9.nerode"), key("file:///C:/%c3%a9.nerode"));
        assert_ne!(key("file:///c:/a.nerode"), key("file:///c:/A.nerode"));
        assert_ne!(key("file:///c:/a.nerode"), key("git:/c:/a.nerode"));
    }
}
