//! No file is overwritten, and none is left half written.

use crate::sandbox::{Outcome, Sandbox};
use std::os::unix::fs::{MetadataExt, symlink};

#[test]
fn only_the_owner_can_read_a_secret_key() {
    let sandbox = Sandbox::new();
    sandbox.shell("umask 022; qdsa keygen my.key").succeeds();
    assert_eq!(sandbox.names(), ["my.key", "my.key.pub"]);
    assert_eq!([sandbox.mode("my.key"), sandbox.mode("my.key.pub")], [0o600, 0o644]);
}

#[test]
fn keygen_writes_nothing_if_either_name_is_taken() {
    for taken in ["alice", "alice.pub"] {
        let sandbox = Sandbox::new();
        sandbox.write(taken, "precious");
        sandbox.run("keygen alice").fails(2, &[&format!("{taken}: already exists")]);
        assert_eq!(sandbox.names(), [taken]);
        assert_eq!(sandbox.read(taken), "precious");

        let sandbox = Sandbox::new();
        symlink("elsewhere", sandbox.path(taken)).unwrap();
        sandbox.run("keygen alice").fails(2, &["already exists"]);
        assert_eq!(sandbox.names(), [taken]);
    }
}

#[test]
fn keygen_needs_a_name_for_a_file() {
    let sandbox = Sandbox::new();
    sandbox.run("keygen missing/alice").fails(2, &["missing/alice", "folder"]);
    sandbox.run("keygen -").fails(2, &["name"]);
    sandbox.run("keygen keys/").fails(2, &["keys/", "folder"]);
    // Only the public key's name is too long.
    sandbox.run(&format!("keygen {}", "k".repeat(254))).fails(2, &["k.pub"]);
    assert_eq!(sandbox.names(), [""; 0]);
}

#[test]
fn of_rivals_for_a_name_one_wins_with_a_matching_pair() {
    let sandbox = Sandbox::new();
    let rivals: Vec<_> = (0..8).map(|_| sandbox.command("keygen alice").spawn().unwrap()).collect();
    let outcomes =
        rivals.into_iter().map(|rival| Outcome::new("", rival.wait_with_output().unwrap()));
    assert_eq!(outcomes.filter(|outcome| outcome.status == Some(0)).count(), 1);
    assert_eq!(sandbox.run("public alice").succeeds(), sandbox.read("alice.pub"));
}

#[test]
fn a_signature_replaces_no_file() {
    let sandbox = Sandbox::signed("gaudry-schost");
    for name in sandbox.names() {
        let before = sandbox.read(&name);
        let outcome = sandbox.run(&format!("sign --key alice --output {name} alice.pub"));
        outcome.fails(2, &[&format!("{name}: already exists")]);
        assert_eq!(sandbox.read(&name), before);
    }
    let printed = sandbox.run("sign --key alice --output - message").succeeds();
    assert_eq!(printed, sandbox.read("message.sig"));
}

#[test]
fn force_replaces_a_signature_and_nothing_else() {
    let sandbox = Sandbox::signed("kl2663");
    let (signature, secret) = (sandbox.read("message.sig"), sandbox.read("alice"));
    sandbox.run("sign -k alice --write message").fails(2, &["message.sig: already exists"]);
    sandbox.run("sign -k alice --write --force --prehash message").succeeds();
    let prehashed = sandbox.read("message.sig");
    symlink("message.sig", sandbox.path("link")).unwrap();
    for old in [&prehashed, &signature[..60], "", "stale\n", &format!("# 1.0\n{signature}")] {
        sandbox.write("message.sig", old);
        sandbox.run("sign -k alice --force --output message.sig message").succeeds();
        assert_eq!(sandbox.read("message.sig"), signature);
    }
    sandbox.run("sign -k alice --force --prehash --output link message").succeeds();
    assert_eq!(sandbox.read("message.sig"), prehashed);

    let seed = secret.split(' ').nth(2).unwrap();
    let (public, commented) = (sandbox.read("alice.pub"), format!("{signature}# {secret}"));
    let spaced = format!("{signature}# {}", seed.replace('a', " a"));
    for precious in
        [&secret, &public, &spaced, seed, &seed[..32], &commented, &format!("{seed} {signature}")]
    {
        sandbox.write("message.sig", precious);
        sandbox.run("sign -k alice --write --force message").fails(2, &["never a key"]);
        assert_eq!(sandbox.read("message.sig"), precious);
    }
    sandbox.run("sign -k alice --force -o message alice.pub").fails(2, &["never a key"]);
    sandbox.write("signed.sig", &signature);
    sandbox.run("sign -k alice --force -o ./signed.sig signed.sig").fails(2, &["the file to sign"]);
    sandbox.run("sign -k alice --force -o signed.sig missing").fails(2, &["missing: "]);
    assert_eq!(sandbox.read("signed.sig"), signature);
}

