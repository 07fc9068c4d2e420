//! Keys to and from the `openssl` command.

use crate::forms::common_forms;
use crate::sandbox::Sandbox;
use std::fs;

/// A folder with two X25519 key pairs from OpenSSL, `a` and `b`, in PEM and in DER, if it is installed.
fn with_keys() -> Option<Sandbox> {
    if !kummer_testkit::has_program("openssl") {
        return None;
    }
    let sandbox = Sandbox::new();
    let script = "for name in a b; do
        openssl genpkey -algorithm X25519 -out $name.pem
        openssl pkey -in $name.pem -pubout -out $name.pub.pem
        openssl pkey -in $name.pem -outform DER -out $name.der
        openssl pkey -in $name.pem -pubout -outform DER -out $name.pub.der
    done";
    sandbox.shell(script).succeeds();
    sandbox.write("message", "pay 10");
    Some(sandbox)
}

/// OpenSSL's shared secret, as the command would print it.
fn derive(sandbox: &Sandbox, key: &str, peer: &str) -> String {
    sandbox
        .shell(&format!("openssl pkeyutl -derive -inkey {key} -peerkey {peer} >shared"))
        .succeeds();
    let shared = fs::read(sandbox.path("shared")).unwrap();
    shared.iter().map(|byte| format!("{byte:02x}")).chain(["\n".into()]).collect()
}

#[test]
fn an_openssl_key_signs_and_agrees() {
    let Some(sandbox) = with_keys() else { return };
    sandbox.write("a.pub", sandbox.run("public a.pem").succeeds());
    for format in ["pem", "der"] {
        let run = |line: &str| sandbox.run(&line.replace("FORMAT", format));
        assert_eq!(run("public --pem a.FORMAT").succeeds(), sandbox.read("a.pub.pem"));
        let shared = run("agree --raw --key a.FORMAT --peer b.pub.FORMAT").succeeds();
        assert_eq!(shared, derive(&sandbox, "b.pem", "a.pub.pem"));

        sandbox.write("sig", run("sign --key a.FORMAT message").succeeds());
        run("verify --key a.pub.FORMAT --signature sig message").succeeds();
        run("verify --key a.pub --signature sig message").succeeds();
        run("verify --key b.pub.FORMAT --signature sig message").fails(1, &["sig: "]);
    }
}

#[test]
fn openssl_agrees_with_a_key_of_ours() {
    let Some(sandbox) = with_keys() else { return };
    sandbox
        .shell("qdsa keygen --curve curve25519 ours; qdsa public --pem ours >ours.pem")
        .succeeds();
    let shared = derive(&sandbox, "a.pem", "ours.pem");
    assert_eq!(sandbox.run("agree --raw --key ours --peer a.pub.pem").succeeds(), shared);
    assert_eq!(sandbox.run("agree --raw --key a.pem --peer ours.pub").succeeds(), shared);
}

#[test]
fn every_form_of_pem_loads_like_the_clean_file() {
    let Some(sandbox) = with_keys() else { return };
    for (file, line, with_dump) in [
        ("a.pem", "public FILE", "-text"),
        ("a.pub.pem", "agree --raw --key b.pem --peer FILE", "-pubout -text_pub"),
    ] {
        let expected = sandbox.run(&line.replace("FILE", file)).succeeds();
        let clean = sandbox.read(file);
        let [begin, body, end] = clean.lines().collect::<Vec<_>>()[..] else { panic!("{clean}") };
        let (left, right) = body.split_at(21);
        let texts = [
            format!("{begin}{body}{end}"),
            format!("{begin} {body} {end}"),
            format!("{begin}\n{left}\n{right}\n{end}\n"),
            sandbox.shell(&format!("openssl pkey -in a.pem {with_dump}")).succeeds(),
        ];
        for (index, form) in
            common_forms(&clean).into_iter().chain(texts.map(Vec::from)).enumerate()
        {
            let name = format!("{file}.{index}");
            sandbox.write(&name, form);
            assert_eq!(sandbox.run(&line.replace("FILE", &name)).succeeds(), expected);
        }
    }
}

#[test]
fn a_key_that_is_not_x25519_is_told_for_what_it_is() {
    let Some(sandbox) = with_keys() else { return };
    for (make, cause) in [
        ("genpkey -algorithm ED25519", "Ed25519"),
        ("genpkey -algorithm ED25519 -outform DER", "Ed25519"),
        ("genpkey -algorithm ED25519 | openssl pkey -pubout", "Ed25519"),
        ("genpkey -algorithm X448", "X448"),
        ("genrsa 1024 2>log", "RSA"),
        ("genrsa 1024 2>log | openssl pkey -traditional", "RSA"),
        ("ecparam -name prime256v1 -genkey", "an EC"),
        ("pkey -in a.pem -aes256 -passout pass:word", "encrypted"),
    ] {
        sandbox.shell(&format!("openssl {make} >other")).succeeds();
        sandbox.run("sign --key other message").fails(2, &["other: ", cause]);
        sandbox.run("agree --raw --key a.pem --peer other").fails(2, &["other: ", cause]);
    }
}

#[test]
fn pem_of_the_wrong_kind_or_curve_is_refused() {
    let Some(sandbox) = with_keys() else { return };
    sandbox.run("keygen surface").succeeds();
    sandbox.run("public a.pub.pem").fails(2, &["a.pub.pem: ", "wrong kind"]);
    sandbox.run("agree --raw --key a.pem --peer b.pem").fails(2, &["b.pem: ", "wrong kind"]);
    sandbox
        .run("agree --raw --key surface --peer b.pub.pem")
        .fails(2, &["b.pub.pem: ", "wrong curve"]);
    assert_eq!(sandbox.run("public --pem a.pub.der").succeeds(), sandbox.read("a.pub.pem"));
    sandbox.run("public --pem surface").fails(2, &["surface: ", "curve25519"]);
}

#[test]
fn cut_pem_and_der_are_refused_and_not_echoed() {
    let Some(sandbox) = with_keys() else { return };
    let secret = sandbox.read("a.pem").lines().nth(1).unwrap()[24..32].to_owned();
    for file in ["a.pem", "a.der"] {
        let whole = fs::read(sandbox.path(file)).unwrap();
        for length in (0..whole.len() - 6).step_by(3) {
            sandbox.write("cut", &whole[..length]);
            assert!(!sandbox.run("public cut").fails(2, &["cut: "]).contains(&secret));
        }
    }
}
