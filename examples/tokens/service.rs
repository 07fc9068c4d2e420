//! The service. It reads a token on each line, and answers each with `accepted` or `refused`.

use crate::token::{self, CONTEXT, Unchecked};
use qdsa::{PreparedKey, batch};
use std::io;
use std::sync::Arc;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};

/// A longer batch is no quicker for each token, and would hold up the thread for longer.
const BATCH: usize = 64;
/// When so many tokens wait, connections are no longer read.
const QUEUE: usize = 1024;

type Job = (Unchecked, oneshot::Sender<bool>);

/// Checks the queue's tokens in batches. It has no timer, so a lone token waits for no other.
async fn check_queue(issuer: Arc<PreparedKey>, mut queue: mpsc::Receiver<Job>) {
    let (issuer, mut jobs) = (issuer.in_context(CONTEXT), Vec::with_capacity(BATCH));
    while queue.recv_many(&mut jobs, BATCH).await > 0 {
        // Tokio may run this task as soon as one job is sent, ahead of the tasks that have the next
        // ones. Let those run, for as long as they bring more.
        while jobs.len() < BATCH {
            tokio::task::yield_now().await;
            if queue.is_empty() {
                break;
            }
            let room = BATCH - jobs.len();
            queue.recv_many(&mut jobs, room).await;
        }
        let items: Vec<_> =
            jobs.iter().map(|(token, _)| (&issuer, &token.claims[..], &token.signature)).collect();
        let verdicts = batch::verify(&items);
        for ((_, reply), verdict) in jobs.drain(..).zip(verdicts) {
            // The client may have gone.
            _ = reply.send(verdict.is_ok());
        }
    }
}

enum Verdict {
    Known(bool),
    Coming(oneshot::Receiver<bool>),
}

/// Serves one connection. With no queue it checks each token itself.
async fn answer(
    mut stream: TcpStream,
    issuer: Arc<PreparedKey>,
    queue: Option<mpsc::Sender<Job>>,
) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let issuer = issuer.in_context(CONTEXT);
    let (mut buffer, mut filled) = (vec![0; 16 << 10], 0);
    let (mut verdicts, mut answers) = (Vec::new(), String::new());
    while let count @ 1.. = stream.read(&mut buffer[filled..]).await? {
        filled += count;
        let whole = buffer[..filled].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        // Every token that has come joins the queue before any verdict is awaited.
        let now = token::now();
        for line in buffer[..whole].split_inclusive(|&byte| byte == b'\n') {
            verdicts.push(match (token::parse(line, now), &queue) {
                (None, _) => Verdict::Known(false),
                (Some(token), None) => {
                    Verdict::Known(issuer.verify(&token.claims, &token.signature).is_ok())
                }
                (Some(token), Some(queue)) => {
                    let (reply, verdict) = oneshot::channel();
                    queue.send((token, reply)).await.map_err(|_| io::ErrorKind::BrokenPipe)?;
                    Verdict::Coming(verdict)
                }
            });
        }
        for verdict in verdicts.drain(..) {
            let is_valid = match verdict {
                Verdict::Known(is_valid) => is_valid,
                Verdict::Coming(verdict) => verdict.await.unwrap_or(false),
            };
            answers += if is_valid { "accepted\n" } else { "refused\n" };
        }
        stream.write_all(answers.as_bytes()).await?;
        answers.clear();
        buffer.copy_within(whole..filled, 0);
        filled -= whole;
        if filled == buffer.len() {
            return Err(io::Error::other("a line is too long"));
        }
    }
    Ok(())
}

/// Serves until the listener fails.
pub async fn serve(
    listener: TcpListener,
    issuer: Arc<PreparedKey>,
    batches: bool,
) -> io::Result<()> {
    let queue = batches.then(|| {
        let (sender, receiver) = mpsc::channel(QUEUE);
        tokio::spawn(check_queue(Arc::clone(&issuer), receiver));
        sender
    });
    loop {
        let (stream, _) = listener.accept().await?;
        tokio::spawn(answer(stream, Arc::clone(&issuer), queue.clone()));
    }
}
