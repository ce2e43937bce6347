//! Tests of the readers, the writers and spelling.

mod att;
mod consumers;
mod dot;
mod expression;
mod jflap;
mod round_trip;
mod spelling;
mod support;
mod writers;
