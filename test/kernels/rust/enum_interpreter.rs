// A stack machine that matches on an enum with payloads, with a Vec as its stack.
use std::hint::black_box;

const ROUNDS: u32 = 15000;

#[derive(Clone, Copy)]
enum Op {
    Push(i64),
    Load(usize),
    Store(usize),
    Add,
    Multiply,
    SkipIfOdd { count: u8 },
}

#[inline(never)]
fn run(code: &[Op], variables: &mut [i64], stack: &mut Vec<i64>) -> Option<i64> {
    let mut next = 0;
    while let Some(&op) = code.get(next) {
        next += 1;
        match op {
            Op::Push(value) => stack.push(value),
            Op::Load(slot) => stack.push(variables[slot]),
            Op::Store(slot) => variables[slot] = stack.pop()?,
            Op::Add => {
                let (right, left) = (stack.pop()?, stack.pop()?);
                stack.push(left.wrapping_add(right));
            }
            Op::Multiply => {
                let (right, left) = (stack.pop()?, stack.pop()?);
                stack.push(left.wrapping_mul(right));
            }
            Op::SkipIfOdd { count } => {
                if stack.pop()? % 2 != 0 {
                    next += usize::from(count);
                }
            }
        }
    }
    variables.first().copied()
}

fn main() {
    let mut code = Vec::new();
    for i in 0..black_box(300) {
        code.extend([Op::Load(i % 8), Op::Push(i as i64 + 3), Op::Multiply]);
        code.extend([Op::Load(i * i % 7), Op::Add, Op::Store((i + 3) % 8)]);
        code.extend([Op::Load(i % 5), Op::SkipIfOdd { count: 6 }]);
    }
    let (mut variables, mut stack) = (vec![1; 8], Vec::new());
    let mut checksum = 0i64;
    for round in 0..ROUNDS {
        checksum = checksum.wrapping_mul(31) ^ run(&code, &mut variables, &mut stack).unwrap();
        variables[round as usize % 8] = checksum >> 7;
    }
    println!("{checksum}");
}
