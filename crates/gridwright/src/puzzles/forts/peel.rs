//! Places the forts that need no search, 64 cells at a time.
//!
//! If a run has only one free cell, some best layout has a fort there (Karp and Sipser's rule).
//! That fort's fire leaves other runs with one. With many walls, little of the board is left.

use fearless_simd::{Level, dispatch};

use super::cells::{CellSet, after};
use super::ground::Ground;
use crate::{Limits, Result};

/// Sweeping this many words costs what the search spends on one fort.
const WORDS_PER_FORT: usize = 16;

/// Starting a line costs as much as sweeping this many words.
const WORDS_PER_LINE: usize = 6;

/// On a narrower board the search alone is quicker.
const NARROWEST: usize = if cfg!(test) { 2 } else { 24 };

/// Some forts that a best layout has. They and the cells in their fire cease to be free.
pub(super) fn peel(ground: &mut Ground, limits: &Limits) -> Result<CellSet> {
    if ground.shape.columns() < NARROWEST {
        return Ok(ground.open.cleared());
    }
    let words = (ground.open.line_words() + WORDS_PER_LINE) * ground.shape.rows();
    let level = Level::new();
    let mut peeler =
        Peeler { forts: ground.open.cleared(), crowded: ground.open.clone(), ground, sweeps: 0 };
    // The first sweep cannot yet see down the columns.
    while dispatch!(level, _ => peeler.sweep(true)) * WORDS_PER_FORT > words || peeler.sweeps == 1 {
        limits.check()?;
    }
    peeler.sweep(false);
    Ok(peeler.forts)
}

/// Sweeps go down and up the board in turn. A fort's fire reaches the cells behind it in its
/// column only on the way back, which is before anything else is done with them.
struct Peeler<'a> {
    ground: &'a mut Ground,
    forts: CellSet,
    /// The cells that may have a free one ahead in their column, as the last sweep saw it.
    crowded: CellSet,
    sweeps: usize,
}

impl Peeler<'_> {
    /// Returns the number of forts that it placed.
    #[inline(always)]
    fn sweep(&mut self, placing: bool) -> usize {
        let Ground { open, free, .. } = self.ground;
        let width = open.line_words();
        let mut scratch = vec![0; 6 * width];
        let mut parts = scratch.chunks_exact_mut(width);
        let [shot, behind, lone, open_turned, free_later, lone_later] =
            [(); 6].map(|()| &mut parts.next().unwrap_or_default()[..width]);
        let notes = self.forts.lines_mut().zip(self.crowded.lines_mut());
        let mut lines = open.lines().zip(free.lines_mut()).zip(notes);
        let (is_down, mut placed) = (self.sweeps.is_multiple_of(2), 0);
        while let Some(((open, free), (forts, crowded))) =
            if is_down { lines.next() } else { lines.next_back() }
        {
            for at in 0..width {
                shot[at] = shot[at] & open[at] | forts[at];
                free[at] &= !shot[at];
                behind[at] &= open[at];
                lone[at] = free[at] & !behind[at] & !crowded[at];
            }
            if !placing {
                continue;
            }
            open_turned.copy_from_slice(open);
            turn(open_turned);
            before(free, open_turned, free_later);
            before(lone, open_turned, lone_later);
            let (mut free_carry, mut lone_carry) = (false, false);
            for at in 0..width {
                let free_earlier = after(free[at], open[at], &mut free_carry);
                let lone_earlier = after(lone[at], open[at], &mut lone_carry);
                // The first in a row run to be alone in its column, or the run's only cell.
                let new = lone[at] & !lone_earlier | free[at] & !free_earlier & !free_later[at];
                free[at] &= !(new | lone_earlier | lone_later[at]);
                forts[at] |= new;
                shot[at] |= new;
                crowded[at] = behind[at];
                behind[at] |= free[at];
                placed += new.count_ones() as usize;
            }
        }
        self.sweeps += 1;
        placed
    }
}

/// Reverses a line, since a carry runs only one way.
#[inline(always)]
fn turn(line: &mut [u64]) {
    line.reverse();
    line.iter_mut().for_each(|word| *word = word.reverse_bits());
}

/// Finds the cells that have a `marked` one later in their row run.
#[inline(always)]
fn before(marked: &[u64], open_turned: &[u64], found: &mut [u64]) {
    found.copy_from_slice(marked);
    turn(found);
    let mut carry = false;
    found
        .iter_mut()
        .zip(open_turned)
        .for_each(|(word, &open)| *word = after(*word, open, &mut carry));
    turn(found);
}
