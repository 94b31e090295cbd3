//! A bot's process. Nothing that it does or fails to do can block the referee.

use std::{
    io::{self, Write},
    path::Path,
    process::{Child, Command, Stdio},
    str::FromStr,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use serde_json::json;

use super::forfeit::{Forfeit, excerpt};
use crate::tbp::{BotMessage, FrontendMessage, TextLine, lines_of};

/// How long a process has to end by itself.
const TIME_TO_END: Duration = Duration::from_millis(200);

/// A program and its arguments, quoted as for a shell. No shell runs it.
#[derive(Clone)]
pub struct BotCommand {
    pub program: String,
    arguments: Vec<String>,
}

impl FromStr for BotCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if Path::new(text).is_file() {
            // A bare name would be looked for on the `PATH`.
            let is_bare = Path::new(text).components().count() == 1;
            let program = if is_bare { format!("./{text}") } else { text.into() };
            return Ok(Self { program, arguments: Vec::new() });
        }
        let mut words = shlex::split(text).ok_or("a quote is not closed")?.into_iter();
        Ok(Self { program: words.next().ok_or("the command is empty")?, arguments: words.collect() })
    }
}

pub(super) struct Process {
    child: Child,
    input: Sender<FrontendMessage>,
    output: Receiver<TextLine>,
    /// The thread that returns the last lines of standard error, once that stream is closed.
    stderr_tail: Option<JoinHandle<String>>,
}

impl Process {
    pub fn spawn(command: &BotCommand) -> io::Result<Self> {
        let mut child = Command::new(&command.program)
            .args(&command.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three are piped");
        let (input, unsent) = mpsc::channel();
        // A failed write shows as an answer that does not come.
        thread::spawn(move || {
            unsent.iter().try_for_each(|message| stdin.write_all(format!("{}\n", json!(message)).as_bytes()))
        });
        let stderr_tail = thread::spawn(move || {
            let texts = lines_of(stderr).into_iter().filter_map(|line| match line {
                TextLine::Text(text) => Some(excerpt(&text)),
                TextLine::TooLong => None,
            });
            let last_two = texts.fold([String::new(), String::new()], |[_, last], text| [last, text]);
            last_two.join(" ").trim().to_owned()
        });
        Ok(Self { child, input, output: lines_of(stdout), stderr_tail: Some(stderr_tail) })
    }

    pub fn send(&self, message: FrontendMessage) {
        _ = self.input.send(message);
    }

    /// Waits for the message that `pick` takes, up to `allowed` after `asked`. Others are passed over.
    pub fn expect<T>(
        &mut self,
        name: &'static str,
        (asked, allowed): (Instant, Duration),
        pick: impl Fn(BotMessage) -> Option<T>,
    ) -> Result<T, Forfeit> {
        // An answer may have waited here while the other bot hung, so late lines are still read, but
        // not without end.
        let mut late_lines = 0;
        while late_lines < 64 {
            let left = allowed.saturating_sub(asked.elapsed());
            late_lines += u32::from(left.is_zero());
            let text = match self.output.recv_timeout(left) {
                Ok(TextLine::Text(text)) => text,
                Ok(TextLine::TooLong) => return Err(Forfeit::TooLong),
                Err(RecvTimeoutError::Disconnected) => return Err(Forfeit::Gone(self.exit_report())),
                Err(RecvTimeoutError::Timeout) => break,
            };
            let malformed = |error| Forfeit::Malformed(excerpt(&format!("{error} in {text}")));
            match serde_json::from_str(&text).map_err(malformed)? {
                BotMessage::Error { reason } => return Err(Forfeit::Refused(excerpt(&reason))),
                message => {
                    if let Some(picked) = pick(message) {
                        return Ok(picked);
                    }
                }
            }
        }
        Err(Forfeit::Silent(name, allowed.as_millis()))
    }

    fn exit_report(&mut self) -> String {
        let status = poll_briefly(|| self.child.try_wait().ok().flatten());
        let status = status.map_or("it closed its output".into(), |status| status.to_string());
        let words = poll_briefly(|| self.stderr_tail.take_if(|thread| thread.is_finished()));
        match words.and_then(|thread| thread.join().ok()).filter(|words| !words.is_empty()) {
            Some(words) => format!("{status}; it last said: {words}"),
            None => status,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(FrontendMessage::Quit);
        if poll_briefly(|| self.child.try_wait().ok().flatten()).is_none() {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}

fn poll_briefly<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        match poll() {
            None if began.elapsed() < TIME_TO_END => thread::sleep(Duration::from_millis(1)),
            result => return result,
        }
    }
}
