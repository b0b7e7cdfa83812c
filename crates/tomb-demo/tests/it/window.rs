//! Contract: keys and the mouse reach the game through a real window.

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

struct Desktop {
    viewer: Running,
    states: Receiver<Value>,
    display: String,
    _server: Running,
}

impl Desktop {
    fn start() -> Result<Self, String> {
        Command::new("xdotool").arg("version").output().map_err(|e| format!("no xdotool: {e}"))?;
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "640x400x24", "-nolisten", "tcp"]);
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.map_err(|e| format!("no Xvfb: {e}"))?);
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.ok_or("Xvfb did not start")?.unwrap());

        let mut viewer = demo();
        viewer.args(
            "--trace --size 320x200 --view-distance 32 --set monument.base_size=91 --set desert.tiles=3 --peaceful".split(' '),
        );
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

    fn xdotool(&self, line: &str) {
        let status =
            Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.unwrap().success(), "xdotool {line}");
    }

    /// Does something, and waits for a state in which `holds`.
    fn expect(&self, action: &str, holds: impl Fn(&Value) -> bool) -> Value {
        self.xdotool(action);
        let deadline = Instant::now() + PATIENCE;
        let next =
            || self.states.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
        std::iter::from_fn(next).find(holds).unwrap_or_else(|| panic!("`{action}` had no effect"))
    }
}

#[test]
fn the_player_walks_looks_pauses_flies_and_gets_a_new_tomb() {
    let mut desktop = match Desktop::start() {
        Ok(desktop) => desktop,
        Err(reason) => return skip(&reason),
    };
    let feet = |state: &Value, axis: usize| state["feet"][axis].as_f64().unwrap_or(f64::NAN);
    desktop.expect("search --sync --name ^tomb$ windowfocus --sync", |state| state["seed"] == "7");

    // The start is 40 m south of the door, which is at z = 45.
    let walked = desktop.expect("keydown w", |state| feet(state, 2) < 82.0);
    assert_eq!([feet(&walked, 0), feet(&walked, 1)], [0.5, 0.0]);
    desktop.expect("keyup w mousemove_relative 60 0", |state| state["yaw"].as_f64() > Some(0.05));

    let paused = desktop.expect("key Escape", |state| state["paused"] == true);
    desktop.xdotool("mousemove_relative 60 0 key f");
    let resumed = desktop.expect("key Escape", |state| state["paused"] == false);
    assert_eq!([&resumed["yaw"], &resumed["flying"]], [&paused["yaw"], &Value::Bool(false)]);

    desktop.expect("key f keydown space", |state| state["flying"] == true && feet(state, 1) > 3.0);
    desktop.expect("keyup space key 5", |state| feet(state, 1) < -50.0);
    // Frames are drawn all through the loading, and show each stage in turn.
    desktop.expect("key n", |state| state["loading"] == "map");
    for stage in ["navigation", "player", "portals", "props"] {
        assert_eq!(desktop.states.recv_timeout(PATIENCE).unwrap()["loading"], stage);
    }
    let renewed = desktop.expect("key h", |state| state["seed"] != "7" && state["loaded"] == true);
    assert_eq!([0, 1, 2].map(|axis| feet(&renewed, axis)), [0.5, 0.0, 85.5]);

    desktop.expect("key Escape", |state| state["paused"] == true);
    desktop.xdotool("key q");
    assert_eq!(desktop.states.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
    assert!(desktop.viewer.0.wait().unwrap().success());
}
