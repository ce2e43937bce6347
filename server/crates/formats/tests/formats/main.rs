//! Tests of the readers and the writers.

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
mod support;
mod writers;
