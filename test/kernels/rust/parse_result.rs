// A recursive-descent calculator over peekable bytes, with Result, ? and checked arithmetic.
use std::hint::black_box;
use std::iter::Peekable;
use std::str::Bytes;

const ROUNDS: u32 = 2300;

enum Error {
    Unexpected(Option<u8>),
    Overflow,
}

fn atom(input: &mut Peekable<Bytes>) -> Result<u64, Error> {
    match input.next() {
        Some(b'(') => {
            let value = sum(input)?;
            input.next_if_eq(&b')').ok_or(Error::Unexpected(None))?;
            Ok(value)
        }
        Some(first @ b'0'..=b'9') => {
            let mut value = u64::from(first - b'0');
            while let Some(digit) = input.next_if(u8::is_ascii_digit) {
                let shifted = value.checked_mul(10).ok_or(Error::Overflow)?;
                value = shifted.checked_add(u64::from(digit - b'0')).ok_or(Error::Overflow)?;
            }
            Ok(value)
        }
        other => Err(Error::Unexpected(other)),
    }
}

fn sum(input: &mut Peekable<Bytes>) -> Result<u64, Error> {
    let mut total = atom(input)?;
    while input.next_if_eq(&b'+').is_some() {
        total = total.checked_add(atom(input)?).ok_or(Error::Overflow)?;
    }
    Ok(total)
}

fn main() {
    let lines: Vec<String> = (0..black_box(500u64))
        .map(|i| format!("{}+({}+({i}+7))+{}", i * 7919 % 1000, i.pow(3), i as i64 % 50 - 2))
        .collect();
    let mut checksum = 0u64;
    for _ in 0..ROUNDS {
        for line in &lines[checksum as usize % 8..] {
            let outcome = match sum(&mut line.bytes().peekable()) {
                Ok(value) => value,
                Err(Error::Unexpected(byte)) => byte.map_or(0, u64::from),
                Err(Error::Overflow) => 1,
            };
            checksum = checksum.wrapping_mul(31).wrapping_add(outcome);
        }
    }
    println!("{checksum}");
}
