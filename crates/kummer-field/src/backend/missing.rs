//! The type of a capability that a back end lacks.

use super::blocks::{Blocks, ByteMap, FourBlocks};
use super::lanes::{Lanes, Lanes32, Lanes52};
use super::token::Token;
use crate::Mask;
use core::convert::Infallible;
use core::marker::PhantomData;
use core::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// A vector of no lanes. There is no such value.
#[derive(Clone, Copy)]
pub struct Missing<C>(Infallible, PhantomData<C>);

macro_rules! never {
    ($trait:ident { $($item:item)* } $(fn $name:ident $([$($generic:tt)*])? ($($argument:tt)*) -> $result:ty;)*) => {
        impl<C: Token> $trait for Missing<C> {
            $($item)*
            $(fn $name $(<$($generic)*>)? ($($argument)*) -> $result {
                unreachable!("an operation used a capability without asking for it")
            })*
        }
    };
}

never!(Add { type Output = Self; } fn add(self, _: Self) -> Self;);
never!(Sub { type Output = Self; } fn sub(self, _: Self) -> Self;);
never!(BitAnd { type Output = Self; } fn bitand(self, _: Self) -> Self;);
never!(BitOr { type Output = Self; } fn bitor(self, _: Self) -> Self;);
never!(BitXor { type Output = Self; } fn bitxor(self, _: Self) -> Self;);
never! {
    Lanes { type Cpu = C; const COUNT: usize = 0; }
    fn with[R](_: impl FnOnce() -> R) -> R;
    fn cpu(self) -> C;
    fn splat(_: C, _: u64) -> Self;
    fn load(_: C, _: &[u64]) -> Self;
    fn to_array(self) -> [u64; 8];
    fn shl(self, _: u32) -> Self;
    fn shr(self, _: u32) -> Self;
    fn shr_each(self, _: Self) -> Self;
    fn mul32(self, _: Self) -> Self;
    fn permute(self, _: [u8; 8]) -> Self;
    fn permute_either(self, _: Mask, _: [u8; 8], _: [u8; 8]) -> Self;
    fn permute_by(self, _: Self) -> Self;
    fn blend(self, _: u8, _: Self) -> Self;
    fn equal(self, _: Self) -> Self;
    fn select(self, _: Self, _: Self) -> Self;
    fn barrier(self) -> Self;
}
never! {
    Lanes32 {}
    fn pack(self, _: Self) -> Self;
    fn add32(self, _: Self) -> Self;
    fn sub32(self, _: Self) -> Self;
    fn permute32(self, _: [u8; 8]) -> Self;
    fn permute32_either(self, _: Mask, _: [u8; 8], _: [u8; 8]) -> Self;
}
never! {
    Lanes52 {}
    fn madd_low(self, _: Self, _: Self) -> Self;
    fn madd_high(self, _: Self, _: Self) -> Self;
    fn mul64(self, _: Self) -> Self;
    fn look_up(self, _: Self, _: Self) -> Self;
}
never! {
    Blocks { type Cpu = C; const COUNT: usize = 0; }
    fn cpu(self) -> C;
    fn load(_: C, _: [[u64; 2]; 4]) -> Self;
    fn to_array(self) -> [[u64; 2]; 4];
    fn product[const WORDS: i32](self, _: Self) -> Self;
    fn window[const START: i32](self, _: Self) -> Self;
    fn interleave(self, _: Self) -> [Self; 2];
    fn map_bytes(self, _: &ByteMap) -> Self;
    fn select(_: [Mask; 4], _: Self, _: Self) -> Self;
}
never! {
    FourBlocks {}
    fn permute(self, _: [Option<u8>; 4]) -> Self;
    fn permute_either(self, _: Mask, _: [u8; 4], _: [u8; 4]) -> Self;
    fn blend(self, _: u8, _: Self) -> Self;
}
