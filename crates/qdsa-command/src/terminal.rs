//! A line that is typed unseen, and kept as it was typed.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use zeroize::Zeroizing;

/// Room for the longest password, so that its buffer never moves.
pub const ROOM: usize = 4 * crate::password::MAX_LEN;

/// Asks on `keyboard`, or else on the process's own terminal.
#[cfg(unix)]
pub fn ask(prompt: &str, keyboard: Option<&File>) -> io::Result<Zeroizing<Vec<u8>>> {
    use rustix::process::{Signal, getpid, kill_process};
    use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex};
    use std::io::Read;

    let mut keyboard = keyboard.map_or_else(|| File::open("/dev/tty"), File::try_clone)?;
    let usual = termios::tcgetattr(&keyboard)?;
    let (mut unseen, interrupt) = (usual.clone(), usual.special_codes[SpecialCodeIndex::VINTR]);
    // A signal would leave the echo off, so Ctrl-C ends the line, and is raised afterwards.
    unseen.local_modes -= LocalModes::ECHO | LocalModes::ECHONL | LocalModes::ISIG;
    unseen.special_codes[SpecialCodeIndex::VEOL] = interrupt;
    unseen.local_modes |= LocalModes::ICANON;
    unseen.input_modes |= InputModes::ICRNL;
    unseen.input_modes -= InputModes::ISTRIP;
    termios::tcsetattr(&keyboard, OptionalActions::Now, &unseen)?;
    show(prompt, "/dev/tty");
    let (mut line, mut byte) = (Zeroizing::new(Vec::with_capacity(ROOM)), [0]);
    let outcome = loop {
        match keyboard.read_exact(&mut byte).map(|()| byte[0]) {
            Ok(b'\n') => break Ok(line),
            Ok(byte) if byte == interrupt => break Err(ErrorKind::Interrupted.into()),
            Ok(byte) if line.len() < ROOM => line.push(byte),
            Ok(_) => {}
            Err(error) => break Err(error),
        }
    };
    termios::tcsetattr(&keyboard, OptionalActions::Now, &usual)?;
    show("\n", "/dev/tty");
    if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
        kill_process(getpid(), Signal::INT)?;
    }
    outcome
}

/// Asks on the process's one console, whose key presses are not echoed.
#[cfg(windows)]
pub fn ask(prompt: &str, _: Option<&File>) -> io::Result<Zeroizing<Vec<u8>>> {
    use crossterm_winapi::{Console, Handle, InputRecord};

    const ALT: u16 = 0x12;
    let console = Console::from(Handle::current_in_handle()?);
    show(prompt, "CONOUT$");
    let mut units = Zeroizing::new(Vec::with_capacity(ROOM / 4));
    loop {
        let InputRecord::KeyEvent(key) = console.read_single_input_event()? else { continue };
        match key.u_char {
            // A character typed by its number comes when Alt is let go.
            unit if unit == 0 || !(key.key_down || key.virtual_key_code == ALT) => {}
            0x0D => break,
            0x08 if matches!(units.pop(), Some(0xDC00..=0xDFFF)) => drop(units.pop()),
            0x08 => {}
            _ if units.len() == ROOM / 4 => return Err(ErrorKind::InvalidData.into()),
            unit => units.push(unit),
        }
    }
    show("\r\n", "CONOUT$");
    let mut line = String::with_capacity(ROOM);
    let characters = char::decode_utf16(units.iter().copied());
    line.extend(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)));
    Ok(line.into_bytes().into())
}

/// Writes to standard error if that is a terminal, and else to the terminal by its `name`.
fn show(text: &str, name: &str) {
    let own = (!io::IsTerminal::is_terminal(&io::stderr()))
        .then(|| File::options().write(true).open(name));
    let _ = match own {
        Some(Ok(mut screen)) => screen.write_all(text.as_bytes()),
        _ => io::stderr().write_all(text.as_bytes()),
    };
}
