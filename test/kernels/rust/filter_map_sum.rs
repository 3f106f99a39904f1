// An iterator chain of filter, map and sum over a slice.
use std::hint::black_box;

const ROUNDS: u32 = 25000;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn sum_of_even_squares(values: &[u32]) -> u64 {
    values.iter().filter(|&&x| x % 2 == 0).map(|&x| u64::from(x) * u64::from(x)).sum()
}

fn main() {
    let mut seed = 5;
    let mut values: Vec<u32> = (0..black_box(10000)).map(|_| random(&mut seed)).collect();
    let mut checksum = 0u64;
    for _ in 0..ROUNDS {
        checksum = checksum.wrapping_mul(31) ^ sum_of_even_squares(&values);
        let place = checksum as usize % values.len();
        values[place] = random(&mut seed);
    }
    println!("{checksum}");
}
