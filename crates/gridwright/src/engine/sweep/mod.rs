//! The sparse sweep: counts the sets of a graph's edges that obey some [`Rules`].
//!
//! Edges are decided a few at a time. A *state* records only what the vertices on the frontier
//! need to know, packed into a [`Key`], and equal states merge. Where the graph branches, the
//! branches are swept apart and their tables joined.

mod chain;
mod counts;
mod forward;
mod interner;
mod layer;
mod order;
mod pick;
mod record;
mod snapshot;
mod table;
mod usage;

pub(crate) use chain::{Move, Plan};
pub(crate) use counts::{Counts, bits_of};
pub(crate) use forward::{BYTES_PER_STATE, THREADED_COST};
#[cfg(test)]
pub(crate) use order::scrambled;
pub(crate) use order::{Graph, Growth, Tree, is_hopeless, search_locally};
pub(crate) use pick::Picked;
pub(crate) use record::Record;

use crate::Count;

/// A state. The rules choose its layout, giving each frontier vertex the slot that the plan names.
/// Zero is the state in which no edge is taken.
pub(crate) type Key = u128;

/// What makes a set of edges a solution. Each method prepares a test for one [`Move`], which the
/// engine then applies to a great many keys.
pub(crate) trait Rules: Sync {
    /// The states after leaving an edge out and after taking it, each with whether it is legal.
    fn decide(&self, edge: usize, at: &Move) -> impl FnMut(Key) -> [(Key, bool); 2];

    /// Values that must be equal for two states to join. The flag is true for the branch's state.
    fn signature(&self, at: &Move) -> impl Fn(Key, bool) -> Key + Sync;

    /// The state after joining a branch's state (the second) to one of equal signature.
    fn join(&self, at: &Move) -> impl Fn(Key, Key) -> Option<Key>;

    /// The part of a state that no move can change unless it touches one of `slots` (a bit each).
    fn invariant(&self, slots: u128) -> impl Fn(Key) -> Key + Sync;

    /// The states and counts that stand for a [pooled](Graph::pooled) vertex's one-ended edge.
    fn preset(&self, _at: &Move) -> Vec<(Key, Count)> {
        Vec::new()
    }

    /// A test that rules out states which cannot be completed, if that is worth its cost for
    /// this many of them.
    fn viable(&self, _before: &Move, _states: usize) -> Option<impl Fn(Key) -> bool> {
        None::<fn(Key) -> bool>
    }

    /// The top bits of a key, if they hold a score: of states that differ only there, the
    /// highest is kept.
    fn score_bits(&self) -> Key {
        0
    }
}
