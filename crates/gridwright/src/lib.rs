//! An exact solver for puzzles on grids.
//!
//! Make a [`Board`], choose a puzzle, and use the verbs of [`Puzzle`]: `solve`, `count`, `list`,
//! `sample`, `heatmap` and `check`.
//!
//! | puzzle | a solution is |
//! |---|---|
//! | [`Forts`] | a largest set of forts in which none can shoot another |
//! | [`Paths`] | a walk from start to target that enters no cell twice |
//! | [`Route`] | a cheapest walk from a start to the nearest target |
//! | [`Roll`] | a shortest way to roll a 1×1×2 box into its hole |
//! | [`Slide`] | a shortest way to put sliding tiles in order |
//!
//! ```
//! use gridwright::{Board, Limits, Paths, Puzzle, Shape};
//!
//! let paths = Paths::new(Board::open(Shape::flat(10, 10)?))?;
//! let count = paths.count(&Limits::default())?;
//! assert_eq!(count.to_string(), "41044208702632496804");
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! The library never prints or exits. [`Limits`] bounds a job's threads, memory and time,
//! [`formats`] reads boards, and [`draw`] shows answers as text and pictures. [`generate`] makes
//! boards, [`game`] plays them, and [`long`] saves and shards long counts. [`ask`] puts every
//! puzzle behind one type, for front ends.

#![deny(missing_docs)]

pub mod ask;
mod bits;
mod board;
#[cfg(test)]
mod brute;
mod count;
pub mod draw;
mod engine;
mod error;
pub mod formats;
pub mod game;
pub mod generate;
mod limits;
pub mod long;
mod pages;
mod puzzles;
mod solutions;

pub use board::*;
pub use count::Count;
pub use error::{Error, Place, Result};
pub use limits::Limits;
pub use puzzles::forts::{Forts, Layout, Presence};
pub use puzzles::paths::{Constraints, Method, PartPlan, Paths};
pub use puzzles::roll::*;
pub use puzzles::route::*;
pub use puzzles::slide::*;
pub use puzzles::{Moves, Walk};
pub use solutions::{Attempt, Choices, Draw, Heatmap, Listing, Puzzle, Verdict};
