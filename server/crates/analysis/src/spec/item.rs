//! How the definitions and assertions of a spec are numbered.

/// A definition of one [`Spec`](crate::Spec), counted in source order. `spec[id]` reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DefinitionId(pub u32);

/// An assertion of one [`Spec`](crate::Spec), counted in source order. `spec[id]` reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssertionId(pub u32);

/// Something that has findings of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    /// A `let`, a machine or an imported name.
    Definition(DefinitionId),
    /// An `assert`.
    Assertion(AssertionId),
}
