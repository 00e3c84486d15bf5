//! Words as sets of 64 things.

/// Some items as words, with a bit set for each that passes a test. The first is the lowest.
#[inline(always)]
pub(crate) fn packed<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> impl Iterator<Item = u64> {
    items.chunks(64).map(move |items| {
        let mut bytes = [0u8; 64];
        bytes.iter_mut().zip(items).for_each(|(byte, &item)| *byte = test(item).into());
        // The product gathers the low bits of eight bytes in its top byte.
        let gather =
            |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let eights: [[u8; 8]; 8] = bytemuck::cast(bytes);
        u64::from_le_bytes(eights.map(gather))
    })
}

/// The places of a word's set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl ExactSizeIterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let place = word.trailing_zeros() as usize;
        word &= word - 1;
        place
    })
}
