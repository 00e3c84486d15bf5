//! Counts a graph's matchings that cover every required vertex.
//!
//! A state is the subset of the frontier that is matched already. Nothing is kept to retrace, and
//! no state needs hashing, so this is several times quicker than the sparse sweep.

mod block;
mod joiner;
mod joins;
mod line;
mod table;

pub(crate) use joins::Joins;
pub(crate) use line::Line;

use super::sweep::Graph;
use crate::{Count, Limits, Result};

pub(crate) enum Plan {
    Line(Line),
    Joins(Joins),
}

impl Plan {
    /// The cheaper way that fits in memory, if either does.
    pub fn search(
        graph: &Graph,
        required: impl Fn(u32) -> bool,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let line = Line::search(graph, &required, limits)?;
        let rival = line.as_ref().map_or(f64::INFINITY, |line| line.cost);
        let joins = Joins::search(graph, &required, rival, limits)?;
        Ok(joins.filter(|joins| joins.cost < rival).map(Self::Joins).or(line.map(Self::Line)))
    }

    /// In the units of the sparse sweep.
    pub fn cost(&self) -> f64 {
        match self {
            Self::Line(line) => line.cost,
            Self::Joins(joins) => joins.cost,
        }
    }

    pub fn count(&self, limits: &Limits) -> Result<Count> {
        match self {
            Self::Line(line) => line.count(limits),
            Self::Joins(joins) => joins.count(limits),
        }
    }
}
