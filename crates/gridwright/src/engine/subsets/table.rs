//! Tables that list only the subsets that occur.

use crate::Count;
use crate::engine::sweep::Counts;

/// Some of a frontier's vertices, a bit each.
pub(super) type Subset = u32;

/// The vertices that leave the frontier.
#[derive(Clone, Copy, Default)]
pub(super) struct Closing {
    pub all: Subset,
    /// Those that must be matched by now.
    pub required: Subset,
}

/// For a part of the graph, the matchings in it that cover each subset of its frontier.
pub(super) struct Table {
    pub subsets: Vec<Subset>,
    pub counts: Counts,
    /// The length of the longest count.
    pub bits: usize,
}

impl Table {
    pub fn of_edge(ends: Subset, closing: Closing) -> Self {
        let legal = [0, ends].into_iter().filter(|set| set & closing.required == closing.required);
        let subsets: Vec<Subset> = legal.map(|set| set & !closing.all).collect();
        Self { counts: Counts::of_bits(subsets.iter().map(|_| true)), subsets, bits: 1 }
    }

    /// The same states, in the order of their `first` vertices and then of all.
    pub fn sorted(&self, first: Subset) -> Self {
        let rank = |set: Subset| u64::from(set & first) << Subset::BITS | u64::from(set);
        let mut order: Vec<(Subset, u32)> = self.subsets.iter().copied().zip(0..).collect();
        order.sort_unstable_by_key(|&(set, _)| rank(set));
        let counts = self.counts.gathered(order.iter().map(|&(_, at)| at as usize));
        Self { subsets: order.iter().map(|&(set, _)| set).collect(), counts, bits: self.bits }
    }

    /// Adds other states, whose counts have as much room.
    pub fn append(mut self, other: Self) -> Self {
        self.subsets.extend(other.subsets);
        self.counts.append(&other.counts);
        Self { bits: self.bits.max(other.bits), ..self }
    }

    /// The vertices that are matched in some state.
    pub fn frontier(&self) -> Subset {
        self.subsets.iter().fold(0, |frontier, set| frontier | set)
    }

    pub fn total(&self) -> Count {
        (0..self.subsets.len()).map(|at| self.counts.count(at)).sum()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.subsets[..]) + self.counts.bytes()
    }
}
