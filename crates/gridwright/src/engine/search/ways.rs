//! Counting the cheapest walks: in all, through each cell, and by rank.

use std::collections::BTreeMap;

use num_traits::{One, Zero};

use super::{Measure, Shortest, Space};
use crate::{Count, Draw, Heatmap, Limits, Result, Shape};

impl<S: Space<L>, L: Measure> Shortest<'_, S, L> {
    /// The number of cheapest walks, which is 0 if no goal can be reached.
    pub fn total(space: &S, limits: &Limits) -> Result<Count> {
        Shortest::search(space, limits)?.map_or(Ok(Count::ZERO), |shortest| shortest.count())
    }

    /// Every state is reached, so a flat table is quicker than [`Self::spread`]'s front.
    pub fn count(&self) -> Result<Count> {
        self.limits.require((size_of::<Count>() * self.used.len()) as f64, "this count needs")?;
        let (mut total, mut table) = (Count::ZERO, vec![Count::ZERO; self.used.len()]);
        self.starts().for_each(|start| table[self.positions[start] as usize] = Count::one());
        while let Some(ways) = table.pop() {
            let (position, mut lowest) = (table.len(), table.len());
            let state = self.used[position] as usize;
            if self.space.is_goal(state) {
                total += &ways;
            }
            // One state that has no count yet takes over this one's memory.
            let mut heir = None;
            for next in self.onward(state).map(|next| self.positions[next] as usize) {
                match heir {
                    None if table[next].is_zero() => heir = Some(next),
                    _ => table[next] += &ways,
                }
                lowest = lowest.min(next);
            }
            self.guard(position, position - lowest, &ways)?;
            if let Some(heir) = heir {
                table[heir] = ways + &table[heir];
            }
        }
        Ok(total)
    }

    /// The number of ways to finish from any of `sources`.
    pub fn count_from(&self, sources: impl Iterator<Item = usize>) -> Result<Count> {
        let mut total = Count::ZERO;
        self.spread(sources.map(|source| (source, Count::one())), 0, |state, ways| {
            if self.space.is_goal(state) {
                total += &*ways;
            }
        })?;
        Ok(total)
    }

    /// Carries counts forward as far as position `last`, holding only those at the front.
    /// `visit` sees each state's count once it is whole, and may change it.
    fn spread(
        &self,
        sources: impl Iterator<Item = (usize, Count)>,
        last: u32,
        mut visit: impl FnMut(usize, &mut Count),
    ) -> Result<()> {
        let mut front: BTreeMap<u32, Count> =
            sources.map(|(state, ways)| (self.positions[state], ways)).collect();
        while let Some((position, mut ways)) = front.pop_last().filter(|entry| entry.0 >= last) {
            self.guard(position as usize, front.len(), &ways)?;
            let state = self.used[position as usize] as usize;
            visit(state, &mut ways);
            self.onward(state)
                .for_each(|next| *front.entry(self.positions[next]).or_default() += &ways);
        }
        Ok(())
    }

    /// Now and then checks the time, and that `held` counts like this one fit in memory.
    fn guard(&self, position: usize, held: usize, typical: &Count) -> Result<()> {
        if !position.is_multiple_of(1024) {
            return Ok(());
        }
        self.limits.check()?;
        self.limits
            .require(held as f64 * (typical.bits() / 8 + 64) as f64, "these counts need more than")
    }

    /// For each position, the number of ways to finish from there.
    fn ways_to_finish(&self) -> Result<Vec<Count>> {
        let mut table: Vec<Count> = Vec::with_capacity(self.used.len());
        for &state in &self.used {
            let onward =
                self.onward(state as usize).map(|next| &table[self.positions[next] as usize]);
            let ways = onward.sum::<Count>() + u32::from(self.space.is_goal(state as usize));
            self.guard(table.len(), table.len(), &ways)?;
            table.push(ways);
        }
        Ok(table)
    }

    /// The walks whose ranks in dictionary order `draw` chooses.
    pub fn pick<T>(&self, draw: &mut Draw, spell: impl Fn(&[usize], L) -> T) -> Result<Vec<T>> {
        let table = self.ways_to_finish()?;
        let ways = |state: usize| &table[self.positions[state] as usize];
        let ranks = draw(&self.starts().map(ways).sum())?;
        let wanted = ranks.len() as f64;
        let follow = |mut rank: Count| {
            let mut holds_rank = |&state: &usize| {
                let holds = rank < *ways(state);
                if !holds {
                    rank -= ways(state);
                }
                holds
            };
            let mut walk: Vec<usize> = Vec::new();
            while let Some(next) = { self.after(walk.last().copied()).find(&mut holds_rank) } {
                walk.push(next);
            }
            self.limits.check()?;
            self.limits
                .require(wanted * 24.0 * walk.len() as f64, "this many samples need about")?;
            Ok(spell(&walk, self.length))
        };
        ranks.into_iter().map(follow).collect()
    }

    /// For each cell, the number of cheapest walks that cover it.
    pub fn heatmap(space: &S, shape: Shape, limits: &Limits) -> Result<Heatmap> {
        let mut heatmap = Heatmap::cold(shape, limits)?;
        if let Some(shortest) = Shortest::search(space, limits)? {
            heatmap.count = shortest.cover(&mut heatmap.cells)?;
        }
        Ok(heatmap)
    }

    fn cover(&self, heat: &mut [Count]) -> Result<Count> {
        let finish = self.ways_to_finish()?;
        let ways = |state: usize| &finish[self.positions[state] as usize];
        let total: Count = self.starts().map(ways).sum();
        let bytes = self.used.len() as f64 * (3 * total.bits() / 8 + 160) as f64;
        self.limits.require(bytes, "this heatmap needs about")?;
        let mut reach = vec![Count::ZERO; self.used.len()];
        let starts = self.starts().map(|start| (start, Count::one()));
        self.spread(starts, 0, |state, ways| reach[self.positions[state] as usize] = ways.clone())?;
        let covers =
            |&state: &u32| self.space.cells(state as usize).map(move |cell| (cell, state as usize));
        let mut covering: Vec<(usize, usize)> = self.used.iter().rev().flat_map(covers).collect();
        covering.sort_by_key(|&(cell, _)| cell);
        for group in covering.chunk_by(|a, b| a.0 == b.0) {
            // A walk can cover a cell in several states, so only its first is counted.
            let mut repeats = vec![Count::ZERO; group.len()];
            for (nth, &(cell, state)) in group.iter().enumerate() {
                let first_visits = &reach[self.positions[state] as usize] - &repeats[nth];
                heat[cell] += &first_visits * ways(state);
                let Some(&(_, farthest)) = group[nth + 1..].last() else { break };
                self.spread(
                    [(state, first_visits)].into_iter(),
                    self.positions[farthest],
                    |later, ways| {
                        if let Some(other) = group.iter().position(|entry| entry.1 == later) {
                            repeats[other] += &*ways;
                        }
                    },
                )?;
            }
        }
        Ok(total)
    }
}
