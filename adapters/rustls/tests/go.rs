//! Both roles against Go's `crypto/tls`, on loopback. It needs Go 1.26 or later.
#![allow(deprecated, reason = "`ring` has no post-quantum group until it gets ours")]

use qdsa_rustls::{X25519, X25519MLKEM768, with_key_exchange};
use rustls::NamedGroup::{self, secp256r1 as P256};
use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ClientConfig, ClientConnection, Connection, RootCertStore};
use rustls::{
    Error, HandshakeKind, PeerMisbehaved, ProtocolVersion, ServerConfig, ServerConnection,
};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

const HYBRID: NamedGroup = NamedGroup::X25519MLKEM768;
const CURVE: NamedGroup = NamedGroup::X25519;
const FULL: HandshakeKind = HandshakeKind::Full;
const RETRIED: HandshakeKind = HandshakeKind::FullWithHelloRetryRequest;

static PEER: LazyLock<String> = LazyLock::new(|| {
    let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/peer");
    let mut build = Command::new("go");
    build.args(["build", "-buildvcs=false", "-o", program]).current_dir("tests/peer");
    assert!(build.status().expect("Go is installed").success());
    program.into()
});

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Client,
    Server,
}

type Damage = dyn Fn(&mut [u8]);

struct Test {
    role: Role,
    provider: CryptoProvider,
    go_groups: Vec<NamedGroup>,
    go_version: ProtocolVersion,
    /// Changes the first record that Go sends.
    damage: Box<Damage>,
}

impl Test {
    fn new(role: Role, go_groups: &[NamedGroup]) -> Self {
        let (provider, go_groups) = (with_key_exchange(ring::default_provider()), go_groups.into());
        let go_version = ProtocolVersion::TLSv1_3;
        Self { role, provider, go_groups, go_version, damage: Box::new(|_| ()) }
    }

    /// The group, on which both ends must agree, and the kind of handshake.
    fn run(self) -> Result<(NamedGroup, HandshakeKind), Error> {
        let identity = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
        let (certificate, key) = (identity.cert.der(), identity.signing_key.serialize_der());
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("certificate"), certificate).unwrap();
        std::fs::write(folder.path().join("key"), &key).unwrap();

        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let (go_role, port) = match self.role {
            Role::Client => ("server", 0),
            Role::Server => ("client", listener.local_addr().unwrap().port()),
        };
        let groups = self.go_groups.iter().map(|&group| u16::from(group));
        let numbers = [port, self.go_version.into()].into_iter().chain(groups);
        let mut go = Command::new(&*PEER);
        go.arg(go_role).arg(folder.path()).args(numbers.map(|number| number.to_string()));
        let mut go = go.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(go.stdout.take().unwrap()).lines();
        let mut printed = || lines.next().unwrap().unwrap().parse::<u16>().unwrap();

        let (mut tls, socket): (Connection, _) = if self.role == Role::Client {
            let mut roots = RootCertStore::empty();
            roots.add(certificate.clone()).unwrap();
            let config = ClientConfig::builder_with_provider(self.provider.into())
                .with_safe_default_protocol_versions()
                .unwrap()
                .with_root_certificates(roots)
                .with_no_client_auth();
            let tls =
                ClientConnection::new(config.into(), "localhost".try_into().unwrap()).unwrap();
            (tls.into(), TcpStream::connect((Ipv4Addr::LOCALHOST, printed())).unwrap())
        } else {
            let config = ServerConfig::builder_with_provider(self.provider.into())
                .with_safe_default_protocol_versions()
                .unwrap()
                .with_no_client_auth()
                .with_single_cert(vec![certificate.clone()], PrivatePkcs8KeyDer::from(key).into())
                .unwrap();
            (ServerConnection::new(config.into()).unwrap().into(), listener.accept().unwrap().0)
        };
        let outcome = converse(&mut tls, socket, self.role, &self.damage);
        assert_eq!(go.wait().unwrap().success(), outcome.is_ok());
        outcome?;
        let group = tls.negotiated_key_exchange_group().unwrap().name();
        assert_eq!(NamedGroup::from(printed()), group);
        Ok((group, tls.handshake_kind().unwrap()))
    }
}

