//! Picks the cheaper sweep for one block of a maze.

use std::collections::BTreeMap;

use serde::Serialize;

use super::blocks::Block;
use super::network::Network;
use super::outline::{Frame, open_square};
use super::question::Question;
use super::rules::{Lengths, PathRules};
use crate::engine::dense;
use crate::engine::residues::WordSize;
use crate::engine::sweep;
use crate::{Count, Error, Limits, Result};

/// The measured time of one unit of a sparse sweep's cost, on one core.
const SECONDS_PER_COST: f64 = 12e-9;

/// What memory is worth in time when plans are compared: a tenth of a second for 100 MB.
const SECONDS_PER_BYTE: f64 = 1e-9;

/// Pruning makes the predicted cost meaningless, so the search assumes no more than this.
const PRUNED_COST: f64 = 1e8;

/// A block this small is done before the dense sweep has set up.
const FEW_CELLS: usize = 30;

/// Which sweep counts a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// An array slot for every state: for open and lightly walled flat boards.
    Dense,
    /// Hash tables of the states that occur, in a searched order: for any shape.
    Sparse,
}

/// How one independent part of a maze will be counted. The figures are predictions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PartPlan {
    /// The part's size.
    pub cells: usize,
    /// The sweep.
    pub method: Method,
    /// The most cells on its frontier.
    pub width: usize,
    /// The number of branches that are swept apart and joined.
    pub joins: usize,
    /// The time on one core.
    pub seconds: f64,
    /// The peak memory.
    pub bytes: f64,
}

/// Counts by length. Where length is ignored, there is one entry.
pub(super) type Tally = BTreeMap<u64, Count>;

pub(super) enum Job {
    /// With the length of a path that leaves out no tallied cell. Each one left out saves two
    /// steps.
    Dense(Box<dense::Plan>, u64),
    Sparse(sweep::Plan, Box<PathRules>),
}

pub(super) struct Part {
    cells: usize,
    pub job: Job,
    pub seconds: f64,
    /// A sparse sweep's cost is only roughly known. If it overruns, this takes over.
    pub fallback: Option<Box<Part>>,
}

impl Part {
    /// A dense sweep holds its counts in `word`, or else in the widest word that fits in memory.
    pub fn new(
        question: &Question,
        block: &Block,
        lengths: Lengths,
        word: Option<WordSize>,
        limits: &Limits,
    ) -> Result<Self> {
        let cells = block.sites.len();
        let dense = (cells > FEW_CELLS)
            .then(|| Self::dense(question, block, lengths, word, limits))
            .flatten();
        let usable = dense.as_ref().filter(|dense| dense.require_memory(limits).is_ok());
        let rival = usable.map_or(f64::INFINITY, |dense| dense.price(limits));
        // Each state occurs with many lengths.
        let spread = (lengths.most().saturating_sub(block.shortest) as f64 / 2.0)
            .min(cells as f64 / 6.0)
            .max(1.0);
        let unit = SECONDS_PER_COST * spread;
        match (
            sparse(question, &block.sites, block.ends, lengths, rival / unit / 2.0, limits),
            dense,
        ) {
            (Ok((plan, rules)), dense) => {
                let worth_trying = 2.0 * plan.cost * unit + SECONDS_PER_BYTE * plan.bytes() < rival
                    || rules.is_pruned();
                let seconds = rival.min(plan.cost * unit);
                let sparse =
                    Self { cells, seconds, job: Job::Sparse(plan, rules.into()), fallback: None };
                Ok(match dense {
                    Some(dense) if !worth_trying || sparse.require_memory(limits).is_err() => dense,
                    dense => Self {
                        fallback: dense.filter(|_| rival.is_finite()).map(Box::new),
                        ..sparse
                    },
                })
            }
            (Err(error), dense) => limits.check().and(dense.ok_or(error)),
        }
    }

    /// The quickest dense plan that fits in memory, or else the smallest.
    fn dense(
        question: &Question,
        block: &Block,
        lengths: Lengths,
        word: Option<WordSize>,
        limits: &Limits,
    ) -> Option<Self> {
        let frame = Frame::of(question, &block.sites)
            .filter(|frame| frame.width.min(frame.height) <= dense::WIDEST)?;
        let tallied = |site: usize| lengths != Lengths::Ignored && question.colour(site) == 1;
        // Colours alternate, so a path has two steps for each tallied cell, less one for each end
        // on one.
        let steps = 2 * block.sites.iter().filter(|&&site| tallied(site)).count()
            - block.ends.iter().flatten().filter(|&&end| tallied(end)).count();
        let maze = frame.maze(question, block, tallied);
        // A block has fewer faces than cells, and a path is fixed by the faces on its left.
        let words = WordSize::usable(block.sites.len() as u64, block.sites.len());
        let merit = |mut plan: dense::Plan| {
            let mut bytes = 0.0;
            for &word in word.as_ref().map_or(words, std::slice::from_ref) {
                plan.word = word;
                bytes = plan.bytes(plan.threads(limits));
                if limits.fits(bytes) {
                    break;
                }
            }
            (
                if limits.fits(bytes) { 0.0 } else { bytes },
                plan.seconds() + SECONDS_PER_BYTE * bytes,
                plan,
            )
        };
        let plans = dense::Plan::candidates(&maze, limits.threads()).into_iter().map(merit);
        let (.., plan) = plans.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        Some(Self {
            cells: block.sites.len(),
            seconds: plan.seconds(),
            job: Job::Dense(plan.into(), steps as u64),
            fallback: None,
        })
    }

