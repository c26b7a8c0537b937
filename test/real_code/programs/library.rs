// Uses much of Rust's standard library, so that its generic code appears in the module.
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, LinkedList, VecDeque};
use std::error::Error;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::rc::Rc;
use std::sync::{mpsc, Arc, Mutex, RwLock};

#[derive(Debug, Clone, PartialEq)]
enum Token {
    Number(f64),
    Word(String),
    Wide(u128),
    Pair(Box<(Option<char>, Result<u8, i64>)>),
}

fn classify(word: &str) -> Token {
    match (word.parse::<u128>(), word.parse::<f64>()) {
        (Ok(wide), _) => Token::Wide(wide.rotate_left(word.len() as u32)),
        (_, Ok(number)) => Token::Number(number),
        _ if word.len() < 3 => Token::Pair(Box::new((word.chars().next(), Err(-1)))),
        _ => Token::Word(word.to_uppercase()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().collect::<Vec<_>>().join("\n") + "\n12 3.5 of words";
    let mut counts: HashMap<String, usize> = HashMap::new();
    let mut tokens = VecDeque::new();
    for line in BufReader::new(Cursor::new(text)).lines() {
        for word in line?.split_whitespace() {
            *counts.entry(word.replace("o", "0")).or_default() += 1;
            tokens.push_front(classify(word));
        }
    }
    let mut sorted: BTreeMap<_, _> = counts.clone().into_iter().collect();
    sorted.retain(|word, _| !word.contains("zz"));
    sorted.remove("12");
    let lengths: BTreeSet<_> = sorted.keys().map(String::len).collect();
    let mut heap = lengths.iter().copied().collect::<BinaryHeap<_>>().into_sorted_vec();
    heap.sort_unstable_by_key(|length| length.checked_shl(*length as u32));
    heap.dedup();
    let list = Rc::new(RefCell::new(tokens.drain(..).collect::<LinkedList<_>>()));

    let total = Arc::new((Mutex::new(0), RwLock::new(heap)));
    let (sender, receiver) = mpsc::channel();
    let shared = total.clone();
    let worker = std::thread::spawn(move || {
        *shared.0.lock().unwrap() += shared.1.read().unwrap().iter().sum::<usize>();
        sender.send(std::time::Instant::now()).unwrap();
    });
    receiver.recv()?;
    worker.join().unwrap();
    writeln!(std::io::stdout(), "{sorted:#?} {list:?} {:>8}", total.0.lock().unwrap())?;
    Ok(())
}
