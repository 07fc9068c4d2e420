//! Curves with an automorphism of order 5 or 8.
//!
//! On a Buhler-Koblitz curve, φ(x, y) = (ξ x, y) with ξ⁵ = 1. On a Furukawa-Kawazoe-Takahashi
//! curve, φ(x, y) = (ξ² x, ξ y) with ξ⁸ = 1, and the 2-dimensional method uses φ². Each ξ is the
//! least primitive root of unity.

use crate::jacobian::decomposition::Decomposition;
use crate::jacobian::glv::{Automorphism, Glv};
use kummer_field::fp128::{Fp128, MontgomeryFriendly};

type Fp127m = MontgomeryFriendly<{ (((1 << 63) - 27443) << 64) + 1 }>;

curve! {
    /// The Buhler-Koblitz curve y² = x⁵ + 17 over 2^64 (2^63 - 27443) + 1.
    Bk127: Fp127m = Fp127m::from_u128_vartime,
    f: {0: 17},
    size: 1 * "28948022309328876595115567994214488524823328209723866335483563634241778912751",
    generator: [
        4,
        170141183460468725497689688904659107837,
        24305883351495532213955669843522729696,
        72917650054486596641867009530568189069,
    ],
}

impl Glv<4> for Bk127 {
    const PHI: Automorphism<Self::Field> = Automorphism {
        x: Fp127m::from_u128_vartime(46332472751536166836897704975579041145),
        x_squared: Fp127m::from_u128_vartime(121515410316020912977347268578998713626),
        y: None,
        y_over_x: Fp127m::from_u128_vartime(120580950081702358786345972967607882916),
    };
    const DECOMPOSITION: Decomposition<4> = Decomposition::new(
        5,
        [
            "-13817388397673469196",
            "-1842396791834961166",
            "-267190408262789293",
            "-1445988118028178633",
        ],
    );
}

curve! {
    /// The Buhler-Koblitz curve y² = x⁵ + 3⁷ over 2^128 - 24935.
    Bk128: Fp128<24935> = Fp128::from_u128_vartime,
    f: {0: 2187},
    size: 1 * "115792089237316195401210495125503591471546519982099914586091636775415022457661",
    generator: [
        16,
        340282366920938463463374607431768186513,
        89173105839093677832083144968964341457,
        101256726999945244028542169851556300126,
    ],
}

impl Glv<4> for Bk128 {
    const PHI: Automorphism<Self::Field> = Automorphism {
        x: Fp128::from_u128_vartime(79367148242312640228947226065476449679),
        x_squared: Fp128::from_u128_vartime(331089113745020144183492758652387116892),
        y: None,
        y_over_x: Fp128::from_u128_vartime(337803296560006567349433339970423411905),
    };
    const DECOMPOSITION: Decomposition<4> = Decomposition::new(
        5,
        [
            "-11227628883895955719",
            "9967591702615440548",
            "3619308808399705937",
            "7214157801656169316",
        ],
    );
}

curve! {
    /// The Furukawa-Kawazoe-Takahashi curve y² = x⁵ + 17³ x over 2^64 (2^63 - 27443) + 1.
    Fkt127: Fp127m = Fp127m::from_u128_vartime,
    f: {1: 4913},
    size: 2 * "14474011154664438299023932553432254007696198466166455661883334092795880233441",
    generator: [
        70550806891169486042031320666147971425,
        162381869235332610010143260995377341605,
        161036626788503166515502809155869132497,
        153988387171852105564220773428183782672,
    ],
}

impl Glv<4> for Fkt127 {
    const PHI: Automorphism<Self::Field> = Automorphism {
        x: Fp127m::from_u128_vartime(158506136910336352155255330064607880011),
        x_squared: Fp127m::from_u128_vartime(170141183460468725497689688904659107840),
        y: Some(Fp127m::from_u128_vartime(22122802477531188495896199335886405018)),
        y_over_x: Fp127m::from_u128_vartime(118085045473344838859590701809169742284),
    };
    const DECOMPOSITION: Decomposition<4> = Decomposition::new(
        8,
        ["-8743576596564112447", "6844379144980392504", "0", "6844379144980392505"],
    );
}

impl Glv<2> for Fkt127 {
    const PHI: Automorphism<Self::Field> = Automorphism {
        x: Fp127m::from_u128_vartime(170141183460468725497689688904659107840),
        x_squared: Fp127m::from_u128_vartime(1),
        y: Some(Fp127m::from_u128_vartime(158506136910336352155255330064607880011)),
        y_over_x: Fp127m::from_u128_vartime(11635046550132373342434358840051227830),
    };
    const DECOMPOSITION: Decomposition<2> = Decomposition::new(
        4,
        ["-170141183460468725511378447194619892849", "-13688758289960785009"],
    );
}

curve! {
    /// The Furukawa-Kawazoe-Takahashi curve y² = x⁵ + 3⁷ x over 2^128 - 24935.
    Fkt128: Fp128<24935> = Fp128::from_u128_vartime,
    f: {1: 2187},
    size: 2 * "57896044618658097706542424143127279595817201688638085882569066869306899160801",
    generator: [
        215975346870542175775350512715973775602,
        233281875727309287113697192842870196481,
        295482903715526189259777953225387955575,
        93876415027586415258020916499247284410,
    ],
}

impl Glv<4> for Fkt128 {
    const PHI: Automorphism<Self::Field> = Automorphism {
        x: Fp128::from_u128_vartime(205290696915200863497720639132656809355),
        x_squared: Fp128::from_u128_vartime(340282366920938463463374607431768186520),
        y: Some(Fp128::from_u128_vartime(40592228254855564114582357223021522707)),
        y_over_x: Fp128::from_u128_vartime(116967584616198174139830152365596608723),
    };
    const DECOMPOSITION: Decomposition<4> = Decomposition::new(
        8,
        ["-14885537990011998807", "7703996549481574305", "0", "7703996549481574306"],
    );
}

impl Glv<2> for Fkt128 {
    const PHI: Automorphism<Self::Field> = Automorphism {
        x: Fp128::from_u128_vartime(340282366920938463463374607431768186520),
        x_squared: Fp128::from_u128_vartime(1),
        y: Some(Fp128::from_u128_vartime(205290696915200863497720639132656809355)),
        y_over_x: Fp128::from_u128_vartime(134991670005737599965653968299111377166),
    };
    const DECOMPOSITION: Decomposition<2> = Decomposition::new(
        4,
        ["-340282366920938463447966614332805037909", "-15407993098963148611"],
    );
}

curve! {
    /// The chameleon's Buhler-Koblitz model, y² = x⁵ + 7⁵ over 2^128 - 12091815.
    ChameleonBk: Fp128<12091815> = Fp128::from_u128_vartime,
    f: {0: 16807},
    size: 16 * "7237005577332262215080031836658877787354274212851606663878680202836635096291",
    generator: [
        149748936567484094789938843204580796599,
        239582198527839059009985986154067847824,
        199371696676306596272965707421933003501,
        237806681785253223460489800481964446110,
    ],
}

impl Glv<4> for ChameleonBk {
    const PHI: Automorphism<Self::Field> = Automorphism {
        x: Fp128::from_u128_vartime(112284550743336155388501156344022495965),
        x_squared: Fp128::from_u128_vartime(158247069104358514571131505682743920083),
        y: None,
        y_over_x: Fp128::from_u128_vartime(150179622307743074988869416441414313354),
    };
    const DECOMPOSITION: Decomposition<4> = Decomposition::new(
        5,
        [
            "-7959929567544989090",
            "-88220667536793998",
            "-13938627667174673612",
            "-18507598139268362292",
        ],
    );
}
