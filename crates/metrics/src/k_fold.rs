//! The k-fold split.

use rand::seq::SliceRandom;

/// Shuffles `items` and splits them evenly into `count` test sets, each ascending.
pub fn k_fold(items: &[u32], count: usize, seed: u64, repeat: u32) -> impl Iterator<Item = Vec<u32>> + use<> {
    let mut shuffled = items.to_vec();
    shuffled.shuffle(&mut mnet_learn::generator(seed, &format!("folds {repeat}")));
    (0..count).map(move |fold| {
        let mut test: Vec<u32> = shuffled.iter().skip(fold).step_by(count).copied().collect();
        test.sort_unstable();
        test
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folds_are_an_even_partition_that_follows_seed_and_repeat() {
        let proteins: Vec<u32> = (0..23).map(|protein| protein * 2).collect();
        let tests = |seed, repeat| k_fold(&proteins, 5, seed, repeat).collect::<Vec<_>>();
        assert_eq!(tests(1, 1).iter().map(Vec::len).collect::<Vec<_>>(), [5, 5, 5, 4, 4]);
        let mut all = tests(1, 1).concat();
        all.sort_unstable();
        assert_eq!(all, proteins);
        assert_eq!(tests(1, 1), tests(1, 1));
        assert_ne!(tests(1, 1), tests(2, 1));
        assert_ne!(tests(1, 1), tests(1, 2));
    }
}
