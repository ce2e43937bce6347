//! Editor features for Nerode specs, on byte offsets.
