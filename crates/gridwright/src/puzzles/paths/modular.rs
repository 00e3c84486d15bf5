//! A count of paths modulo given primes, for checkpoints and shards.

use super::part::{Job, Part, Tally, dense_tally, sparse_tally};
use super::planner::Planner;
use super::{Paths, bound};
use crate::engine::journal::Journal;
use crate::engine::residues::{self, Finished, Joined, WordSize};
use crate::{Count, Error, Limits, Result};

/// A part that takes less time than this is simply counted again after a crash.
const TRIFLE_SECONDS: f64 = if cfg!(test) { 0.0 } else { 1e-3 };

/// A question, with what follows from it alone.
pub(crate) struct Modular<'a> {
    planner: Planner<'a>,
    by_length: bool,
    /// The bound on each block's count.
    bounds: Vec<u64>,
    /// The count is below 2 to this power.
    pub bits: u64,
}

/// A way to count, which also depends on the machine.
pub(crate) struct Schedule {
    parts: Vec<Part>,
    pub word: WordSize,
}

impl Paths {
    /// The question in one spelling for all the ways to ask it. Stored files name their count by
    /// its hash, so it must never change.
    pub(crate) fn canonical(&self, by_length: bool) -> String {
        let (question, shape) = (&self.question, self.board.shape);
        let letter = |tile: &crate::Tile| if tile.is_ground() { b'.' } else { b'#' };
        let mut cells: Vec<u8> = self.board.tiles.iter().map(letter).collect();
        question.required.iter().for_each(|&site| cells[question.grid.index(site)] = b'!');
        let ends = question.ends.map(|ends| ends.map(|end| question.grid.index(end)));
        format!(
            "{}\n{} {} {}\n{}\nlengths {} {}\n{}\n",
            ends.map_or("loops".into(), |[start, target]| format!("paths {start} {target}")),
            shape.layers(),
            shape.rows(),
            shape.columns(),
            cells.escape_ascii(),
            question.lengths.start(),
            question.lengths.end(),
            if by_length { "by length" } else { "total" },
        )
    }
}

impl<'a> Modular<'a> {
    pub fn new(paths: &'a Paths, by_length: bool, limits: &Limits) -> Result<Self> {
        let planner = Planner::new(&paths.question, by_length, limits)?;
        let bound = |(block, lengths)| bound::bits(&paths.question, block, lengths, limits);
        let bounds: Vec<u64> = planner.blocks().map(bound).collect::<Result<_>>()?;
        let bits = match bounds.iter().max() {
            Some(most) if paths.are_loops() => {
                most + bounds.len().next_power_of_two().ilog2() as u64
            }
            _ => bounds.iter().sum(),
        };
        Ok(Self { planner, by_length, bounds, bits: bits.max(1) })
    }

    /// The words that the count can be made in, widest first.
    pub fn words(&self) -> &'static [WordSize] {
        let cells = self.planner.blocks().map(|(block, _)| block.sites.len()).max();
        WordSize::usable(self.bits, cells.unwrap_or(0))
    }

    /// Plans for `word`, or else for the widest that fits in memory.
    pub fn schedule(&self, word: Option<WordSize>, limits: &Limits) -> Result<Schedule> {
        let parts = self.planner.parts(word, limits)?;
        let needed = parts.iter().filter_map(Part::word).min().unwrap_or(WordSize::Whole);
        let narrowest = self.words()[self.words().len() - 1];
        let mut schedule = Schedule { parts, word: needed };
        schedule.set_word(word.unwrap_or(needed.max(narrowest)));
        Ok(schedule)
    }

    /// Gives `finished` the answer modulo each of `wanted`, which are among `all`: under each
    /// length if it is by length, and otherwise under 0.
    ///
    /// The lesser parts go first, and the dearest then finishes a residue with each sweep. They
    /// are counted modulo `all`, so that after a crash the journal still has them.
    pub fn run(
        &self,
        Schedule { parts, .. }: &Schedule,
        [all, wanted]: [&[u64]; 2],
        journal: &mut Journal,
        limits: &Limits,
        finished: &mut Finished,
    ) -> Result<()> {
        let keys: Vec<u64> = self.planner.blocks().map(|block| journal.key(block)).collect();
        let mut order: Vec<usize> = (0..parts.len()).collect();
        order.sort_by(|&a, &b| parts[a].seconds.total_cmp(&parts[b].seconds));
        let shares = limits.shares(order.iter().map(|&part| parts[part].seconds).collect());
        let mut jobs = order.iter().zip(shares).map(|(&nth, limits)| PartJob {
            part: &parts[nth],
            bits: self.bounds[nth],
            key: keys[nth],
            limits,
        });
        let lesser = jobs.by_ref().take(parts.len().saturating_sub(1));
        let lesser = lesser.map(|job| job.tally(all, journal)).collect::<Result<_>>()?;
        let lesser = self.planner.join(lesser, limits)?;
        let answer = |prime: u64, blocks: Tally| {
            let tally = self.planner.finish(blocks);
            let tally = if self.by_length { tally } else { [(0, tally.values().sum())].into() };
            (prime, residues::reduce(&tally, prime))
        };
        let Some(dearest) = jobs.next() else {
            return finished(wanted.iter().map(|&prime| answer(prime, lesser.clone())).collect());
        };
        let done = 1.0 - wanted.len() as f64 / all.len() as f64;
        let dearest = PartJob { limits: dearest.limits.part(done, 1.0 - done), ..dearest };
        dearest.remainders(wanted, journal, &mut |group| {
            let whole = |(prime, remainders)| {
                let tallies = [residues::reduce(&lesser, prime), remainders]
                    .map(|tally| tally.into_iter().map(|(at, n)| (at, n.into())).collect());
                Ok(answer(prime, self.planner.join(tallies.into(), limits)?))
            };
            finished(group.into_iter().map(whole).collect::<Result<_>>()?)
        })
    }
}

