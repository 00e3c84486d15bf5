//! Playing the forts.

use super::{Action, Hint, Look, Optimum, Table};
use crate::draw::Drawing;
use crate::puzzles::forts::{ground, place};
use crate::{Board, Cell, Error, Feature, Forts, Limits, Puzzle, Result, Tile};

pub(super) struct Placing {
    first: Forts,
    board: Board,
    /// The player's own forts, oldest first.
    added: Vec<Cell>,
}

impl Placing {
    pub fn new(forts: &Forts) -> Self {
        Self { first: forts.clone(), board: forts.board().clone(), added: Vec::new() }
    }
}

impl Table for Placing {
    fn play(&mut self, action: Action) -> Result<Action> {
        let Action::Touch(cell) = action else {
            return Err(Error::invalid("a move is the cell of a fort"));
        };
        match self.added.iter().position(|&fort| fort == cell) {
            Some(nth) => self.board.set(self.added.remove(nth), Tile::Open)?,
            None => place(&mut self.board, cell).map(|()| self.added.push(cell))?,
        }
        Ok(action)
    }

    fn take_back(&mut self, action: Action) {
        self.play(action).expect("touching a cell again undoes the touch");
    }

    fn score(&self) -> u64 {
        ground::placed(&self.board).len() as u64
    }

    fn is_finished(&self) -> bool {
        !self.looks().contains(&Look::Ground(Feature::Floor))
    }

    fn optimum(&self, limits: &Limits) -> Result<Optimum> {
        Ok(Optimum::Exactly(self.first.maximum(limits)? as u64))
    }

    /// A fort to add or, if no best layout has all those on the board, one to take away.
    fn hint(&mut self, limits: &Limits) -> Result<Option<Hint>> {
        let (most, layout) =
            (self.first.maximum(limits)?, Forts::new(self.board.clone())?.solve(limits)?);
        let cell = match layout.filter(|layout| layout.max == most) {
            Some(layout) => {
                layout.forts.into_iter().find(|&cell| self.board.tile(cell) != Ok(Tile::Fort))
            }
            None => {
                let best = self.first.solve(limits)?.map(|best| best.forts).unwrap_or_default();
                self.added.iter().rev().copied().find(|fort| best.binary_search(fort).is_err())
            }
        };
        let remaining = most as u64 - self.score();
        Ok(cell.map(|cell| Hint { action: Action::Touch(cell), remaining }))
    }

    fn looks(&self) -> Vec<Look> {
        let look = |tile: &Tile| match tile {
            Tile::Fort => Look::Fort,
            Tile::Wall => Look::Wall,
            Tile::Pit => Look::Ground(Feature::Void),
            Tile::Open | Tile::Fragile => Look::Ground(Feature::Floor),
        };
        let mut looks: Vec<Look> = self.board.tiles.iter().map(look).collect();
        let forts = ground::placed(&self.board).into_iter();
        for cell in forts.flat_map(|fort| ground::line_of_fire(&self.board, fort)) {
            if looks[cell] == Look::Ground(Feature::Floor) {
                looks[cell] = Look::UnderFire;
            }
        }
        looks
    }

    fn drawing(&self) -> Drawing {
        let forts = ground::placed(&self.board).into_iter().map(|fort| self.board.shape.cell(fort));
        Drawing::of_forts(self.first.board(), &forts.collect::<Vec<_>>())
    }
}
