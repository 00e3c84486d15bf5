//! Tuned searches for routes and distances on a board.
//!
//! | module | answers |
//! |---|---|
//! | `flood` | routes where every step costs 1 |
//! | `winding` | the same in mazes, where `flood` gives up |
//! | `bricks` | distance fields where every step costs 1 |
//! | `ripple` | the same with nearest sources, or on a thin board |
//! | `buckets` | distance fields and routes with costs or diagonal steps |
//! | `scout` | routes of any kind, with no work for the cells that it does not visit |
//! | `jump` | diagonal routes on a flat board with no costs |
//! | `prepared` | the same, after preparation |

pub(crate) mod bricks;
mod brickwork;
pub(crate) mod buckets;
mod corners;
pub(crate) mod flood;
mod framed;
mod frontier;
pub(crate) mod jump;
mod landmarks;
pub(crate) mod octile;
pub(crate) mod prepared;
mod ring;
pub(crate) mod ripple;
pub(crate) mod scout;
pub(crate) mod steps;
pub(crate) mod winding;

pub(crate) use frontier::Frontier;

use crate::Tile;
use crate::limits::Pace;

/// The smallest box that holds some cells, as its least and greatest layer, row and column.
#[derive(Clone, Copy, Default)]
struct Bounds {
    low: [usize; 3],
    high: [usize; 3],
}

impl Bounds {
    /// With no cells, any box will do.
    fn of(cells: impl Iterator<Item = [usize; 3]>) -> Self {
        let join = |a: Self, b: Self| Self {
            low: std::array::from_fn(|axis| a.low[axis].min(b.low[axis])),
            high: std::array::from_fn(|axis| a.high[axis].max(b.high[axis])),
        };
        cells.map(|at| Self { low: at, high: at }).reduce(join).unwrap_or_default()
    }

    /// How far a cell is from the box along each axis.
    #[inline]
    fn gaps(&self, at: [usize; 3]) -> [usize; 3] {
        std::array::from_fn(|axis| {
            self.low[axis].saturating_sub(at[axis]) + at[axis].saturating_sub(self.high[axis])
        })
    }
}

/// A row of tiles as words, with a bit set for each that is ground.
fn ground_bits(row: &[Tile]) -> impl Iterator<Item = u64> {
    crate::bits::packed(row, Tile::is_ground)
}
