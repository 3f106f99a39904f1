// A matrix product through Index and IndexMut, with a bounds check on each access.
use std::hint::black_box;
use std::ops::{Index, IndexMut};

const ROUNDS: usize = 690;

struct Matrix {
    order: usize,
    items: Vec<f64>,
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;
    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.items[row * self.order + column]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.items[row * self.order + column]
    }
}

#[inline(never)]
fn add_product(c: &mut Matrix, a: &Matrix, b: &Matrix) {
    for i in 0..a.order {
        for k in 0..a.order {
            let factor = a[(i, k)];
            for j in 0..a.order {
                c[(i, j)] += factor * b[(k, j)];
            }
        }
    }
}

fn main() {
    let order: usize = black_box(70);
    let generate = |modulus: usize| Matrix {
        order,
        items: (0..order * order).map(|i| (i * i % modulus) as f64).collect(),
    };
    let (mut a, b, mut c) = (generate(13), generate(17), generate(3));
    let mut checksum = 0usize;
    for round in 0..ROUNDS {
        add_product(&mut c, &a, &b);
        checksum = checksum.wrapping_mul(31) ^ c[(round % order, checksum % order)] as usize;
        a[(checksum % order, round % order)] += 1.0;
    }
    println!("{checksum}");
}
