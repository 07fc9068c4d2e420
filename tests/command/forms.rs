//! What editors, shells and mail do to a file changes nothing.

use crate::sandbox::{CURVES, Sandbox};

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// The forms in which both our own files and PEM arrive.
pub fn common_forms(clean: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let mut forms = vec![utf16(&windows, u16::to_le_bytes), utf16(&windows, u16::to_be_bytes)];
    let texts = [
        windows,
        clean.replace('\n', "\r"),
        clean.trim_end().to_owned(),
        format!("\n \n{}\n", clean.replace('\n', "\n\n")),
        format!("\t  {}", clean.replace('\n', " \t\n    ")),
        format!("# Zoë's laptop\n{clean}  # the end"),
        format!("{clean}#{}", "-".repeat((64 << 10) - clean.len() - 1)),
    ];
    forms.extend(texts.map(String::into_bytes));
    // A comment in Latin-1.
    forms.push([b"# Zo\xeb\n", clean.as_bytes()].concat());
    forms
}

fn forms(clean: &str) -> Vec<Vec<u8>> {
    let wrap = |word: &str| match word.len() {
        ..32 => word.to_owned(),
        _ => word.as_bytes().chunks(25).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n"),
    };
    let wrapped = clean.split(' ').map(wrap).collect::<Vec<_>>().join(" ");
    let texts = [clean.to_uppercase(), clean.replace(' ', "  \t "), wrapped];
    common_forms(clean).into_iter().chain(texts.map(String::into_bytes)).collect()
}

#[test]
fn every_form_loads_like_the_clean_file() {
    for curve in CURVES {
        let sandbox = Sandbox::signed(curve);
        for (file, line) in [
            ("alice", "sign --key FILE message"),
            ("alice.pub", "agree --raw --key alice --peer FILE"),
            ("message.sig", "verify --key alice.pub --signature FILE message"),
        ] {
            let expected = sandbox.run(&line.replace("FILE", file)).succeeds();
            for (index, form) in forms(&sandbox.read(file)).iter().enumerate() {
                let name = format!("{file}.{index}");
                sandbox.write(&name, form);
                assert_eq!(sandbox.run(&line.replace("FILE", &name)).succeeds(), expected);
            }
        }
    }
}
