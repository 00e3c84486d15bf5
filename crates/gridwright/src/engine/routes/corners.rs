//! The corners of a flat board's walls, which are where a route with diagonal steps may bend.
//!
//! Two are linked if every route between them that would be shortest with no walls is free of walls
//! and other corners. This is the subgoal graph of Uras, Koenig and Hernández, and distances in it
//! are those on the board.

use super::Pace;
use super::landmarks::Graph;
use super::octile::{Diagonal, Lane, Point, Window, moved};
use crate::bits::ones;
use crate::{Board, Limits, Result};

#[derive(Debug)]
pub(super) struct Corners {
    /// In reading order, which gives them their numbers.
    pub points: Vec<Point>,
    lanes: [Lane; 4],
    /// For each 64 positions of the first lane, a bit for each corner, and the number of the first.
    index: Vec<(u64, u32)>,
}

fn corners([left, middle, right]: Window) -> u64 {
    let beside = |side: [u64; 3]| side[1] & (middle[0] & !side[0] | middle[2] & !side[2]);
    beside(left) | beside(right)
}

impl Corners {
    pub fn new(board: &Board, limits: &Limits) -> Result<Self> {
        let lanes = Lane::all(board, corners, limits)?;
        let (mut points, mut index, mut pace) = (Vec::new(), Vec::new(), Pace::new(limits));
        for bits in lanes[0].stops_on_ground() {
            let first = 64 * index.len();
            index.push((bits, points.len() as u32));
            points.extend(ones(bits).map(|bit| lanes[0].point_in_row(first + bit)));
            pace.holding(16, 16.0 * points.len() as f64)?;
        }
        Ok(Self { points, lanes, index })
    }

    #[inline(always)]
    pub fn graph(&self, limits: &Limits) -> Result<Graph<'_>> {
        let (mut firsts, mut links, mut pace) = (vec![0], Vec::new(), Pace::new(limits));
        for &point in &self.points {
            self.look(point, &mut links);
            firsts.push(links.len());
            pace.holding(16, 8.0 * (links.len() + 2 * firsts.len()) as f64)?;
        }
        Ok(Graph { points: &self.points, firsts, links })
    }

    /// The number of the corner at a point.
    #[inline(always)]
    pub fn number(&self, at: Point) -> u32 {
        let position = self.lanes[0].position(at);
        let (bits, first) = self.index[position / 64];
        first + (bits & ((1 << (position % 64)) - 1)).count_ones()
    }

    /// Replaces `links` by the corners where a route from this cell may join the graph.
    #[inline(always)]
    pub fn attach(&self, end: Point, links: &mut Vec<u32>) {
        links.clear();
        if self.lanes[0].is_stop(self.lanes[0].position(end)) {
            links.push(self.number(end));
        } else {
            self.look(end, links);
        }
    }

    /// Adds the corners linked to a cell.
    #[inline(always)]
    fn look(&self, from: Point, links: &mut Vec<u32>) {
        let mut reaches = [usize::MAX; 4];
        for (direction, reach) in reaches.iter_mut().enumerate() {
            self.scan(from, direction, self.lanes[direction].position(from), reach, links);
        }
        for direction in 0..4 {
            let (mut walk, next) =
                (Diagonal::new(&self.lanes, from, direction), (direction + 1) % 4);
            let mut reach = [reaches[direction], reaches[next]];
            while walk.advance() {
                if walk.lanes[0].is_stop(walk.positions[0]) {
                    links.push(self.number(walk.at));
                    break;
                }
                self.scan(walk.at, direction, walk.positions[0], &mut reach[0], links);
                self.scan(walk.at, next, walk.positions[1], &mut reach[1], links);
            }
        }
    }

    /// Each scan is cut short to the last, so that nothing is seen past a wall or a corner.
    #[inline(always)]
    fn scan(
        &self,
        at: Point,
        direction: usize,
        position: usize,
        reach: &mut usize,
        links: &mut Vec<u32>,
    ) {
        let lane = &self.lanes[direction];
        let steps = lane.scan(position);
        if (steps < *reach) & lane.is_ground(position + steps) {
            links.push(self.number(moved(at, direction, steps as i32)));
        }
        *reach = steps.min(*reach);
    }
}
