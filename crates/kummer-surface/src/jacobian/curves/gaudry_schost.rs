//! The curve under the surface that has keys.

use crate::curves::GaudrySchost;
use crate::formulas::Surface;
use crate::jacobian::curve::Rosenhain;
use kummer_field::fp127::Fp127;

curve! {
    /// Gaudry and Schost's curve over 2^127 - 1. Its generator projects to the surface's.
    GaudrySchostRosenhain: Fp127 = Fp127::from_u128,
    f: {
        1: 41026586652322728908224314409875049838,
        2: 154063761316976169257967084402683124277,
        3: 100513522004284194299294604159787857640,
        4: 44678496947355370997888604459422179698,
    },
    size: 16 * "1809251394333065553414675955050290598923508843635941313077767297801179626051",
    generator: [
        51855895893599062433299132449632525544,
        166639551179941179572023546078544748170,
        169013475318455616439901894084240800529,
        90747915721816387275266260696058874178,
    ],
}

impl Rosenhain for GaudrySchostRosenhain {
    const INVARIANTS: [Self::Field; 3] = [
        Fp127::from_u128(28356863910078205288614550619314017618),
        Fp127::from_u128(154040945529144206406682019582013187910),
        Fp127::from_u128(113206060534360680770189432771018826227),
    ];
    const SURFACE_IDENTITY: [Self::Field; 4] = GaudrySchost::MU;
}
