// Slices walked in step with zip: an update in place, and a dot product.
use std::hint::black_box;

const ROUNDS: u32 = 54000;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn add_scaled(y: &mut [f32], x: &[f32], factor: f32) {
    for (y, x) in y.iter_mut().zip(x) {
        *y += factor * x;
    }
}

#[inline(never)]
fn dot(a: &[i32], b: &[i32]) -> i32 {
    a.iter().zip(b.iter()).map(|(a, b)| a * b).sum()
}

fn main() {
    let mut seed = 17;
    let n: usize = black_box(4000);
    let mut a: Vec<i32> = (0..n).map(|_| random(&mut seed) as i32 % 100).collect();
    let b: Vec<i32> = (0..n).map(|_| random(&mut seed) as i32 % 100).collect();
    let x: Vec<f32> = b.iter().map(|&value| value as f32).collect();
    let mut y = vec![0.0; n];
    let mut checksum = 0u32;
    for round in 0..ROUNDS {
        add_scaled(&mut y, &x, (dot(&a, &b) % 5 - 2) as f32);
        checksum = checksum.wrapping_mul(31) ^ y[round as usize % n] as i32 as u32;
        a[checksum as usize % n] = round as i32 % 100;
    }
    println!("{checksum}");
}
