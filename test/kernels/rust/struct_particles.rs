// Small Copy structs with overloaded operators, passed and returned by value.
use std::hint::black_box;
use std::ops::{Add, Mul};

const ROUNDS: u32 = 15000;

#[derive(Clone, Copy)]
struct Vec3(f64, f64, f64);

impl Add for Vec3 {
    type Output = Vec3;
    fn add(self, other: Vec3) -> Vec3 {
        Vec3(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Mul<f64> for Vec3 {
    type Output = Vec3;
    fn mul(self, factor: f64) -> Vec3 {
        Vec3(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}

#[derive(Clone, Copy)]
struct Particle {
    position: Vec3,
    velocity: Vec3,
    bounces: u32,
}

impl Particle {
    fn advanced(self, force: Vec3, dt: f64) -> Particle {
        let velocity = self.velocity + force * dt;
        let position = self.position + velocity * dt;
        if position.1 < 0.0 {
            return Particle { velocity: velocity * -1.0, bounces: self.bounces + 1, ..self };
        }
        Particle { position, velocity, ..self }
    }
}

#[inline(never)]
fn step(particles: &mut [Particle], force: Vec3, dt: f64) {
    for particle in particles {
        *particle = particle.advanced(force, dt);
    }
}

fn main() {
    let mut particles: Vec<Particle> = (0..black_box(2000))
        .map(|i| Vec3(f64::from(i % 7), f64::from(i * 37 % 101), 1.0))
        .map(|position| Particle { position, velocity: position * 0.1, bounces: 0 })
        .collect();
    for _ in 0..ROUNDS {
        step(&mut particles, black_box(Vec3(0.1, -9.8, 0.0)), black_box(0.01));
    }
    let checksum: f64 = particles.iter().map(|p| p.position.0 + p.position.2 + f64::from(p.bounces)).sum();
    println!("{checksum:.3}");
}