impl Schedule {
    pub fn set_word(&mut self, word: WordSize) {
        self.word = word;
        self.parts.iter_mut().for_each(|part| part.set_word(word));
    }

    pub fn bytes(&self, limits: &Limits) -> f64 {
        self.parts.iter().map(|part| part.bytes(limits)).fold(0.0, f64::max)
    }

    /// The predicted time on one core of the dense sweeps, which shards divide between them, and
    /// of the sparse ones, which each repeats.
    pub fn seconds(&self) -> [f64; 2] {
        self.parts.iter().fold([0.0; 2], |[dense, sparse], part| match &part.job {
            Job::Dense(plan, _) => [dense + plan.seconds(), sparse],
            Job::Sparse(..) => [dense, sparse + part.seconds],
        })
    }

    pub fn require_memory(&self, limits: &Limits) -> Result<()> {
        self.parts.iter().try_for_each(|part| part.require_memory(limits))
    }
}

/// A part, with the bound on its count and its key in the journal.
struct PartJob<'a> {
    part: &'a Part,
    bits: u64,
    key: u64,
    limits: Limits,
}

impl PartJob<'_> {
    /// The tally modulo the product of the primes.
    fn tally(&self, primes: &[u64], journal: &mut Journal) -> Result<Tally> {
        if self.part.seconds < TRIFLE_SECONDS {
            return self.part.run(&self.limits);
        }
        let mut joined = Joined::default();
        self.remainders(self.own(primes), journal, &mut |group| {
            group.iter().for_each(|(prime, remainders)| joined.absorb(*prime, remainders));
            Ok(())
        })?;
        Ok(joined.counts)
    }

    /// All of the primes, or as few as fix this part's count exactly.
    fn own<'a>(&self, primes: &'a [u64]) -> &'a [u64] {
        &primes[..residues::enough(primes.iter().copied(), &1u32.into(), self.bits.max(1)).len()]
    }

    fn remainders(
        &self,
        primes: &[u64],
        journal: &mut Journal,
        finished: &mut Finished,
    ) -> Result<()> {
        let (own, mut joined) = (self.own(primes), Joined::default());
        self.sweep(own, journal, &mut |group| {
            group.iter().for_each(|(prime, remainders)| joined.absorb(*prime, remainders));
            finished(group)
        })?;
        let rest = primes[own.len()..].iter();
        let rest: Vec<_> =
            rest.map(|&prime| (prime, residues::reduce(&joined.counts, prime))).collect();
        if rest.is_empty() { Ok(()) } else { finished(rest) }
    }

    fn sweep(&self, primes: &[u64], journal: &mut Journal, finished: &mut Finished) -> Result<()> {
        let (limits, job) = (&self.limits, &self.part.job);
        let Some(fallback) = &self.part.fallback else {
            return job.remainders(primes, (journal, self.key), limits, finished);
        };
        let given_up = journal.key((self.key, "given up"));
        if journal.recall(given_up).is_none() {
            let attempt = fallback.trial(limits);
            match job.remainders(primes, (journal, self.key), &attempt, finished) {
                Err(Error::OverLimit(_)) => limits.check()?,
                outcome => return outcome,
            }
            journal.note(given_up, &[]);
        }
        fallback.job.remainders(primes, (journal, self.key), limits, finished)
    }
}

impl Job {
    fn remainders(
        &self,
        primes: &[u64],
        (journal, part): (&mut Journal, u64),
        limits: &Limits,
        finished: &mut Finished,
    ) -> Result<()> {
        match self {
            Job::Dense(plan, steps) => plan.remainders(primes, journal, limits, &mut |group| {
                finished(
                    group.into_iter().map(|(prime, n)| (prime, dense_tally(n, *steps))).collect(),
                )
            }),
            // Finding the states is nearly all the work, so one sweep serves every prime.
            Job::Sparse(plan, rules) => {
                let key = journal.key((part, primes));
                let words = match journal.recall(key) {
                    Some(words) => words.to_vec(),
                    None => {
                        let modulus: Count = primes.iter().product();
                        let totals =
                            plan.remainders(rules.as_ref(), &modulus, (journal, key), limits)?;
                        let row = |(length, count): (u64, Count)| {
                            let remainder = move |&prime| residues::remainder(&count, prime);
                            [length].into_iter().chain(primes.iter().map(remainder))
                        };
                        sparse_tally(totals, rules).into_iter().flat_map(row).collect()
                    }
                };
                journal.note(key, &words);
                let rows = words.chunks(1 + primes.len());
                let column = |nth: usize| rows.clone().map(|row| (row[0], row[nth])).collect();
                finished(primes.iter().copied().zip((1..).map(column)).collect())?;
                journal.settle()
            }
        }
    }
}
