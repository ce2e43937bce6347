//! Angluin's L* behind a Teacher trait.
