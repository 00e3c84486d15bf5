//! A set of a flat board's cells, as a bit for each.

use std::slice::{ChunksExact, ChunksExactMut};

use crate::bits::{ones, packed};
use crate::{Board, Cell, Tile};

/// Each row is a *line* of whole words, with its first cell in the lowest bit.
#[derive(Clone, Debug)]
pub(super) struct CellSet {
    words: Vec<u64>,
    line_words: usize,
}

impl CellSet {
    pub fn of(board: &Board, test: impl Fn(Tile) -> bool) -> Self {
        let line_words = board.shape.columns().div_ceil(64);
        let mut words = Vec::with_capacity(line_words * board.shape.rows());
        board.tiles.chunks(board.shape.columns()).for_each(|row| words.extend(packed(row, &test)));
        Self { words, line_words }
    }

    /// No cells, on the same board.
    pub fn cleared(&self) -> Self {
        Self { words: vec![0; self.words.len()], ..*self }
    }

    pub fn line_words(&self) -> usize {
        self.line_words
    }

    pub fn lines(&self) -> ChunksExact<'_, u64> {
        self.words.chunks_exact(self.line_words)
    }

    pub fn lines_mut(&mut self) -> ChunksExactMut<'_, u64> {
        self.words.chunks_exact_mut(self.line_words)
    }

    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn place(&self, cell: Cell) -> (usize, u64) {
        (cell.row as usize * self.line_words + cell.column as usize / 64, 1 << (cell.column % 64))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = self.place(cell);
        self.words[word] & bit != 0
    }

    pub fn insert(&mut self, cell: Cell) {
        let (word, bit) = self.place(cell);
        self.words[word] |= bit;
    }

    pub fn remove(&mut self, cell: Cell) {
        let (word, bit) = self.place(cell);
        self.words[word] &= !bit;
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.lines().zip(0..).flat_map(|(line, row)| {
            line.iter().zip((0..).step_by(64)).flat_map(move |(&word, first)| {
                ones(word).map(move |bit| Cell::flat(row, first + bit as u32))
            })
        })
    }
}

/// The cells of one word that have a `marked` cell before them in their run of `open` cells.
/// `carry` says the same of the word's first cell, and is left for the next word's.
#[inline(always)]
pub(super) fn after(marked: u64, open: u64, carry: &mut bool) -> u64 {
    // A marked cell starts a carry, which runs on until a wall stops it.
    let sum;
    (sum, *carry) = open.carrying_add(marked, *carry);
    (sum ^ open ^ marked) & open
}
