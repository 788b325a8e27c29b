//! Random numbers that stay the same from release to release.

use rand::SeedableRng;

/// A named algorithm, because `StdRng` changes between versions of `rand`.
pub type Generator = rand_xoshiro::Xoshiro256PlusPlus;

/// The generator for one `purpose` under a user's `seed`. Different purposes get unrelated streams.
pub fn generator(seed: u64, purpose: &str) -> Generator {
    // FNV-1a: the standard library's hashers are not stable either.
    let bytes = seed.to_le_bytes().into_iter().chain(purpose.bytes());
    Generator::seed_from_u64(
        bytes
            .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
    )
}
