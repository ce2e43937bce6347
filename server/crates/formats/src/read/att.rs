//! AT&T text, as OpenFst, foma and HFST write it.

pub(crate) const IDENTITY: &str = "@_IDENTITY_SYMBOL_@";
pub(crate) const SPACE: &str = "@_SPACE_@";
pub(crate) const TAB: &str = "@_TAB_@";

/// Whether a label is a number, as all are when OpenFst has no symbol table.
pub(crate) fn is_number(label: &str) -> bool {
    !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a label would be read as anything but the symbol with that name.
pub(crate) fn is_reserved(label: &str) -> bool {
    matches!(label, "<eps>" | "<epsilon>" | "@0@") || label.contains("@_")
}
