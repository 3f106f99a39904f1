// Byte slices read as words through chunks_exact and try_into, and scanned through windows.
use std::hint::black_box;

const ROUNDS: u32 = 5000;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn digest(bytes: &[u8]) -> u32 {
    let mut lanes = [1u32, 2, 3, 4];
    let mut blocks = bytes.chunks_exact(16);
    for block in &mut blocks {
        for (lane, word) in lanes.iter_mut().zip(block.chunks_exact(4)) {
            let word = u32::from_le_bytes(word.try_into().unwrap());
            *lane = lane.wrapping_add(word).rotate_left(13).wrapping_mul(2654435761);
        }
    }
    let tail: u32 = blocks.remainder().iter().map(|&byte| u32::from(byte)).sum();
    let rises = bytes.windows(2).filter(|pair| pair[0] < pair[1]).count();
    lanes.iter().fold(tail + rises as u32, |hash, lane| hash ^ lane)
}

fn main() {
    let mut seed = 3;
    let mut bytes: Vec<u8> = (0..black_box(20005)).map(|_| random(&mut seed) as u8).collect();
    let mut checksum = 0u32;
    for round in 0..ROUNDS {
        checksum = checksum.wrapping_mul(31) ^ digest(&bytes);
        let place = checksum as usize % bytes.len();
        bytes[place] = round as u8;
    }
    println!("{checksum}");
}
