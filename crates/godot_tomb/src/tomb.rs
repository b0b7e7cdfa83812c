//! The `Tomb` node.

#![expect(unreachable_pub, reason = "the bindings make public accessors for each property")]

use std::thread::{self, JoinHandle};

use godot::{
    classes::{Engine, Json, ProjectSettings, notify::Node3DNotification},
    prelude::*,
};
use tomb_embed::{EmbedError, tomb_scene::ObjectKind};

use crate::{
    baked::{Baked, Request},
    level::Level,
};

/// A thread that bakes. It is joined when dropped, since it must not outlive the library's code.
struct Worker(Option<JoinHandle<Result<Baked, EmbedError>>>);

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

/// A generated tomb. It is built again whenever a property changes.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
struct Tomb {
    /// A number or any text.
    #[export]
    #[init(val = "7".into())]
    seed: GString,
    /// The settings to start from.
    #[export]
    #[var(hint = ENUM, hint_string = "tiny,small,default,vast")]
    #[init(val = "default".into())]
    preset: GString,
    /// A built-in theme, or the path of a theme file. Empty leaves it to the settings.
    #[export]
    #[var(hint = ENUM_SUGGESTION, hint_string = "egypt,jungle,ice")]
    theme: GString,
    /// The TOML of a settings file.
    #[export(multiline)]
    settings: GString,
    /// Whether it has the ground, the desert and the props around it.
    #[export]
    #[init(val = true)]
    land: bool,

    /// What the worker, or else the last worker, was asked for.
    asked: Option<Request>,
    #[init(val = Worker(None))]
    worker: Worker,
    level: Option<Level>,
    is_building: bool,
    error: Option<String>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for Tomb {
    // Not `process`, which a user's script on this node would replace.
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => self.base_mut().set_process_internal(true),
            Node3DNotification::INTERNAL_PROCESS => self.advance(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.error.iter().map(GString::from).collect()
    }
}

#[godot_api]
impl Tomb {
    /// The level is there, with its colliders and its paths.
    #[signal]
    fn generated();

    /// The properties make no tomb. The last level stays.
    #[signal]
    fn failed(message: GString);

    /// Builds the tomb of a seed, which is a whole number or text, with its gates shut.
    #[func]
    fn regenerate(&mut self, seed: Variant) {
        (self.seed, self.asked) = (seed.stringify(), None);
    }

    /// Whether the level is whole, and is that of the properties.
    #[func]
    fn is_generated(&self) -> bool {
        self.worker.0.is_none()
            && !self.is_building
            && self.error.is_none()
            && self.asked == Some(self.request())
    }

    /// What `tomb info --json` prints. It is empty until there is a level.
    #[func]
    fn get_info(&self) -> VarDictionary {
        let info = self.level.as_ref().map(|level| Json::parse_string(&level.info));
        info.and_then(|info| info.try_to().ok()).unwrap_or_default()
    }

    /// Opens item `number` of the info's `gates`. Returns whether it was shut.
    #[func]
    fn open_gate(&mut self, number: i64) -> bool {
        self.gate(number).is_some_and(|gate| self.open(gate))
    }

    /// Whether that gate has been opened.
    #[func]
    fn is_gate_open(&self, number: i64) -> bool {
        self.gate(number).zip(self.whole_level()).is_some_and(|(gate, level)| !level.is_shut(gate))
    }

    /// Opens the vault's door. Returns whether it was shut.
    #[func]
    fn open_door(&mut self) -> bool {
        self.open(ObjectKind::Door)
    }
}

impl Tomb {
    fn request(&self) -> Request {
        let theme = ProjectSettings::singleton().globalize_path(&self.theme);
        let [seed, preset, theme, settings] =
            [&self.seed, &self.preset, &theme, &self.settings].map(GString::to_string);
        Request { seed, preset, theme, settings, land: self.land }
    }

    fn whole_level(&self) -> Option<&Level> {
        let level = self.level.as_ref().filter(|_| !self.is_building);
        if level.is_none() {
            godot_error!("the tomb has no level yet; wait for the signal `generated`");
        }
        level
    }

    fn gate(&self, number: i64) -> Option<ObjectKind> {
        let count = self.whole_level()?.gate_count();
        let gate = usize::try_from(number).ok().filter(|&number| number < count);
        if gate.is_none() {
            godot_error!("there is no gate {number}; the tomb has {count}");
        }
        gate.map(|number| ObjectKind::Gate(Some(number)))
    }

    fn open(&mut self, kind: ObjectKind) -> bool {
        let is_shut = self.whole_level().is_some_and(|level| level.is_shut(kind));
        self.level.iter_mut().filter(|_| is_shut).for_each(|level| level.open(kind));
        is_shut
    }

    fn advance(&mut self) {
        let request = self.request();
        let is_current = self.asked.as_ref() == Some(&request);
        let ended = self.worker.0.take_if(|worker| worker.is_finished()).map(JoinHandle::join);
        match ended.filter(|_| is_current) {
            Some(Ok(Ok(baked))) => self.replace(baked),
            Some(Ok(Err(error))) => self.fail(error.to_string()),
            Some(Err(_)) => self.fail("the generator panicked; this is a bug in the add-on".into()),
            None if !is_current && self.worker.0.is_none() => {
                self.asked = Some(request.clone());
                self.worker.0 = Some(thread::spawn(move || request.bake()));
            }
            None => {}
        }
        self.level.take_if(|level| !level.root.is_instance_valid());
        // The editor has no navigation.
        let is_editor = Engine::singleton().is_editor_hint();
        if let Some(level) = self.level.as_mut().filter(|_| self.is_building)
            && level.advance()
            && (is_editor || level.has_paths())
        {
            self.is_building = false;
            // One that is out of date already is not the one that a caller waits for.
            if self.is_generated() {
                self.signals().generated().emit();
            }
        }
    }

    fn replace(&mut self, baked: Baked) {
        let level = Level::new(baked);
        let (root, old) = (level.root.clone(), self.level.replace(level));
        (self.is_building, self.error) = (true, None);
        if let Some(mut old) = old.map(|old| old.root).filter(Gd::is_instance_valid) {
            self.base_mut().remove_child(&old);
            old.queue_free();
        }
        // It has no owner, so it is not saved with the scene.
        self.base_mut().add_child(&root);
        self.base_mut().update_configuration_warnings();
    }

    fn fail(&mut self, message: String) {
        godot_error!("{message}");
        self.error = Some(message.clone());
        self.base_mut().update_configuration_warnings();
        self.signals().failed().emit(&GString::from(&message));
    }
}
