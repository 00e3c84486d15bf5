//! Times the search for the most forts from a board already read.

use std::error::Error;
use std::time::Instant;

use gridwright::formats::{Alphabet, Numbers, read};
use gridwright::{Forts, Limits};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: time_matching FILE")?;
    let board = read(&std::fs::read_to_string(path)?, Alphabet::Forts, Numbers::Usual)?.board;
    let (forts, limits) = (Forts::new(board)?, Limits::default());
    let began = Instant::now();
    let max = forts.maximum(&limits)?;
    let seconds = began.elapsed().as_secs_f64();
    println!("{}", serde_json::json!({"max": max, "seconds": seconds}));
    Ok(())
}
