// A search tree of Option<Box<Node>>, walked by a loop and by recursion.
use std::cmp::Ordering;
use std::hint::black_box;

const ROUNDS: u32 = 500;

struct Node {
    key: u32,
    hits: u32,
    left: Tree,
    right: Tree,
}

type Tree = Option<Box<Node>>;

fn random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 16
}

#[inline(never)]
fn record(mut tree: &mut Tree, key: u32) {
    while let Some(node) = tree {
        tree = match key.cmp(&node.key) {
            Ordering::Less => &mut node.left,
            Ordering::Greater => &mut node.right,
            Ordering::Equal => {
                node.hits += 1;
                return;
            }
        };
    }
    *tree = Some(Box::new(Node { key, hits: 1, left: None, right: None }));
}

fn weight(tree: &Tree, depth: u32) -> u32 {
    tree.as_ref().map_or(0, |node| {
        node.hits * depth + weight(&node.left, depth + 1) + weight(&node.right, depth + 1)
    })
}

fn main() {
    let mut tree = None;
    let mut checksum = 0u32;
    for round in 0..ROUNDS {
        let mut seed = checksum ^ round;
        for _ in 0..black_box(2000) {
            record(&mut tree, random(&mut seed) % 3000);
        }
        checksum = checksum.wrapping_mul(31) ^ weight(&tree, 1);
    }
    println!("{checksum}");
}
