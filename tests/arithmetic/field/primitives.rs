//! Each software primitive against the real instruction, on the back ends that the CPU has.

use kummer_field::backend::{
    Blocks, ByteMap, Engine, FourBlocks, Lanes, Lanes32, Lanes52, NarrowLanes, software,
};
use kummer_field::{Backend, Mask, dispatch};
use kummer_testkit::{Random, on_each_backend_in_hardware};
use std::array::from_fn;

/// Every primitive's name and result, on operands that depend on a seed alone.
struct Transcript(Random, Vec<(&'static str, Vec<u64>)>);

macro_rules! record {
    ($transcript:ident, $read:expr, $($result:expr),* $(,)?) => {
        $($transcript.1.push((stringify!($result), $read($result)));)*
    };
}

impl Transcript {
    fn words(&mut self) -> [u64; 8] {
        from_fn(|_| self.0.limb(u64::MAX))
    }

    fn order<const N: usize>(&mut self, below: usize) -> [u8; N] {
        from_fn(|_| (self.0.word() % below as u64) as u8)
    }

    fn condition(&mut self) -> Mask {
        Mask::from_bit(self.0.word() as _)
    }

    fn lanes<V: Lanes>(&mut self, cpu: V::Cpu) -> [V; 3] {
        let [a, b, c] = from_fn(|_| V::load(cpu, &self.words()));
        let (word, condition) = (self.0.word(), self.condition());
        let (bits, lanes) = (word as u32 % 64, (word >> 8) as u8);
        let [first, second] = from_fn(|_| self.order::<8>(V::COUNT));
        let indices = V::load(cpu, &first.map(u64::from));
        let in_pairs = from_fn(|i| i as u8 ^ first[i] & 1);
        record!(
            self,
            |x: V| x.to_array().to_vec(),
            a,
            V::splat(cpu, word),
            V::from_mask(cpu, condition),
            a + b,
            a - b,
            a & b,
            a | b,
            a ^ b,
            a.shl(bits),
            a.shr(bits),
            a.shr_each(b.low_bits(6)),
            a.low_bits(bits),
            a.mul32(b),
            a.permute(first),
            a.permute_either(condition, first, second),
            a.permute_by(indices),
            a.shuffle_and_clear(in_pairs, lanes),
            a.blend(lanes, b),
            a.equal(b),
            a.equal(b).select(b, c),
            a.barrier(),
        );
        [a, b, c]
    }

    fn lanes32<V: Lanes32>(&mut self, cpu: V::Cpu) {
        let ([a, b, _], condition) = (self.lanes::<V>(cpu), self.condition());
        let [first, second] = from_fn(|_| self.order(8));
        record!(
            self,
            |x: V| x.to_array().to_vec(),
            a.pack(b),
            a.ordered_barrier(),
            a.add32(b),
            a.sub32(b),
            a.permute32(first),
            a.permute32_either(condition, first, second),
        );
    }

    fn narrow<N: NarrowLanes>(&mut self, cpu: <N::Wide as Lanes>::Cpu) {
        let wide = N::Wide::load(cpu, &self.words());
        let [a, b] = from_fn(|_| N::load(cpu, from_fn(|_| self.0.limb(u32::MAX.into()) as u32)));
        let (bits, condition) = (self.0.word() as u32 % 32, self.condition());
        let [first, second] = from_fn(|_| self.order(8));
        record!(
            self,
            |x: N::Wide| x.to_array().to_vec(),
            a.mul(b),
            a.accumulate(b, wide, 0, true),
            a.accumulate(b, wide, 0, false),
            a.accumulate(b, wide, 1, true),
            a.accumulate(b, wide, 1, false)
        );
        record!(
            self,
            |x: N| x.widen().to_array().to_vec(),
            a,
            a + b,
            a - b,
            N::low_bits(wide, bits + 1),
            N::high_bits(wide, bits),
            a.mul_low(b),
            a.shl(bits),
            a.swap_pairs(),
            a.blend(first[0] | second[0] << 1, b),
            a.ordered_barrier(),
            a.permute_either(condition, first.map(|i| i % 4), second.map(|i| i % 4)),
            N::gather_either([a, b], condition, first, second),
            a.barrier(),
        );
    }

    fn lanes52<V: Lanes52>(&mut self, cpu: V::Cpu) {
        let [a, b, c] = self.lanes::<V>(cpu);
        record!(
            self,
            |x: V| x.to_array().to_vec(),
            a.madd_low(b, c),
            a.madd_high(b, c),
            a.mul64(b),
            a.look_up(b, c.low_bits(V::COUNT.ilog2() + 1)),
            a.low_bits(59).shr_bytes(43, 2),
        );
    }

    fn blocks<V: Blocks>(&mut self, cpu: V::Cpu) -> [V; 2] {
        let [a, b] = from_fn(|_| V::load(cpu, self.words().as_chunks().0.try_into().unwrap()));
        let (map, conditions) = (ByteMap::new(self.0.bytes()), from_fn(|_| self.condition()));
        record!(
            self,
            |x: V| x.to_array().concat(),
            a,
            a ^ b,
            a.product::<0x00>(b),
            a.product::<0x01>(b),
            a.product::<0x10>(b),
            a.product::<0x11>(b),
            a.window::<0>(b),
            a.window::<8>(b),
            a.window::<14>(b),
            a.window::<15>(b),
            a.interleave(b)[0],
            a.interleave(b)[1],
            a.map_bytes(&map),
            V::select(conditions, a, b),
            a.barrier(),
        );
        [a, b]
    }

    fn four_blocks<V: FourBlocks>(&mut self, cpu: V::Cpu) {
        let ([a, b], condition) = (self.blocks::<V>(cpu), self.condition());
        let [first, second] = from_fn(|_| self.order(4));
        let with_gaps = self.order(6).map(|source| (source < 4).then_some(source));
        record!(
            self,
            |x: V| x.to_array().concat(),
            a.permute(with_gaps),
            a.permute_either(condition, first, second),
            a.blend(first[0] | second[0] << 2, b),
        );
    }
}

impl Transcript {
    fn products<E: Engine>(mut self, cpu: E, narrows: bool) -> Self {
        if const { E::HAS_32 } {
            self.lanes32::<E::Lanes32>(cpu);
        }
        if const { E::HAS_NARROW } && narrows {
            self.narrow::<E::Narrow>(cpu);
        }
        if const { E::HAS_52 } {
            self.lanes52::<E::Lanes52>(cpu);
        }
        if const { E::HAS_PAIRS } {
            self.lanes52::<E::Pairs52>(cpu);
            self.lanes52::<E::LoopPairs52>(cpu.into());
        }
        self
    }

    fn carryless<E: Engine>(mut self, cpu: E) -> Self {
        if const { E::Block::COUNT > 0 } {
            self.blocks::<E::Block>(cpu);
        }
        if const { E::FourBlocks::COUNT > 0 } {
            self.four_blocks::<E::FourBlocks>(cpu);
        }
        self
    }
}

#[test]
fn software_equals_hardware() {
    on_each_backend_in_hardware(|backend| {
        for seed in 0..300 {
            let (start, narrows) =
                (|| Transcript(Random(seed), Vec::new()), backend == Backend::Neon);
            let hardware = dispatch!(WideAndLight, |cpu| start().products(cpu, narrows));
            let Transcript(_, hardware) = dispatch!(Carryless, |cpu| hardware.carryless(cpu));
            let Transcript(_, software) = match backend {
                Backend::Portable => start(),
                Backend::Pclmul | Backend::Mulx => start().carryless(software::Pclmul),
                Backend::Ifma => {
                    start().products(software::Ifma, false).carryless(software::Pclmul)
                }
                Backend::Neon | Backend::Avx2 => {
                    start().products(software::Avx2, narrows).carryless(software::Pclmul)
                }
                _ => start().products(software::Avx512, false).carryless(software::Avx512),
            };
            assert_eq!(hardware.is_empty(), backend == Backend::Portable);
            assert_eq!(software.len(), hardware.len());
            software.iter().zip(&hardware).for_each(|(a, b)| assert_eq!(a, b, "seed {seed}"));
        }
    });
}
