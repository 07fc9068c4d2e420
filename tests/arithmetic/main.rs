//! The arithmetic crates, through their public items and their `internals`.

mod proof_lanes;
mod residue;

mod binary {
    mod batches;
    #[cfg(target_os = "linux")]
    mod bitsliced_wiping;
    mod common;
    mod edwards;
    mod fixed_base;
    mod ladders;
    mod prepared;
    mod scheme_vectors;
    mod weierstrass;
}

mod field {
    mod backends;
    mod cores;
    mod fp127;
    mod fp127i;
    mod fp128;
    mod gf251;
    mod mcu;
    mod mulx;
    mod pace;
    mod prime;
    mod primitives;
    mod pseudo_mersenne;
}

mod lines {
    mod comb;
    mod djb_proofs;
    mod elligator;
    mod prime_lines;
    mod proofs;
    mod qcurve;
}

mod surface {
    mod check_lanes;
    mod comb;
    mod gaudry_schost;
    mod half_ladder;
    mod half_size;
    mod jacobian;
    mod proofs;
}
