//! Tests of the readers, the writers and spelling.

mod att;
mod consumers;
mod dot;
mod dot_start;
mod dot_tools;
mod expression;
mod jflap;
mod jflap8;
mod producers;
mod round_trip;
mod spelling;
mod support;
mod writers;
