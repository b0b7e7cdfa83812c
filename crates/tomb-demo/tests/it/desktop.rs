//! The viewer in a window on a display of its own, worked with xdotool.

use std::{
    io::{BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::{UNAVAILABLE, demo, skip};

/// Only there to end a test that has hung.
const PATIENCE: Duration = Duration::from_secs(180);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    viewer: Running,
    states: Receiver<Value>,
    display: String,
    _server: Running,
}

impl Desktop {
    /// With a small tomb on the screen and the focus in the window, or `None` if the test is skipped.
    pub(crate) fn open(args: &[&str]) -> Option<Self> {
        let desktop = Self::start(args).map_err(|reason| skip(&reason)).ok()?;
        desktop.expect("search --sync --name ^tomb$ windowfocus --sync", |it| it["seed"] == "7");
        Some(desktop)
    }

    fn start(args: &[&str]) -> Result<Self, String> {
        Command::new("xdotool").arg("version").output().map_err(|e| format!("no xdotool: {e}"))?;
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "640x400x24", "-nolisten", "tcp"]);
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.map_err(|e| format!("no Xvfb: {e}"))?);
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.ok_or("Xvfb did not start")?.unwrap());

        let mut viewer = demo();
        viewer.args(
            "--trace --size 320x200 --view-distance 32 --set monument.base_size=91 --set desert.tiles=3".split(' '),
        );
        viewer.args(args);
        viewer.env("DISPLAY", &display).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut viewer = Running(viewer.spawn().unwrap());
        let (sender, states) = channel();
        let lines = BufReader::new(viewer.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            lines
                .map(|line| serde_json::from_str(&line).unwrap())
                .try_for_each(|state| sender.send(state))
        });

        if states.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Disconnected) {
            let mut errors = String::new();
            viewer.0.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
            assert_eq!(viewer.0.wait().unwrap().code(), Some(UNAVAILABLE), "{errors}");
            return Err(errors);
        }
        Ok(Self { viewer, states, display, _server: server })
    }

    pub(crate) fn xdotool(&self, line: &str) {
        let status =
            Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.unwrap().success(), "xdotool {line}");
    }

    /// Does something, and waits for a state in which `holds`.
    pub(crate) fn expect(&self, action: &str, holds: impl Fn(&Value) -> bool) -> Value {
        self.xdotool(action);
        let deadline = Instant::now() + PATIENCE;
        let next =
            || self.states.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
        std::iter::from_fn(next).find(holds).unwrap_or_else(|| panic!("`{action}` had no effect"))
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.viewer.0.id()
    }

    pub(crate) fn pointer(&self) -> [u32; 2] {
        let mut xdotool = Command::new("xdotool");
        let output = xdotool.arg("getmouselocation").env("DISPLAY", &self.display).output();
        let text = String::from_utf8(output.unwrap().stdout).unwrap();
        let mut numbers = text.split([' ', ':']).filter_map(|word| word.parse().ok());
        [(); 2].map(|()| numbers.next().unwrap())
    }

    pub(crate) fn next_state(&self) -> Value {
        self.states.recv_timeout(PATIENCE).unwrap()
    }

    pub(crate) fn pause(&self) -> Value {
        self.expect("key Escape", |state| state["paused"] == true)
    }

    /// From the pause.
    pub(crate) fn quit(self) {
        let (code, errors) = self.end("key q");
        assert_eq!(code, Some(0), "{errors}");
    }

    /// Does something that ends the viewer. Returns its exit code and standard error.
    pub(crate) fn end(mut self, action: &str) -> (Option<i32>, String) {
        self.xdotool(action);
        let end =
            std::iter::repeat_with(|| self.states.recv_timeout(PATIENCE)).find(Result::is_err);
        assert_eq!(end, Some(Err(RecvTimeoutError::Disconnected)));
        let errors = std::io::read_to_string(self.viewer.0.stderr.take().unwrap()).unwrap();
        (self.viewer.0.wait().unwrap().code(), errors)
    }
}
