#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| schemactl::fuzzing::http_reply(input));
