//! Fire Net's rules for the sweep.
//!
//! A slot counts the forts in its run, or in its pool of interchangeable runs, and has one spare
//! bit that catches a count over capacity. The top of a key counts all the forts, if that matters.

use num_traits::One;

use crate::Count;
use crate::engine::sweep::{Growth, Key, Move, Rules};

/// A run, or several with the same neighbours.
#[derive(Clone, Copy)]
pub(super) struct Pool {
    pub runs: u32,
    /// Whether each must hold a fort.
    pub required: bool,
}

pub(super) struct FortRules {
    pools: Vec<Pool>,
    /// If set, layouts of each size up to this are counted apart.
    most: Option<usize>,
    slot_bits: usize,
    size_shift: usize,
}

impl FortRules {
    pub fn new(pools: Vec<Pool>, most: Option<usize>) -> Self {
        let slot_bits = pools.iter().map(|pool| pool.runs).max().unwrap_or(1).ilog2() as usize + 2;
        let size_shift = Key::BITS as usize - 1 - (2 * most.unwrap_or(0) + 1).ilog2() as usize;
        Self { pools, most, slot_bits, size_shift }
    }

    pub fn growth(&self) -> Growth {
        let slots = self.size_shift / self.slot_bits;
        let Some(most) = self.most else {
            return Growth::of_covers(slots, 0.7);
        };
        // The share of the subsets of a frontier that so few forts can reach, for each size.
        Growth::new(slots, [2.0, 2.0], 0.75, |runs| {
            let mut share = 1.0 / (1u128 << runs as u32) as f64;
            let shares = (0..=(runs as usize).min(most + most / 2)).map(|taken| {
                let next = share * (runs - taken as f64) / (taken + 1) as f64;
                std::mem::replace(&mut share, next)
            });
            shares.sum::<f64>() * (1 + most.min(runs as usize) / 2) as f64
        })
        .of_matchings()
    }

    pub fn is_required(&self, vertex: u32) -> bool {
        self.pools[vertex as usize].required
    }

    /// The number of forts in a final state, or 0 if they are not counted.
    pub fn size(&self, key: Key) -> usize {
        (key >> self.size_shift) as usize
    }

    fn field(&self, slot: usize, value: u32) -> Key {
        Key::from(value) << (slot * self.slot_bits)
    }

    fn settling(&self, at: &Move) -> Settling {
        let mut settling = Settling {
            too_many: (self.most.unwrap_or(0) as Key + 1) << self.size_shift,
            ..Settling::default()
        };
        let spare = 1 << (self.slot_bits - 1);
        for touch in &at.touches {
            let pool = self.pools[touch.vertex];
            settling.bias |= self.field(touch.slot, spare - 1 - pool.runs);
            settling.spares |= self.field(touch.slot, spare);
            if touch.remaining == 0 {
                settling.finished |= self.field(touch.slot, 2 * spare - 1);
            }
            // A pool's preset table makes up for the runs that it leaves empty.
            if touch.remaining == 0 && (pool.required || pool.runs > 1) {
                settling.exact |= self.field(touch.slot, 2 * spare - 1);
                settling.full |= self.field(touch.slot, pool.runs);
            }
        }
        settling
    }
}

/// The tests after a move.
#[derive(Default)]
struct Settling {
    /// Adding `bias` carries into a spare bit just where a count is over its capacity.
    bias: Key,
    spares: Key,
    finished: Key,
    /// The slots that must now be full, and their value when they are.
    exact: Key,
    full: Key,
    too_many: Key,
}

impl Settling {
    #[inline(always)]
    fn settle(&self, key: Key) -> (Key, bool) {
        let faults = ((key + self.bias) & self.spares) | ((key & self.exact) ^ self.full);
        (key & !self.finished, (faults == 0) & (key < self.too_many))
    }
}

impl Rules for FortRules {
    fn decide(&self, _: usize, at: &Move) -> impl FnMut(Key) -> [(Key, bool); 2] {
        let settling = self.settling(at);
        let runs: Key = at.touches.iter().map(|touch| self.field(touch.slot, 1)).sum();
        let fort = runs + (Key::from(self.most.is_some()) << self.size_shift);
        move |key| [settling.settle(key), settling.settle(key + fort)]
    }

    fn signature(&self, at: &Move) -> impl Fn(Key, bool) -> Key + Sync {
        let Settling { exact, full, .. } = self.settling(at);
        move |key, is_branch| if is_branch { full - (key & exact) } else { key & exact }
    }

    fn join(&self, at: &Move) -> impl Fn(Key, Key) -> Option<Key> {
        let settling = self.settling(at);
        move |a, b| {
            let (key, legal) = settling.settle(a + b);
            legal.then_some(key)
        }
    }

    fn invariant(&self, slots: u128) -> impl Fn(Key) -> Key + Sync {
        let kept = (0..self.size_shift / self.slot_bits).filter(|slot| slots >> slot & 1 == 1);
        let fields: Key = kept.map(|slot| self.field(slot, (1 << self.slot_bits) - 1)).sum();
        move |key| key & fields
    }

    /// For each number of a pool's runs left empty, the ways to deal the others to their forts.
    fn preset(&self, at: &Move) -> Vec<(Key, Count)> {
        let (pool, slot) = (self.pools[at.touches[0].vertex], at.touches[0].slot);
        let mut ways = Count::one();
        // Each fort needs an edge, and one edge is this table's own.
        let edges = at.touches[0].decided + at.touches[0].remaining;
        let states = (0..=pool.runs).rev().take(edges).filter_map(|empty| {
            let state =
                (empty == 0 || !pool.required).then(|| (self.field(slot, empty), ways.clone()));
            ways *= empty;
            state
        });
        states.collect()
    }
}
