//! Runs a plan from its leaves to its root.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::chain::{Action, Plan, Step};
use super::layer::{Branch, Layer, Operands, Stepper};
use super::snapshot::Position;
use super::table::{self, Deal, Pass, Table};
use super::{Key, Rules};
use crate::engine::journal::Journal;
use crate::engine::workers::Workers;
use crate::{Count, Limits, Result};

/// Below this cost a whole sweep takes less time than starting threads.
pub(crate) const THREADED_COST: f64 = 2e5;

/// The bytes of a table's state with a count of a few words, twice over, for the table before.
pub(crate) const BYTES_PER_STATE: f64 = 100.0;

/// Predictions can be this many times too high, so a sweep is tried unless it is that far over.
const PREDICTION_SLACK: f64 = 30.0;

impl Plan {
    /// The predicted peak memory of a count.
    pub fn bytes(&self) -> f64 {
        self.states * BYTES_PER_STATE
    }

    /// Fails if even a generous reading of the prediction passes the memory limit.
    pub fn require_memory(&self, limits: &Limits) -> Result<()> {
        match limits.fits(self.bytes() / PREDICTION_SLACK) {
            true => Ok(()),
            false => limits.require(self.bytes(), "this count needs about"),
        }
    }

    /// The number of solutions that end in each state.
    pub fn totals(&self, rules: &impl Rules, limits: &Limits) -> Result<BTreeMap<Key, Count>> {
        Ok(totals(&Sweep::new(self, rules, limits)?.forward(false, &mut Journal::default(), 0)?))
    }

    /// Numbers that equal [`Self::totals`] modulo `modulus`. `subject` is the journal's key for
    /// the rules and the modulus.
    pub fn remainders(
        &self,
        rules: &impl Rules,
        modulus: &Count,
        (journal, subject): (&mut Journal, u64),
        limits: &Limits,
    ) -> Result<BTreeMap<Key, Count>> {
        let order = |step: &Step| {
            let touches: Vec<_> = step.moves.iter().map(|at| &at.touches).collect();
            journal.key((&step.action, touches))
        };
        let chains = self.chains.iter().map(|steps| steps.iter().map(order).collect());
        let key = journal.key((subject, chains.collect::<Vec<Vec<u64>>>()));
        let mut sweep = Sweep { modulus: Some(modulus), ..Sweep::new(self, rules, limits)? };
        Ok(totals(&sweep.forward(false, journal, key)?))
    }
}

pub(super) fn totals(table: &Table) -> BTreeMap<Key, Count> {
    let mut totals = BTreeMap::<Key, Count>::new();
    for layer in table {
        for (index, &key) in layer.keys.iter().enumerate() {
            *totals.entry(key).or_default() += layer.counts.count(index);
        }
    }
    totals
}

/// What is kept of a chain, to retrace it.
#[derive(Default)]
pub(super) struct Trail {
    /// Each pass, with the table that it began from.
    pub passes: Vec<(Pass, Table)>,
    /// The sizes of the last table's layers, which a branch lays end to end.
    pub last_sizes: Vec<usize>,
}

pub(super) struct Sweep<'a, R> {
    pub plan: &'a Plan,
    pub rules: &'a R,
    pub limits: Limits,
    pub branches: Vec<Option<Branch>>,
    pub trails: Vec<Trail>,
    pool: Workers,
    modulus: Option<&'a Count>,
    /// The bytes of every table and branch alive.
    pub held: AtomicUsize,
}

impl<'a, R: Rules> Sweep<'a, R> {
    pub fn new(plan: &'a Plan, rules: &'a R, limits: &Limits) -> Result<Self> {
        Ok(Self {
            plan,
            rules,
            limits: limits.clone(),
            branches: plan.chains.iter().map(|_| None).collect(),
            trails: plan.chains.iter().map(|_| Trail::default()).collect(),
            pool: Workers::new(if plan.cost < THREADED_COST { 1 } else { limits.threads() })?,
            modulus: None,
            held: AtomicUsize::new(0),
        })
    }

    /// The threads for a pass.
    pub fn workers(&self, pass: &Pass) -> &Workers {
        if pass.shards() > 1 { &self.pool } else { &Workers::ALONE }
    }

    pub fn steppers(&self) -> Vec<Stepper> {
        (0..self.pool.threads()).map(|_| Stepper::default()).collect()
    }

