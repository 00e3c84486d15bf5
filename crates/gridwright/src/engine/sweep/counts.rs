//! Many exact counts in one flat array.

use crate::Count;

/// About the room that a step asks for on top of its longest count.
const STEP_BITS: usize = 16;

/// Counts of one fixed number of words each, least significant first. The caller sizes them from
/// a bound on the result, so no sum overflows.
#[derive(Clone)]
pub(crate) struct Counts {
    stride: usize,
    words: Vec<u64>,
}

impl Counts {
    /// `len` zeros, each able to hold `bits` bits.
    pub fn zeros(bits: usize, len: usize) -> Self {
        let stride = bits.div_ceil(64).max(1);
        Self { stride, words: vec![0; stride * len] }
    }

    pub fn of_bits(bits: impl Iterator<Item = bool>) -> Self {
        Self { stride: 1, words: bits.map(u64::from).collect() }
    }

    /// The reverse of [`Self::words`], for `len` counts.
    pub fn of_words(words: Vec<u64>, len: usize) -> Self {
        Self { stride: words.len().checked_div(len).unwrap_or(1), words }
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Shortens the counts to their remainders, if the next step might otherwise need one word
    /// more than those do. A multiple becomes the modulus itself, so that none is ever zero.
    pub fn reduce(&mut self, modulus: &Count) {
        let room = (modulus.bits() as usize + 2 * STEP_BITS).next_multiple_of(64);
        if self.bits() + STEP_BITS <= room {
            return;
        }
        let len = self.words.len() / self.stride;
        let mut reduced = Self::zeros(room, len);
        let word = u64::try_from(modulus).ok();
        for index in 0..len {
            if let Some(modulus) = word {
                let carry =
                    |left: u128, &word| (left << 64 | u128::from(word)) % u128::from(modulus);
                let left = self.get(index).iter().rev().fold(0, carry) as u64;
                reduced.get_mut(index)[0] = if left == 0 { modulus } else { left };
            } else {
                let left = (self.count(index) - 1u32) % modulus + 1u32;
                reduced.add_product(index, &left.to_u64_digits(), &[1]);
            }
        }
        *self = reduced;
    }

    pub fn grow(&mut self, len: usize) {
        self.words.resize(len * self.stride, 0);
    }

    pub fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>()
    }

    /// The bits that each count has room for.
    pub fn room(&self) -> usize {
        self.stride * 64
    }

    pub fn shrink(&mut self) {
        self.words.shrink_to_fit();
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u64] {
        &self.words[index * self.stride..][..self.stride]
    }

    #[inline]
    fn get_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.words[index * self.stride..][..self.stride]
    }

    /// The counts at these indices.
    pub fn gathered(&self, indices: impl ExactSizeIterator<Item = usize>) -> Self {
        let mut words = Vec::with_capacity(indices.len() * self.stride);
        indices.for_each(|index| words.extend_from_slice(self.get(index)));
        Self { stride: self.stride, words }
    }

    /// The others must have as much room.
    pub fn append(&mut self, others: &Self) {
        self.words.extend_from_slice(&others.words);
    }

    pub fn count(&self, index: usize) -> Count {
        let halves = self.get(index).iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        Count::new(halves.collect())
    }

    /// The length in bits of the largest count.
    pub fn bits(&self) -> usize {
        let union = |word: usize| {
            self.words.iter().skip(word).step_by(self.stride).fold(0, |all, w| all | w)
        };
        let top =
            (0..self.stride).rev().map(|word| (word, union(word))).find(|&(_, bits)| bits != 0);
        top.map_or(0, |(word, bits)| 64 * word + bits.ilog2() as usize + 1)
    }

    /// For each pair of indices, adds a count of `from` (the second) to one of these (the first).
    pub fn add(&mut self, from: &Self, pairs: impl Iterator<Item = (usize, usize)>) {
        match (self.stride, from.stride) {
            (1, 1) => self.add_fixed::<1>(from, pairs),
            (2, 2) => self.add_fixed::<2>(from, pairs),
            (3, 3) => self.add_fixed::<3>(from, pairs),
            (4, 4) => self.add_fixed::<4>(from, pairs),
            (5, 5) => self.add_fixed::<5>(from, pairs),
            (6, 6) => self.add_fixed::<6>(from, pairs),
            _ => pairs.for_each(|(to, source)| add_multiple(self.get_mut(to), from.get(source), 1)),
        }
    }

    fn add_fixed<const WORDS: usize>(
        &mut self,
        from: &Self,
        pairs: impl Iterator<Item = (usize, usize)>,
    ) {
        let (sums, terms) =
            (self.words.as_chunks_mut::<WORDS>().0, from.words.as_chunks::<WORDS>().0);
        for (to, source) in pairs {
            let mut carry = false;
            for (sum, &term) in sums[to].iter_mut().zip(&terms[source]) {
                (*sum, carry) = sum.carrying_add(term, carry);
            }
        }
    }

    /// As [`Self::add`], with each term multiplied by `factor`. The terms have at most `bits` bits.
    pub fn add_products(&mut self, from: &Self, bits: usize, factor: &[u64], pairs: &[[u32; 2]]) {
        for (shift, &factor) in factor.iter().enumerate().filter(|&(_, &factor)| factor != 0) {
            // A loop of a known length is unrolled.
            match bits.div_ceil(64) {
                1 => self.add_multiples(from, 1, (shift, factor), pairs),
                2 => self.add_multiples(from, 2, (shift, factor), pairs),
                3 => self.add_multiples(from, 3, (shift, factor), pairs),
                4 => self.add_multiples(from, 4, (shift, factor), pairs),
                words => self.add_multiples(from, words, (shift, factor), pairs),
            }
        }
    }

    #[inline(always)]
    fn add_multiples(
        &mut self,
        from: &Self,
        words: usize,
        (shift, factor): (usize, u64),
        pairs: &[[u32; 2]],
    ) {
        for &[to, source] in pairs {
            let (low, high) = self.get_mut(to as usize)[shift..].split_at_mut(words);
            add_split(low, high, &from.get(source as usize)[..words], factor);
        }
    }

    /// Adds `a × b` to a count. It is quicker with the shorter number second.
    #[inline]
    pub fn add_product(&mut self, index: usize, a: &[u64], b: &[u64]) {
        let sum = self.get_mut(index);
        for (shift, &factor) in b.iter().enumerate().take(sum.len()) {
            if factor != 0 {
                add_multiple(&mut sum[shift..], a, factor);
            }
        }
    }
}

#[inline]
fn add_multiple(sum: &mut [u64], term: &[u64], factor: u64) {
    let (low, high) = sum.split_at_mut(term.len().min(sum.len()));
    add_split(low, high, term, factor);
}

/// Adds to the `low` words of a sum, and carries into the `high` ones.
#[inline(always)]
fn add_split(low: &mut [u64], high: &mut [u64], term: &[u64], factor: u64) {
    let mut carry = 0;
    for (sum, &word) in low.iter_mut().zip(term) {
        (*sum, carry) = word.carrying_mul_add(factor, *sum, carry);
    }
    for sum in high {
        let overflow;
        (*sum, overflow) = sum.overflowing_add(carry);
        if !overflow {
            break;
        }
        carry = 1;
    }
}

/// The bits needed to write `number`.
pub(crate) fn bits_of(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}
