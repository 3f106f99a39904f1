// Sorting pairs by a key, removing duplicates, and binary search.
use std::hint::black_box;

const ROUNDS: u32 = 800;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn median_rank(pairs: &mut Vec<(u16, u32)>) -> u32 {
    pairs.sort_unstable_by_key(|&(group, value)| (group, value));
    pairs.dedup();
    let below = pairs.partition_point(|&(group, _)| group < 32);
    pairs[pairs.len() / 2].1 + below as u32
}

fn main() {
    let mut pairs = Vec::new();
    let mut checksum = 0u32;
    for round in 0..ROUNDS {
        let mut seed = checksum ^ round;
        pairs.clear();
        for _ in 0..black_box(4000) {
            pairs.push((random(&mut seed) as u16 % 64, random(&mut seed) % 500));
        }
        checksum = checksum.wrapping_mul(31) ^ median_rank(&mut pairs);
    }
    println!("{checksum}");
}