    /// What one shard needs for each of a pass's steps.
    pub fn operands(
        &self,
        steps: &'a [Step],
        pass: &Pass,
        shard: usize,
    ) -> impl Iterator<Item = Operands<'_>> {
        let parts = pass.window(shard);
        steps.iter().map(move |step| {
            let branch = if let Action::Join(chain) = step.action {
                self.branches[chain].as_ref()
            } else {
                None
            };
            Operands { step, branch, parts: parts.clone() }
        })
    }

    /// Fails if time is up, or if every thread using `working` bytes would pass the memory limit.
    pub fn guard(&self, working: usize) -> Result<()> {
        self.limits.check()?;
        let bytes = self.held.load(Relaxed) + working * self.pool.threads();
        // The allocator holds on to some of what is freed.
        let bytes = bytes as f64 * 1.25;
        match self.plan.bytes() {
            _ if self.limits.fits(bytes) => Ok(()),
            predicted if predicted > bytes => {
                self.limits.require(predicted, "stopped midway: this sweep may need")
            }
            _ => self.limits.require(bytes, "stopped midway: this sweep needs more than"),
        }
    }

    /// The root's table. With `keep`, the trails and branches stay for a pass backwards.
    /// Without, the journal may hold the sweep under `key`.
    pub fn forward(&mut self, keep: bool, journal: &mut Journal, key: u64) -> Result<Table> {
        let plan = self.plan;
        let mut joined_at = vec![None; plan.chains.len()];
        for step in plan.chains.iter().flatten() {
            if let Action::Join(chain) = step.action {
                joined_at[chain] = Some(&step.moves[0]);
            }
        }
        let mut steppers = self.steppers();
        let (mut table, mut done) = (Table::new(), 0.0);
        let mut resumed =
            journal.resume(key).map(|state| self.restore(state, &joined_at)).transpose()?;
        for (chain, steps) in plan.chains.iter().enumerate().rev() {
            let mut first = 0;
            match resumed.take_if(|(at, _)| at.chain == chain) {
                Some((at, saved)) => (first, done, table) = (at.step, at.done, saved),
                None if resumed.is_some() => continue,
                None => {
                    table = vec![match joined_at[chain]
                        .filter(|_| plan.presets.contains_key(&chain))
                    {
                        Some(at) => Layer::of(self.rules.preset(at)),
                        None => Layer::of(vec![(0, 1u32.into())]),
                    }];
                }
            }
            *self.held.get_mut() += table::bytes(&table);
            while first < steps.len() {
                if journal.is_due(*self.held.get_mut()) {
                    self.save(Position { chain, step: first, done }, &table, journal, key)?;
                }
                let pass = Pass::next(steps, first, &table);
                first = pass.steps.end;
                let steps = &steps[pass.steps.clone()];
                let next = self.pass(&pass, steps, &table, &mut steppers)?;
                let before = std::mem::replace(&mut table, next);
                if keep {
                    self.trails[chain].passes.push((pass, before));
                } else {
                    self.release(before, steps);
                }
                done += steps.iter().map(|step| step.cost).sum::<f64>();
                self.limits.report(done / plan.cost);
            }
            if let Some(at) = joined_at[chain] {
                self.guard(3 * table::bytes(&table) / self.pool.threads())?;
                self.trails[chain].last_sizes =
                    table.iter().map(|layer| layer.keys.len()).collect();
                let branch = Branch::new(Deal::whole(&table).shard(&table, 0), self.rules, at);
                *self.held.get_mut() += branch.bytes();
                self.branches[chain] = Some(branch);
                self.release(std::mem::take(&mut table), &[]);
            }
        }
        Ok(table)
    }

    /// Frees a table, and the branches that some steps have joined.
    fn release(&mut self, table: Table, steps: &[Step]) {
        *self.held.get_mut() -= table::bytes(&table);
        for step in steps {
            if let Action::Join(chain) = step.action {
                *self.held.get_mut() -=
                    self.branches[chain].take().map_or(0, |branch| branch.bytes());
            }
        }
    }

    fn pass(
        &self,
        pass: &Pass,
        steps: &'a [Step],
        table: &Table,
        steppers: &mut [Stepper],
    ) -> Result<Table> {
        let workers = self.workers(pass);
        let deal = (pass.shards() > 1 || table.len() != 1)
            .then(|| Deal::new(self.rules, table, pass, workers))
            .transpose()?;
        let dealt = deal.as_ref().map_or(0, Deal::bytes);
        self.held.fetch_add(dealt, Relaxed);
        let mut results: Vec<Option<Layer>> = vec![None; pass.shards()];
        workers.run(steppers, results.iter_mut().enumerate(), |stepper, (shard, result)| {
            *result = deal.as_ref().map(|deal| deal.shard(table, shard));
            for operands in self.operands(steps, pass, shard) {
                let layer = result.as_ref().unwrap_or_else(|| &table[0]);
                let guard = |working| self.guard(working + layer.bytes());
                let mut next = stepper.step(self.rules, &operands, layer, None, guard)?;
                self.modulus.into_iter().for_each(|modulus| next.counts.reduce(modulus));
                *result = Some(next);
            }
            if let Some(layer) = result {
                layer.keys.shrink_to_fit();
                layer.counts.shrink();
                self.held.fetch_add(layer.bytes(), Relaxed);
            }
            Ok(())
        })?;
        self.held.fetch_sub(dealt, Relaxed);
        Ok(results.into_iter().flatten().collect())
    }
}