#[test]
fn force_follows_a_link_only_to_a_signature() {
    let sandbox = Sandbox::signed("gaudry-schost");
    sandbox.shell("rm message.sig; ln -s pin message.sig").succeeds();
    for precious in ["1234\n", ""] {
        sandbox.write("pin", precious);
        sandbox.run("sign -k alice --write --force message").fails(2, &["never a key"]);
        assert_eq!(sandbox.read("pin"), precious);
    }
}

#[test]
fn a_replacement_keeps_the_group_and_the_mode() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let group = |name: &str| sandbox.path(name).metadata().unwrap().gid();
    // Root may give any group, and others one of their own.
    let script = "group=$(id -G | tr ' ' '\\n' | tail -1); [ $(id -u) != 0 ] || group=4242
        chgrp $group alice message.sig";
    sandbox.shell(script).succeeds();
    let expected = group("alice");
    for (name, line, before, after) in [
        ("message.sig", "sign -k alice -wf message", 0o664, 0o664),
        ("message.sig", "sign -k alice -wf message", 0o400, 0o400),
        ("alice", "password --new-password-file message alice", 0o640, 0o640),
        (
            "alice",
            "password --password-file message --new-password-file message alice",
            0o644,
            0o644,
        ),
        ("alice", "password --password-file message --remove alice", 0o644, 0o640),
    ] {
        sandbox.shell(&format!("umask 027; chmod {before:o} {name}; qdsa {line}")).succeeds();
        assert_eq!((sandbox.mode(name), group(name)), (after, expected), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_replacement_keeps_the_access_list() {
    const NAME: &str = "system.posix_acl_access";
    let sandbox = Sandbox::signed("gaudry-schost");
    // Version 2; the owner; user 4242 may read; the group may not; the mask; the others.
    let list = kummer_testkit::vectors::hex(
        "0200000001000600ffffffff020004009210000004000000ffffffff10000400ffffffff20000000ffffffff",
    );
    match rustix::fs::setxattr(sandbox.path("alice"), NAME, &list, rustix::fs::XattrFlags::empty())
    {
        Err(rustix::io::Errno::NOTSUP) => return eprintln!("SKIPPED: no access lists here"),
        outcome => outcome.unwrap(),
    }
    sandbox.run("password --new-password-file message alice").succeeds();
    let mut kept = [0; 64];
    let length = rustix::fs::getxattr(sandbox.path("alice"), NAME, &mut kept).unwrap();
    assert_eq!(kept[..length], list);
}

#[test]
fn a_stream_is_no_file_to_lose() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let sign = "qdsa sign --key alice message --output";
    for script in [
        format!("{sign} /dev/stdout"),
        format!("{sign} /dev/stdout --force >out; cat out"),
        format!("{sign} /dev/stderr 2>out; cat out"),
        format!("{sign} /dev/fd/3 3>out; cat out"),
        format!("mkfifo fifo; cat fifo & {sign} fifo; wait"),
        format!("{sign} /dev/null; cat message.sig"),
    ] {
        assert_eq!(sandbox.shell(&script).succeeds(), sandbox.read("message.sig"), "{script}");
    }
    let key = sandbox.read("alice");
    sandbox.shell(&format!("{sign} /dev/fd/3 3<alice")).fails(2, &["/dev/fd/3: "]);
    assert_eq!(sandbox.read("alice"), key);
}

const WRITERS: [&str; 5] = [
    "keygen new",
    "sign --key alice --output new message",
    "sign --key alice --force --write message",
    "export --kind seed --format raw --output new alice",
    "password --new-password-file message alice",
];

fn contents(sandbox: &Sandbox) -> Vec<(String, String)> {
    sandbox.names().into_iter().map(|name| (sandbox.read(&name), name)).collect()
}

#[test]
fn a_failed_write_leaves_nothing() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let before = contents(&sandbox);
    for line in WRITERS {
        sandbox.shell(&format!("trap '' XFSZ; ulimit -f 0; qdsa {line}")).fails(2, &["too large"]);
    }
    sandbox.run("sign --key alice --output new missing").fails(2, &["missing: "]);
    assert_eq!(contents(&sandbox), before);
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_killed_as_it_writes_leaves_nothing() {
    let sandbox = Sandbox::signed("gaudry-schost");
    let before = contents(&sandbox);
    for line in WRITERS {
        let outcome = sandbox.shell(&format!("ulimit -c 0; ulimit -f 0; exec \"$QDSA\" {line}"));
        assert_eq!(outcome.status, None, "{outcome:#?}");
        assert_eq!(contents(&sandbox), before);
    }
}
