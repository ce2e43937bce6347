//! A run of L*, step by step.
