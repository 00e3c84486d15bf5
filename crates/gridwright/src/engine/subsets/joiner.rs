//! Joins two tables: each pair of states that do not clash gives one of the new table.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::table::{Closing, Subset, Table};
use crate::bits::ones;
use crate::engine::sweep::{Counts, bits_of};
use crate::engine::workers::Workers;
use crate::limits::Pace;
use crate::{Limits, Result};

/// This many states of the larger table stay in cache while they meet all of the smaller.
const BATCH: usize = if cfg!(test) { 128 } else { 512 };

/// With this many states in each, the larger table is worth sorting and sharing among threads.
const SORTED: [usize; 2] = if cfg!(test) { [3, 40] } else { [64, 4096] };

/// It is split by up to this many vertices.
const SPLITTING: usize = 5;

pub(super) struct Joiner<'a> {
    index: Index<'a>,
    workers: Workers,
    desks: Vec<Desk<'a>>,
}

/// What the threads share.
struct Index<'a> {
    /// Each subset's place in the table being made, counted from 1. No two threads make the same
    /// subset.
    places: Vec<AtomicU32>,
    level: Level,
    limits: &'a Limits,
}

/// A thread's buffers.
struct Desk<'a> {
    /// The subsets of the table being made, with room to spare.
    subsets: Vec<Subset>,
    /// Places in that table, each with a state of the larger table that leads there.
    pairs: Vec<[u32; 2]>,
    pace: Pace<'a>,
}

/// Some states of the larger table, to be joined to all of the smaller.
struct Share<'a> {
    small: &'a Table,
    large: &'a Table,
    states: Range<usize>,
    closing: Closing,
    /// The bytes in use for other things.
    held: usize,
}

impl<'a> Joiner<'a> {
    pub fn bytes(width: usize) -> usize {
        size_of::<AtomicU32>() << width
    }

    pub fn new(width: usize, workers: Workers, limits: &'a Limits) -> Self {
        let index = Index { places: bytemuck::zeroed_vec(1 << width), level: Level::new(), limits };
        let desk = |_| Desk { subsets: Vec::new(), pairs: Vec::new(), pace: Pace::new(limits) };
        Self { index, desks: (0..workers.threads()).map(desk).collect(), workers }
    }

    /// `held` is the bytes in use already.
    pub fn join(&mut self, [a, b]: &[Table; 2], closing: Closing, held: usize) -> Result<Table> {
        let (small, large) = if a.subsets.len() < b.subsets.len() { (a, b) } else { (b, a) };
        let (index, states) = (&self.index, 0..large.subsets.len());
        if small.subsets.len() < SORTED[0] || states.len() < SORTED[1] {
            return index.join(Share { small, large, states, closing, held }, &mut self.desks[0]);
        }
        // States that differ in a vertex that the join leaves alone lead to different states.
        let alone = large.frontier() & !small.frontier() & !closing.all;
        let lowest = ones(alone.into()).len().saturating_sub(SPLITTING);
        let splitting: Subset = ones(alone.into()).skip(lowest).map(|bit| 1 << bit).sum();
        // Sorted states look up neighbouring places.
        let large = &large.sorted(splitting);
        let (mut shares, mut first) = (Vec::new(), 0);
        for sets in large.subsets.chunk_by(|a, b| a & splitting == b & splitting) {
            shares.push((first..first + sets.len(), None));
            first += sets.len();
        }
        let held = AtomicUsize::new(held + large.bytes());
        self.workers.run(&mut self.desks, shares.iter_mut(), |desk, (states, made)| {
            let states = states.clone();
            let share = Share { small, large, states, closing, held: held.load(Relaxed) };
            // Twice, for the copy that puts the shares together.
            held.fetch_add(2 * made.insert(index.join(share, desk)?).bytes(), Relaxed);
            Ok(())
        })?;
        Ok(shares
            .into_iter()
            .flat_map(|(_, made)| made)
            .reduce(Table::append)
            .expect("the table has states"))
    }
}

impl Index<'_> {
    fn join(&self, share: Share, desk: &mut Desk) -> Result<Table> {
        dispatch!(self.level, simd => self.join_with(simd, share, desk))
    }

    #[inline(always)]
    fn join_with<S: Simd>(&self, simd: S, share: Share, desk: &mut Desk) -> Result<Table> {
        let Share { small, large, states, closing, held } = share;
        // A new state and a state of the small table fix the other, but for optional vertices.
        let optional = (closing.all ^ closing.required).count_ones() as usize;
        let bits = large.bits + small.bits + bits_of(small.subsets.len()) + optional;
        let (mut counts, mut len) = (Counts::zeros(bits, 0), 0);
        desk.pairs.resize(desk.pairs.len().max(states.len().min(BATCH)), [0; 2]);
        for (batch, first) in large.subsets[states.clone()].chunks(BATCH).zip(states.step_by(BATCH))
        {
            let (in_some, in_all) =
                batch.iter().fold((0, !0), |(some, all), set| (some | set, all & set));
            for (at, &taken) in small.subsets.iter().enumerate() {
                let missing = closing.required & !taken;
                if (in_all & taken) | (missing & !in_some) != 0 {
                    continue;
                }
                if desk.subsets.len() < len + batch.len() {
                    desk.subsets.resize(2 * (len + batch.len()), 0);
                }
                let (places, subsets, pairs) =
                    (&self.places[..], &mut desk.subsets[..], &mut desk.pairs[..]);
                let mut found = 0;
                for (sets, first) in batch.chunks(64).zip((first..).step_by(64)) {
                    for bit in ones(matches(simd, sets, taken | missing, missing)) {
                        let subset = (sets[bit] | taken) & !closing.all;
                        let known = places[subset as usize].load(Relaxed);
                        subsets[len] = subset;
                        len += usize::from(known == 0);
                        let place = select_unpredictable(known == 0, len as u32, known);
                        places[subset as usize].store(place, Relaxed);
                        pairs[found] = [place - 1, (first + bit) as u32];
                        found += 1;
                    }
                }
                counts.grow(len);
                let factor = &small.counts.get(at)[..small.bits.div_ceil(64)];
                counts.add_products(&large.counts, large.bits, factor, &pairs[..found]);
                desk.pace.after(1 + found * factor.len())?;
            }
            let bytes = held + counts.bytes() + 2 * size_of_val(&desk.subsets[..]);
            self.limits.require(bytes as f64, "stopped midway: this count needs more than")?;
        }
        let subsets = desk.subsets[..len].to_vec();
        subsets.iter().for_each(|&subset| self.places[subset as usize].store(0, Relaxed));
        Ok(Table { bits: counts.bits(), subsets, counts })
    }
}

/// A bit for each of up to 64 sets whose `tested` vertices are just the `wanted` ones.
#[inline(always)]
fn matches<S: Simd>(simd: S, sets: &[Subset], tested: Subset, wanted: Subset) -> u64 {
    let (vectors, rest) = sets.as_chunks::<16>();
    let mut word =
        rest.iter().rev().fold(0, |word, set| word << 1 | u64::from(set & tested == wanted));
    for sets in vectors.iter().rev() {
        let found = (u32x16::from_slice(simd, sets) & tested).simd_eq(wanted);
        word = word << 16 | found.to_bitmask();
    }
    word
}
