//! Wide products from 32-bit pieces, for CPUs that have nothing wider.

/// `a * b + c + d`, as (low, high).
#[inline]
pub fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    let low = |x: u64| u64::from(x as u32);
    let t0 = low(a) * low(b) + low(c) + low(d);
    let left = low(a) * (b >> 32) + (t0 >> 32) + (c >> 32);
    let t1 = (a >> 32) * low(b) + low(left) + (d >> 32);
    (low(t0) | t1 << 32, (a >> 32) * (b >> 32) + (left >> 32) + (t1 >> 32))
}

#[cfg(test)]
mod tests {
    use crate::word::{join, split};

    #[test]
    fn halves_match_wide_integers() {
        let mut random = kummer_testkit::Random(1);
        for _ in 0..10_000 {
            let mut half = || random.limb(u32::MAX.into());
            let [a, b, c, d] = [(); 4].map(|()| half() << 32 | half());
            let expected = u128::from(a) * u128::from(b) + u128::from(c) + u128::from(d);
            assert_eq!(super::multiply_add(a, b, c, d), split(expected));
            let (x, y) = (join(a, b), join(c, d));
            let (sum, carry) = x.overflowing_add(y);
            assert_eq!(crate::word::add_u128(x, y, 0), (sum, carry.into()));
            let (difference, borrow) = x.overflowing_sub(y);
            assert_eq!(crate::word::add_u128(x, !y, 1), (difference, (!borrow).into()));
        }
    }
}
