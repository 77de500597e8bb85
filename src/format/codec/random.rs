//! Random values for sample messages, which look alike in every format.

/// Returns a random word for a sample.
pub fn word(random: &mut fastrand::Rng) -> String {
    const WORDS: [&str; 12] =
        ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", "inlet", "juniper", "kelp", "lotus"];
    format!("{}-{}", WORDS[random.usize(..WORDS.len())], random.u8(..100))
}

/// Returns a random time in the 2020s for a sample, in seconds from 1970.
pub fn instant(random: &mut fastrand::Rng) -> i64 {
    random.i64(1_577_836_800..1_893_456_000)
}

/// Returns a random UUID of version 4.
pub fn uuid(random: &mut fastrand::Rng) -> [u8; 16] {
    uuid::Builder::from_random_bytes(random.u128(..).to_be_bytes()).into_uuid().into_bytes()
}
