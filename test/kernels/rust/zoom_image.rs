// Halving an image of byte triples, with rows from chunks, step_by and array::from_fn.
use std::hint::black_box;

const ROUNDS: u32 = 3300;

type Pixel = [u8; 3];

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn halve(image: &[Pixel], width: usize, small: &mut [Pixel]) {
    for (rows, out) in image.chunks(2 * width).zip(small.chunks_mut(width / 2)) {
        let (upper, lower) = rows.split_at(width);
        for x in (0..width).step_by(2) {
            let square = [upper[x], upper[x + 1], lower[x], lower[x + 1]];
            out[x / 2] = std::array::from_fn(|channel| {
                let total: u16 = square.iter().map(|pixel| u16::from(pixel[channel])).sum();
                (total / 4) as u8
            });
        }
    }
}

fn main() {
    let width: usize = black_box(160);
    let mut seed = 18;
    let mut image: Vec<Pixel> = (0..width * width).map(|_| [0; 3].map(|_| random(&mut seed) as u8)).collect();
    let mut small = vec![[0; 3]; image.len() / 4];
    let mut checksum = 0usize;
    for round in 0..ROUNDS as usize {
        halve(&image, width, &mut small);
        let [red, green, blue] = small[round % small.len()];
        checksum = checksum.wrapping_mul(31) ^ usize::from(red ^ green ^ blue);
        image[checksum % (width * width)] = [blue, red, green];
    }
    println!("{checksum}");
}
