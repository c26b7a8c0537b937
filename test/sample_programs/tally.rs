// Enums with unused payloads, uninitialised memory, checked arithmetic, panics and collections.
use std::collections::{BTreeMap, HashMap};
use std::mem::MaybeUninit;

#[derive(Clone, Debug, PartialEq)]
enum Token { Number(i64), Word(String), Pair(u8, f32), End }

fn token(text: &str) -> Token {
    match text.parse() {
        Ok(number) => Token::Number(number),
        Err(_) if text.is_empty() => Token::End,
        Err(_) if text.len() == 1 => Token::Pair(text.as_bytes()[0], 0.5),
        Err(_) => Token::Word(text.to_uppercase()),
    }
}

#[inline(never)]
fn or_next(value: Option<u32>) -> u32 { value.map_or(0, |x| x.wrapping_add(1)) }

fn share<const N: usize>(total: usize) -> usize { total.checked_div(N).unwrap_or(0) }

fn main() {
    let tokens: Vec<Token> = "12 apples x  7 apples".split(' ').map(token).collect();
    let mut counts = HashMap::new();
    for token in &tokens { *counts.entry(format!("{:?}", token)).or_insert(0u32) += 1; }
    let sorted: BTreeMap<_, _> = counts.into_iter().collect();
    let mut late = MaybeUninit::<[u64; 4]>::uninit();
    let squares = late.write([0, 1, 4, 9]);
    squares.sort_by(|a, b| b.cmp(a));
    let caught = std::panic::catch_unwind(|| tokens[tokens.len()].clone()).is_err();
    println!("{:?} {:?} {} {}", sorted, squares, caught, or_next(None) + or_next(Some(2)));
    println!("{} {} {:?}", share::<0>(9), share::<3>(9), 1u32.checked_shl(40));
}
