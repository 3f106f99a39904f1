// Counting with the entry interface of a HashMap, and look-ups in it.
use std::collections::hash_map::{DefaultHasher, HashMap};
use std::hash::BuildHasherDefault;
use std::hint::black_box;

const ROUNDS: u32 = 790;

// The usual hash function with fixed keys, so that every run does the same work.
type Counts = HashMap<u32, u32, BuildHasherDefault<DefaultHasher>>;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn tally(counts: &mut Counts, keys: &[u32], shift: u32) -> u32 {
    counts.clear();
    for &key in keys {
        *counts.entry(key).or_insert(0) += 1;
    }
    keys.iter().filter_map(|key| counts.get(&(key + shift))).sum()
}

fn main() {
    let mut seed = 7;
    let keys: Vec<u32> = (0..black_box(5000)).map(|_| random(&mut seed) % 3000).collect();
    let mut counts = Counts::default();
    let mut checksum = 0u32;
    for _ in 0..ROUNDS {
        checksum = checksum.wrapping_mul(31) ^ tally(&mut counts, &keys, checksum % 101);
    }
    println!("{checksum}");
}
