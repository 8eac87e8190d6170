//! On X11 and Wayland the clipboard is no store: whoever copied has to hand the text over at each paste. So a copy of
//! this program stays behind to do that, until something else is copied.

use hexloom_model::{Code, Diagnostic, Result};

pub(crate) use self::platform::serve_if_asked;

pub(super) fn copy(text: &str) -> Result<()> {
    platform::copy(text).map_err(|cause| {
        Diagnostic::error(Code::IoError, format!("The prompt cannot be put on the clipboard: {cause}"))
            .with_hint("Write it to a file with -o, or pipe it to another program.")
    })
}

#[cfg(all(unix, not(target_os = "macos")))]
mod platform {
    use std::error::Error;
    use std::io::{self, BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    use std::sync::mpsc;
    use std::time::Duration;

    use arboard::{Clipboard, SetExtLinux};

    const SERVE: &str = "--serve-clipboard";
    const READY: &str = "ready";
    const PATIENCE: Duration = Duration::from_secs(10);
    const WATCH: Duration = Duration::from_secs(3);

    pub(super) fn copy(text: &str) -> Result<(), Box<dyn Error>> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
            return Err("there is no desktop, since neither DISPLAY nor WAYLAND_DISPLAY is set".into());
        }
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(SERVE).current_dir("/").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn()?;
        let (mut input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("no pipe could be made")?;
        input.write_all(text.as_bytes())?;
        drop(input);
        let (send, answer) = mpsc::channel();
        std::thread::spawn(move || send.send(BufReader::new(output).lines().next()));
        let cause = match answer.recv_timeout(PATIENCE) {
            Ok(Some(Ok(line))) if line == READY => return Ok(()),
            Ok(Some(Ok(cause))) => cause,
            _ => "the desktop does not answer".to_owned(),
        };
        server.kill().and_then(|()| server.wait())?;
        Err(cause.into())
    }

    /// If this is the copy that stays behind, serves the clipboard to the end and answers true.
    pub(crate) fn serve_if_asked() -> bool {
        if std::env::args_os().nth(1).is_none_or(|word| word != SERVE) {
            return false;
        }
        if let Err(cause) = serve() {
            // After the first line, nobody is listening.
            let _ = writeln!(io::stdout(), "{cause}");
        }
        true
    }

    fn serve() -> Result<(), Box<dyn Error>> {
        detach()?;
        let text = io::read_to_string(io::stdin())?;
        let mut clipboard = Clipboard::new()?;
        clipboard.set_text(&text)?;
        writeln!(io::stdout(), "{READY}")?;
        let (send, replaced) = mpsc::channel();
        std::thread::spawn(move || send.send(Clipboard::new().and_then(|mut own| own.set().wait().text(text))));
        // arboard goes on waiting after the X server has gone.
        let is_ours = || matches!(replaced.recv_timeout(WATCH), Err(mpsc::RecvTimeoutError::Timeout));
        while is_ours() && clipboard.get_text().is_ok() {}
        Ok(())
    }

    /// Outlives the terminal, and lets go of any pipe or lock that the caller's shell passed down.
    fn detach() -> io::Result<()> {
        nix::unistd::setsid()?;
        let open = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
        let open: Vec<i32> = open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
        for descriptor in open.into_iter().filter(|descriptor| *descriptor > 2) {
            // The listing's own descriptor is closed already.
            let _ = nix::unistd::close(descriptor);
        }
        Ok(())
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
mod platform {
    pub(super) fn copy(text: &str) -> Result<(), arboard::Error> {
        arboard::Clipboard::new()?.set_text(text)
    }

    pub(crate) fn serve_if_asked() -> bool {
        false
    }
}
