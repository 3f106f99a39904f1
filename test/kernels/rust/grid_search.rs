// Breadth-first search of a grid with a VecDeque, checked arithmetic and Option distances.
use std::collections::VecDeque;
use std::hint::black_box;

const ROUNDS: u32 = 490;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn total_distance(open: &[Vec<bool>], distance: &mut [Vec<Option<u32>>], start: (usize, usize)) -> u32 {
    distance.iter_mut().for_each(|row| row.fill(None));
    distance[start.0][start.1] = Some(0);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(((row, column), steps)) = queue.pop_front() {
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let (Some(r), Some(c)) = (row.checked_add_signed(down), column.checked_add_signed(right)) else {
                continue;
            };
            if open.get(r).and_then(|cells| cells.get(c)) == Some(&true) && distance[r][c].is_none() {
                distance[r][c] = Some(steps + 1);
                queue.push_back(((r, c), steps + 1));
            }
        }
    }
    distance.iter().flatten().flatten().sum()
}

fn main() {
    let side: usize = black_box(90);
    let mut seed = 6;
    let open: Vec<Vec<bool>> = (0..side)
        .map(|_| (0..side).map(|_| random(&mut seed) % 5 != 0).collect())
        .collect();
    let mut distance = vec![vec![None; side]; side];
    let mut checksum = 0u32;
    for round in 0..ROUNDS {
        let start = (round as usize % side, checksum as usize % side);
        checksum = checksum.wrapping_mul(31) ^ total_distance(&open, &mut distance, start);
    }
    println!("{checksum}");
}
