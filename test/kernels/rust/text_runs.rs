// Run-length coding into a String, and decoding back, one char at a time.
use std::hint::black_box;
use std::iter::repeat;

const ROUNDS: u32 = 890;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn encode(text: &str, out: &mut String) {
    out.clear();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let mut count = 1;
        while count < 9 && chars.next_if_eq(&c).is_some() {
            count += 1;
        }
        out.push(char::from_digit(count, 10).unwrap());
        out.push(c);
    }
}

#[inline(never)]
fn decode(code: &str, out: &mut String) -> Option<()> {
    out.clear();
    let mut chars = code.chars();
    while let Some(digit) = chars.next() {
        out.extend(repeat(chars.next()?).take(digit.to_digit(10)? as usize));
    }
    Some(())
}

fn main() {
    let mut seed = 15;
    let mut text: String = (0..black_box(8000))
        .map(|_| ['a', 'a', 'a', 'a', 'b', 'ß'][random(&mut seed) as usize % 6])
        .collect();
    let mut code = String::new();
    let mut checksum = 0usize;
    for _ in 0..ROUNDS {
        encode(&text, &mut code);
        decode(&code, &mut text).unwrap();
        checksum = checksum.wrapping_mul(31) ^ (code.len() + text.len());
        text.push(if checksum % 3 == 0 { 'b' } else { 'a' });
    }
    println!("{checksum}");
}
