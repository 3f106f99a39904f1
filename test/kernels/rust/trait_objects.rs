// A chain of signal stages called through boxed trait objects.
use std::hint::black_box;

const ROUNDS: u32 = 2000;

trait Stage {
    fn process(&mut self, sample: i32) -> i32;
}

struct Gain(i32);
struct Clip(i32);
struct Echo {
    history: Vec<i32>,
    next: usize,
}

impl Stage for Gain {
    fn process(&mut self, sample: i32) -> i32 {
        sample.saturating_mul(self.0) / 16
    }
}

impl Stage for Clip {
    fn process(&mut self, sample: i32) -> i32 {
        sample.clamp(-self.0, self.0)
    }
}

impl Stage for Echo {
    fn process(&mut self, sample: i32) -> i32 {
        self.next = (self.next + 1) % self.history.len();
        sample - std::mem::replace(&mut self.history[self.next], sample) / 2
    }
}

#[inline(never)]
fn apply(stages: &mut [Box<dyn Stage>], samples: &mut [i32]) {
    for sample in samples {
        *sample = stages.iter_mut().fold(*sample, |value, stage| stage.process(value));
    }
}

fn main() {
    let mut stages: Vec<Box<dyn Stage>> = vec![
        Box::new(Gain(19)),
        Box::new(Echo { history: vec![0; black_box(37)], next: 0 }),
        Box::new(Clip(30000)),
        Box::new(Gain(13)),
    ];
    let mut samples: Vec<i32> = (0..black_box(4000)).map(|i| i * i % 2003 - 1000).collect();
    let mut checksum = 0i32;
    for round in 0..ROUNDS as usize {
        apply(&mut stages, &mut samples);
        checksum = checksum.wrapping_mul(31) ^ samples[round % samples.len()];
    }
    println!("{checksum}");
}
