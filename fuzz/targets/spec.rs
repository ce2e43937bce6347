#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| nerode_fuzz::check_parser(text));
