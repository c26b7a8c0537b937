// Trait objects, closures, collections, formatting and a panic that unwinds.
use std::collections::BTreeMap;

trait Shape {
    fn name(&self) -> &'static str;
    fn area(&self) -> f64;
}

struct Square(f64);
struct Ring(f64, f64);

impl Shape for Square {
    fn name(&self) -> &'static str {
        "square"
    }
    fn area(&self) -> f64 {
        self.0 * self.0
    }
}

impl Shape for Ring {
    fn name(&self) -> &'static str {
        "ring"
    }
    fn area(&self) -> f64 {
        3.0 * (self.0 * self.0 - self.1 * self.1)
    }
}

impl Drop for Ring {
    fn drop(&mut self) {
        println!("dropped a ring of {}", self.0);
    }
}

fn shape(size: u8) -> Box<dyn Shape> {
    match size % 3 {
        0 => Box::new(Ring(size.into(), 1.0)),
        _ => Box::new(Square(size.saturating_mul(60).into())),
    }
}

// Its frame needs stack probes.
#[inline(never)]
fn deep(seed: u8) -> u32 {
    let bytes = std::hint::black_box([seed; 50_000]);
    bytes.iter().step_by(999).map(|&byte| u32::from(byte)).sum()
}

fn main() {
    let count = std::env::args().count() as u8 + 6;
    let mut areas: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    for shape in (1..count).map(shape) {
        areas.entry(shape.name()).or_default().push(shape.area() as u32);
    }
    println!("{:?} {}", areas, deep(count));
    std::panic::set_hook(Box::new(|_| println!("panicked")));
    let result = std::panic::catch_unwind(|| {
        let ring = Ring(9.0, 2.0);
        areas["ring"][ring.area() as usize]
    });
    println!("{}", result.is_err());
}
