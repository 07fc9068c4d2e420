//! SIGTRAP, which a single step raises, and so does a rewritten division.

pub type Handler = extern "C" fn(i32, *mut libc::siginfo_t, &mut libc::ucontext_t);

pub fn handle_with(handler: Handler) {
    // SAFETY: all zeros is a valid `sigaction`, and the handler has the signature that
    // `SA_SIGINFO` calls for.
    let status = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = handler as usize;
        action.sa_flags = libc::SA_SIGINFO;
        libc::sigaction(libc::SIGTRAP, &action, std::ptr::null_mut())
    };
    assert_eq!(status, 0, "cannot handle SIGTRAP");
}
