//! One step of a [line](super::Line), on one block of its table.

/// The bits of a count in each plane. The rest hold a sum of one term for each frontier vertex,
/// so that carries can wait.
pub(super) const PLANE_BITS: u32 = if cfg!(test) { 3 } else { 58 };

/// A block fits the first-level cache.
pub(super) const BLOCK_BITS: usize = if cfg!(test) { 5 } else { 9 };
const SLOTS: usize = 1 << BLOCK_BITS;

type Plane = [u64; SLOTS];

/// The counts of the subsets that differ only in their low bits, with their own low bits in the
/// first plane. It has only the planes that it needs, which is often none.
pub(super) type Block = Vec<Plane>;

/// Finishes one vertex.
pub(super) struct Step {
    /// Its bit in the table before, if it is on the frontier.
    pub bit: Option<usize>,
    pub required: bool,
    /// The bits, in the table after, of the neighbours that it may still take.
    pub neighbours: Vec<usize>,
    /// The bits of the table after. Those of new neighbours come last.
    pub width: usize,
}

impl Step {
    /// The blocks of the table before that hold a block's subsets, with or without the vertex.
    /// Subsets with a new neighbour lie past the end of that table, and count zero.
    #[inline(always)]
    pub fn sources(&self, at: usize) -> [usize; 2] {
        let Some(bit) = self.bit else { return [at, usize::MAX] };
        let stride = 1 << bit.saturating_sub(BLOCK_BITS);
        let free = 2 * at - at % stride;
        [free, free + stride]
    }

    /// Makes one block of the table after.
    #[inline(always)]
    pub fn block(&self, before: &[Block], at: usize) -> Block {
        let high = self.neighbours.iter().filter_map(|bit| bit.checked_sub(BLOCK_BITS));
        let others = high.filter(|bit| at >> bit & 1 == 1).map(|bit| at - (1 << bit));
        let sources = others.clone().chain([at]).flat_map(|at| self.sources(at));
        let planes = sources.filter_map(|at| before.get(at)).map(Vec::len).max().unwrap_or(0);
        let mut block = vec![[0; SLOTS]; planes];
        for (plane, sums) in block.iter_mut().enumerate() {
            let terms = |at| self.sources(at).map(|at| before.get(at)?.get(plane));
            if let own @ ([Some(_), _] | [_, Some(_)]) = terms(at) {
                self.add_own(sums, own);
            }
            for other in others.clone() {
                self.add(sums, terms(other), false);
            }
        }
        carry(&mut block);
        block
    }

    /// Adds what comes from the block's own subsets.
    #[inline(always)]
    fn add_own(&self, sums: &mut Plane, terms: [Option<&Plane>; 2]) {
        let mut free = [0; SLOTS];
        self.add(sums, terms, true);
        self.add(&mut free, terms, false);
        if !self.required {
            add(sums, &free);
        }
        for &bit in self.neighbours.iter().filter(|&&bit| bit < BLOCK_BITS) {
            match 1 << bit {
                1 => shift(sums, &free, 1),
                2 => shift(sums, &free, 2),
                4 => shift(sums, &free, 4),
                8 => shift(sums, &free, 8),
                16 => shift(sums, &free, 16),
                run => shift(sums, &free, run),
            }
        }
    }

    /// Adds the counts in two [`Self::sources`] that have the vertex taken, or free.
    #[inline(always)]
    fn add(&self, sums: &mut Plane, sources: [Option<&Plane>; 2], taken: bool) {
        let Some(bit) = self.bit.filter(|&bit| bit < BLOCK_BITS) else {
            if let Some(terms) = sources[usize::from(taken)] {
                add(sums, terms);
            }
            return;
        };
        for (sums, terms) in sums.as_chunks_mut::<{ SLOTS / 2 }>().0.iter_mut().zip(sources) {
            let Some(terms) = terms else { continue };
            match 1 << bit {
                1 => halve(sums, terms, 1, taken),
                2 => halve(sums, terms, 2, taken),
                4 => halve(sums, terms, 4, taken),
                8 => halve(sums, terms, 8, taken),
                16 => halve(sums, terms, 16, taken),
                run => halve(sums, terms, run, taken),
            }
        }
    }
}

/// Moves each plane's spare bits to the next, and drops the top planes that are zero.
#[inline(always)]
fn carry(block: &mut Block) {
    let (mut plane, mut needed) = (0, 0);
    while let Some(counts) = block.get(plane) {
        let all = counts.iter().fold(0, |all, count| all | count);
        plane += 1;
        if all >> PLANE_BITS != 0 {
            if plane == block.len() {
                block.reserve_exact(1);
                block.push([0; SLOTS]);
            }
            let (low, high) = block.split_at_mut(plane);
            for (low, high) in low[plane - 1].iter_mut().zip(&mut high[0]) {
                *high += *low >> PLANE_BITS;
                *low &= (1 << PLANE_BITS) - 1;
            }
        }
        if all != 0 {
            needed = plane;
        }
    }
    block.truncate(needed);
    block.shrink_to_fit();
}

#[inline(always)]
fn add(sums: &mut [u64], terms: &[u64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Adds the first of each two runs of terms to the second of its two runs of sums. Here and in
/// [`halve`], a short `run` must be a constant for the loop to use vectors.
#[inline(always)]
fn shift(sums: &mut Plane, terms: &Plane, run: usize) {
    for (sums, terms) in sums.chunks_exact_mut(2 * run).zip(terms.chunks_exact(2 * run)) {
        add(&mut sums[run..], terms);
    }
}

/// Adds the first of each two runs of terms, or the second.
#[inline(always)]
fn halve(sums: &mut [u64; SLOTS / 2], terms: &Plane, run: usize, second: bool) {
    for (sums, terms) in sums.chunks_exact_mut(run).zip(terms.chunks_exact(2 * run)) {
        add(sums, if second { &terms[run..] } else { &terms[..run] });
    }
}
