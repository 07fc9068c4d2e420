//! For each line `OPERATION COUNT` of its input, prints the nanoseconds that so many calls take.

use qdsa::KeyPair;
use std::{error::Error, hint::black_box, time::Instant};

fn main() -> Result<(), Box<dyn Error>> {
    let key: KeyPair = KeyPair::from_seed(&[1; 32]);
    let (public, message) = (*key.public_key(), [0; 32]);
    let signature = key.sign(&message);
    for line in std::io::stdin().lines() {
        let line = line?;
        let (operation, count) = line.split_once(' ').ok_or("no count")?;
        let call: &dyn Fn() = match operation {
            "sign" => &|| _ = black_box(key.sign(black_box(&message))),
            "verify" => &|| public.verify(black_box(&message), &signature).expect("it is valid"),
            "agree" => &|| {
                key.diffie_hellman(black_box(&public)).derive_key(b"c", black_box(&mut [0; 32]));
            },
            _ => return Err("unknown operation".into()),
        };
        let (count, start) = (count.parse::<u32>()?, Instant::now());
        (0..count).for_each(|_| call());
        println!("{}", start.elapsed().as_nanos());
    }
    Ok(())
}
