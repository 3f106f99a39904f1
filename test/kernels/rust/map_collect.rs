// A Vec built by mapping a range and collecting it.
use std::hint::black_box;

const ROUNDS: u32 = 59000;

#[inline(never)]
fn table(n: u32, salt: u32) -> Vec<u32> {
    (0..n).map(|i| (i.wrapping_mul(3) ^ salt) + (i >> 2)).collect()
}

fn main() {
    let n = black_box(8000);
    let mut checksum = 0u32;
    for round in 0..ROUNDS {
        let values = table(n, (checksum ^ round) >> 8);
        let sample = values[checksum as usize % values.len()];
        checksum = checksum.wrapping_mul(31).wrapping_add(sample);
    }
    println!("{checksum}");
}
