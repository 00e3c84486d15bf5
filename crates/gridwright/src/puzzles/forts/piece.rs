//! Runs whose forts depend on one another and on no others, and the cheapest way to sweep them.

use num_traits::{One, ToPrimitive};

use super::network::{Crossing, Network, Wanted, are_slight, pools};
use crate::engine::matching::Bipartite;
use crate::engine::subsets;
use crate::engine::sweep::{Plan, THREADED_COST, is_hopeless};
use crate::{Count, Error, Limits, Result};

const PROBED_CELLS: usize = 30_000;

pub(super) enum Piece {
    /// The piece holds exactly one fort, on any of these cells.
    Single(Vec<Crossing>),
    Swept(Box<Network>, Plan),
    Subsets(subsets::Plan),
}

impl Piece {
    /// Plans the piece that has these row runs. Fails early if it is plainly too wide.
    pub fn new(graph: &Bipartite, rows: &[u32], wanted: Wanted, limits: &Limits) -> Result<Self> {
        let cells = || {
            rows.iter().flat_map(|&row| graph.rows.of(row).iter().map(move |&column| (row, column)))
        };
        if matches!(wanted, Wanted::Filling { .. })
            && (rows.len() == 1 || cells().all(|cell| cell.1 == graph.rows.of(rows[0])[0]))
        {
            return Ok(Self::Single(cells().collect()));
        }
        let too_wide = || {
            Error::OverLimit(format!(
                "this board is too wide to count: {} of its cells depend on one another",
                cells().count()
            ))
        };
        // A piece is as wide as any part of it, so a part can spare planning a vast one.
        if cells().nth(4 * PROBED_CELLS).is_some() {
            let part = graph.near(rows[rows.len() / 2], PROBED_CELLS);
            let network = Network::new(graph, &part, &pools(graph, &part), wanted, limits)?;
            if is_hopeless(&network.graph, &network.rules.growth(), limits)? {
                return Err(too_wide());
            }
        }
        let pools = pools(graph, rows);
        let count_only = matches!(wanted, Wanted::Filling { count_only: true, .. });
        let unpooled = || Network::new(graph, rows, &[], wanted, limits);
        let is_plain = count_only && are_slight(&pools, rows.len());
        if is_plain {
            let Network { graph, rules, .. } = unpooled()?;
            if let Some(plan) = subsets::Plan::search(&graph, |run| rules.is_required(run), limits)?
            {
                return Ok(Self::Subsets(plan));
            }
        }
        let mut network = Network::new(graph, rows, &pools, wanted, limits)?;
        let mut subsets = None;
        if count_only && !is_plain && network.graph.is_knotty() {
            let Network { graph, rules, .. } = unpooled()?;
            let line = subsets::Line::search(&graph, |run| rules.is_required(run), limits)?;
            subsets = line.map(subsets::Plan::Line);
        }
        let rival = subsets.as_ref().map_or(f64::INFINITY, subsets::Plan::cost);
        let mut plan = Plan::search(&network.graph, &network.rules.growth(), rival / 2.0, limits)?;
        // Pools widen every slot, which can leave too few.
        if plan.is_none() && subsets.is_none() && !pools.is_empty() {
            network = unpooled()?;
            plan = Plan::search(&network.graph, &network.rules.growth(), rival, limits)?;
        }
        match (plan.filter(|plan| plan.cost < rival), subsets) {
            (Some(plan), _) => {
                plan.require_memory(limits).map(|()| Self::Swept(network.into(), plan))
            }
            (None, subsets) => subsets.map(Self::Subsets).ok_or_else(too_wide),
        }
    }

    pub fn cost(&self) -> f64 {
        match self {
            Self::Single(_) => 1.0,
            Self::Swept(_, plan) => plan.cost,
            Self::Subsets(plan) => plan.cost(),
        }
    }

    /// Whether its sweep needs little memory and starts no threads.
    pub fn is_small(&self) -> bool {
        match self {
            Self::Subsets(subsets::Plan::Joins(joins)) => joins.is_small(),
            _ => self.cost() < THREADED_COST,
        }
    }

    /// The number of layouts of each size, or one number if sizes are not counted.
    pub fn counts(&self, limits: &Limits) -> Result<Vec<Count>> {
        Ok(match self {
            Self::Single(cells) => vec![cells.len().into()],
            Self::Swept(network, plan) => {
                plan.totals(&network.rules, limits)?.into_values().collect()
            }
            Self::Subsets(plan) => vec![plan.count(limits)?],
        })
    }

    /// The number of layouts, and the number with a fort on each cell. `size` is 0 unless counted.
    pub fn usage(&self, size: usize, limits: &Limits) -> Result<(Count, Vec<(Crossing, Count)>)> {
        match self {
            Self::Single(cells) => {
                Ok((cells.len().into(), cells.iter().map(|&cell| (cell, Count::one())).collect()))
            }
            Self::Swept(network, plan) => {
                let record = network.record(plan, size, limits)?;
                Ok((record.total.clone(), network.cells(record.usage()?, limits)?))
            }
            Self::Subsets(_) => unreachable!("planned for a count only"),
        }
    }

    /// The forts of the layouts with these ranks.
    pub fn pick(
        &self,
        size: usize,
        ranks: &[Count],
        limits: &Limits,
    ) -> Result<Vec<Vec<Crossing>>> {
        Ok(match self {
            Self::Single(cells) => {
                ranks.iter().map(|rank| vec![cells[rank.to_usize().unwrap_or(0)]]).collect()
            }
            Self::Swept(network, plan) => network
                .record(plan, size, limits)?
                .pick(ranks)?
                .into_iter()
                .map(|picked| network.forts(picked))
                .collect(),
            Self::Subsets(_) => unreachable!("planned for a count only"),
        })
    }
}
