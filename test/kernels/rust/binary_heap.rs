// Pushes and pops on a BinaryHeap of reversed tuples, as an event queue.
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

const ROUNDS: u32 = 480;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn simulate(queue: &mut BinaryHeap<Reverse<(u32, u32)>>, mut seed: u32, events: u32) -> u32 {
    queue.clear();
    for id in 0..events {
        queue.push(Reverse((random(&mut seed), id)));
    }
    let mut order = 0u32;
    while let Some(Reverse((time, id))) = queue.pop() {
        order = order.rotate_left(3) ^ id;
        if time % 2 == 0 {
            queue.push(Reverse((time + random(&mut seed), id)));
        }
    }
    order
}

fn main() {
    let mut queue = BinaryHeap::new();
    let mut checksum = 0u32;
    for round in 0..ROUNDS {
        checksum = checksum.wrapping_mul(31) ^ simulate(&mut queue, checksum ^ round, black_box(2000));
    }
    println!("{checksum}");
}
