// Splitting UTF-8 text into words and decoding their chars.
use std::hint::black_box;

const ROUNDS: u32 = 2200;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn score(text: &str, wanted: char) -> usize {
    let mut total = 0;
    for word in text.split_whitespace() {
        total += word.chars().filter(|c| c.to_ascii_lowercase() == wanted).count();
        if word.chars().eq(word.chars().rev()) {
            total += word.len();
        }
    }
    total
}

fn main() {
    let alphabet: Vec<char> = "abcdeABCDEfghé√   ".chars().collect();
    let mut seed = 2;
    let text: String = (0..black_box(10000))
        .map(|_| alphabet[random(&mut seed) as usize % alphabet.len()])
        .collect();
    let mut checksum = 0usize;
    for _ in 0..ROUNDS {
        checksum = checksum.wrapping_mul(31) ^ score(&text, alphabet[checksum % alphabet.len()]);
    }
    println!("{checksum}");
}