    /// The word that a dense sweep would hold its counts in.
    pub fn word(&self) -> Option<WordSize> {
        match &self.job {
            Job::Dense(plan, _) => Some(plan.word),
            Job::Sparse(..) => self.fallback.as_ref()?.word(),
        }
    }

    pub fn set_word(&mut self, word: WordSize) {
        match (&mut self.job, &mut self.fallback) {
            (Job::Dense(plan, _), _) => plan.word = word,
            (_, Some(fallback)) => fallback.set_word(word),
            (_, None) => {}
        }
    }

    pub fn bytes(&self, limits: &Limits) -> f64 {
        match &self.job {
            Job::Dense(plan, _) => plan.bytes(plan.threads(limits)),
            Job::Sparse(plan, _) => plan.bytes(),
        }
    }

    pub fn price(&self, limits: &Limits) -> f64 {
        self.seconds + SECONDS_PER_BYTE * self.bytes(limits)
    }

    /// The limits on trying another way first: no longer than this one takes on all its threads.
    pub fn trial(&self, limits: &Limits) -> Limits {
        let threads = match &self.job {
            Job::Dense(plan, _) => plan.threads(limits),
            Job::Sparse(..) => limits.threads(),
        };
        limits.within(self.seconds / threads as f64 + SECONDS_PER_BYTE * self.bytes(limits))
    }

    pub fn explain(&self, limits: &Limits) -> PartPlan {
        let (method, width, joins) = match &self.job {
            Job::Dense(plan, _) => (Method::Dense, plan.width(), 0),
            Job::Sparse(plan, _) => (Method::Sparse, plan.width, plan.joins()),
        };
        PartPlan {
            cells: self.cells,
            method,
            width,
            joins,
            seconds: self.seconds,
            bytes: self.bytes(limits),
        }
    }

    pub fn require_memory(&self, limits: &Limits) -> Result<()> {
        match &self.job {
            Job::Dense(..) => limits.require(self.bytes(limits), "this count needs about"),
            Job::Sparse(_, rules) if rules.is_pruned() => Ok(()),
            Job::Sparse(plan, _) => plan.require_memory(limits),
        }
    }

    pub fn run(&self, limits: &Limits) -> Result<Tally> {
        let Some(fallback) = &self.fallback else { return self.job.run(limits) };
        match self.job.run(&fallback.trial(limits)) {
            Err(Error::OverLimit(_)) => fallback.job.run(limits),
            outcome => outcome,
        }
    }
}

impl Job {
    fn run(&self, limits: &Limits) -> Result<Tally> {
        Ok(match self {
            Job::Dense(plan, steps) => dense_tally(plan.count(limits)?, *steps),
            Job::Sparse(plan, rules) => sparse_tally(plan.totals(rules.as_ref(), limits)?, rules),
        })
    }
}

/// Counts by length, from counts by the number of tallied cells left out.
pub(super) fn dense_tally<T>(counts: BTreeMap<u64, T>, steps: u64) -> BTreeMap<u64, T> {
    let length = |(left_out, count): (u64, T)| Some((steps.checked_sub(2 * left_out)?, count));
    counts.into_iter().filter_map(length).collect()
}

pub(super) fn sparse_tally(totals: BTreeMap<sweep::Key, Count>, rules: &PathRules) -> Tally {
    totals.into_iter().filter_map(|(key, count)| Some((rules.length(key)?, count))).collect()
}

/// A sparse sweep of some sites, searched for with no more effort than `rival` warrants.
pub(super) fn sparse(
    question: &Question,
    sites: &[usize],
    ends: Option<[usize; 2]>,
    lengths: Lengths,
    rival: f64,
    limits: &Limits,
) -> Result<(sweep::Plan, PathRules)> {
    let growth = lengths.growth(Frame::of(question, sites).is_some());
    let tight = matches!(lengths, Lengths::UpTo(most) if 4 * most < 3 * sites.len() as u64);
    let too_wide = |width: usize| {
        let bytes = 3f64.powi(width.min(60) as i32 - 4);
        Error::OverLimit(format!(
            "this maze is too wide to sweep: its frontier has {width} cells or more, which needs \
             over {} of memory",
            crate::limits::describe_bytes(bytes)
        ))
    };
    // No order does better than the side of an open square, which spares a hopeless search.
    let side = open_square(question, sites);
    let least_states = growth.states(side.min(growth.slots), 0, i32::MAX);
    if side > growth.slots || (!tight && least_states * (side * side) as f64 / 4.0 > rival) {
        return Err(too_wide(side));
    }
    if !tight {
        limits.require(least_states * sweep::BYTES_PER_STATE, "this sweep needs about")?;
    }
    limits.require(600.0 * sites.len() as f64, "planning this sweep needs about")?;
    let network = Network::new(question, sites, ends);
    let rival = if tight { rival.min(PRUNED_COST) } else { rival };
    let plan = sweep::Plan::search(&network.graph, &growth, rival, limits)?
        .ok_or_else(|| too_wide(growth.slots + 1))?;
    Ok((plan, PathRules::new(network, lengths, tight)))
}