/// Feeds rustls a record at a time, until five bytes have gone each way.
fn converse(
    tls: &mut Connection,
    mut socket: TcpStream,
    role: Role,
    damage: &Damage,
) -> Result<(), Error> {
    let [sent, expected] =
        if role == Role::Client { [b"hello", b"HELLO"] } else { [b"HELLO", b"hello"] };
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    tls.writer().write_all(sent).unwrap();
    let (mut received, mut is_first) = ([0; 5], true);
    loop {
        while tls.wants_write() {
            tls.write_tls(&mut socket).unwrap();
        }
        if tls.reader().read_exact(&mut received).is_ok() {
            assert_eq!(&received, expected);
            return Ok(());
        }
        let mut record = vec![0; 5];
        socket.read_exact(&mut record).unwrap();
        record.resize(5 + usize::from(u16::from_be_bytes([record[3], record[4]])), 0);
        socket.read_exact(&mut record[5..]).unwrap();
        if std::mem::take(&mut is_first) {
            damage(&mut record);
        }
        let mut unread = &record[..];
        while !unread.is_empty() {
            tls.read_tls(&mut unread).unwrap();
        }
        tls.process_new_packets()?;
    }
}

#[test]
fn the_hybrid_comes_first_and_the_providers_other_groups_stay() {
    let twice = with_key_exchange(with_key_exchange(ring::default_provider()));
    let names = Vec::from_iter(twice.kx_groups.iter().map(|group| group.name()));
    let theirs = ring::DEFAULT_KX_GROUPS.iter().map(|group| group.name());
    assert_eq!(names[..2], [HYBRID, CURVE]);
    assert!(names[2..].iter().copied().eq(theirs.filter(|&name| name != CURVE)));
}

#[test]
fn both_roles_agree_by_either_group_in_one_round_trip() {
    for role in [Role::Client, Role::Server] {
        assert_eq!(Test::new(role, &[]).run(), Ok((HYBRID, FULL)), "{role:?}");
        assert_eq!(Test::new(role, &[HYBRID]).run(), Ok((HYBRID, FULL)), "{role:?}");
        assert_eq!(Test::new(role, &[CURVE]).run(), Ok((CURVE, FULL)), "{role:?}");
        let older =
            Test { go_version: ProtocolVersion::TLSv1_2, ..Test::new(role, &[HYBRID, CURVE]) };
        assert_eq!(older.run(), Ok((CURVE, FULL)), "{role:?}");
    }
}

#[test]
fn a_client_retries_its_hello() {
    assert_eq!(Test::new(Role::Client, &[P256]).run(), Ok((P256, RETRIED)));
    // rustls always sends a share for a hybrid that it has, so this client has none.
    let mut test = Test::new(Role::Client, &[CURVE]);
    test.provider.kx_groups = vec![ring::kx_group::SECP256R1, X25519];
    assert_eq!(test.run(), Ok((CURVE, RETRIED)));
}

#[test]
fn a_server_asks_for_another_hello() {
    // Go sends a share for its other hybrid, and none for X25519.
    let other_hybrid = NamedGroup::from(0x11EB);
    assert_eq!(Test::new(Role::Server, &[other_hybrid, CURVE]).run(), Ok((CURVE, RETRIED)));
}

#[test]
fn bad_key_shares_are_refused() {
    // Our role, the group, its share's length, and which of its bytes become what.
    for (role, group, length, bytes, value) in [
        (Role::Client, CURVE, 32_u16, 0..32, 0),
        (Role::Server, CURVE, 32, 0..32, 0),
        (Role::Client, HYBRID, 1120, 1088..1120, 0),
        (Role::Server, HYBRID, 1216, 1184..1216, 0),
        (Role::Server, HYBRID, 1216, 0..3, 0xFF),
    ] {
        let header = [u16::from(group), length].map(u16::to_be_bytes).concat();
        let damage = Box::new(move |hello: &mut [u8]| {
            let at = hello.windows(4).position(|found| found == header).unwrap();
            hello[at + 4..][bytes.clone()].fill(value);
        });
        let outcome = Test { damage, ..Test::new(role, &[group]) }.run();
        assert_eq!(outcome, Err(PeerMisbehaved::InvalidKeyShare.into()), "{role:?}, {group:?}");
    }
}

#[test]
fn shares_of_other_lengths_are_refused() {
    for group in [X25519MLKEM768, X25519] {
        let offer = group.start().unwrap().pub_key().to_vec();
        let answer = group.start_and_complete(&offer).unwrap().pub_key;
        let cut = |share: &[u8]| [vec![], share[1..].to_vec(), [share, &[9]].concat()];
        let refusal = Some(PeerMisbehaved::InvalidKeyShare.into());
        for (offer, answer) in cut(&offer).iter().zip(cut(&answer)) {
            assert_eq!(group.start_and_complete(offer).err(), refusal);
            assert_eq!(group.start().unwrap().complete(&answer).err(), refusal);
        }
    }
}
