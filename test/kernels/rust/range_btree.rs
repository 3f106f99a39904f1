// Insertions, removals and range queries in a BTreeMap.
use std::collections::BTreeMap;
use std::hint::black_box;

const ROUNDS: u32 = 250;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn trade(book: &mut BTreeMap<u32, u32>, mut seed: u32, orders: u32) -> u32 {
    let mut volume = 0;
    for order in 0..orders {
        let price = random(&mut seed) % 4096;
        if book.remove(&price).is_none() {
            book.insert(price, order);
        }
        volume += book.range(price..).take(4).map(|(_, amount)| amount).sum::<u32>();
    }
    volume
}

fn main() {
    let mut book = BTreeMap::new();
    let mut checksum = 0u32;
    for round in 0..ROUNDS {
        checksum = checksum.wrapping_mul(31) ^ trade(&mut book, checksum ^ round, black_box(2000));
    }
    println!("{checksum} {}", book.len());
}
