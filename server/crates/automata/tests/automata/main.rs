//! The learner and its teacher against oracles that share no code with them.

mod anchors;
mod learning;
mod scale;
mod sets;
