//! The TypeScript declarations that the web client is checked against.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::{
    AdminAction, AdminKey, AdminView, ClassList, ClientMessage, DesktopView, DeviceChange, DeviceView, ExerciseList,
    ExerciseView, Leaderboard, ListFault, Lobby, PositionView, Profile, PushMessage, PuzzleList, PuzzleView, QrCode,
    RatedGames, Replay, SavedBackup, ServerMessage, TokenOwner, TokenQuery,
};

/// Every wire type, as the text of a `.d.ts` file.
pub fn declarations() -> String {
    // No integer on the wire is too large for a JavaScript number.
    let mut found = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    found.visit::<ClientMessage>();
    found.visit::<ServerMessage>();
    found.visit::<AdminAction>();
    found.visit::<AdminKey>();
    found.visit::<AdminView>();
    found.visit::<DesktopView>();
    found.visit::<SavedBackup>();
    found.visit::<ClassList>();
    found.visit::<DeviceChange>();
    found.visit::<DeviceView>();
    found.visit::<TokenOwner>();
    found.visit::<TokenQuery>();
    found.visit::<ListFault>();
    found.visit::<Leaderboard>();
    found.visit::<Lobby>();
    found.visit::<PositionView>();
    found.visit::<Profile>();
    found.visit::<PushMessage>();
    found.visit::<ExerciseList>();
    found.visit::<ExerciseView>();
    found.visit::<PuzzleList>();
    found.visit::<PuzzleView>();
    found.visit::<QrCode>();
    found.visit::<RatedGames>();
    found.visit::<Replay>();
    let header = "// Generated: cargo run -p mangala-protocol --example typescript > protocol/protocol.d.ts\n";
    found.by_name.into_values().fold(header.to_owned(), |file, declaration| file + "\n" + &declaration)
}

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Built-in types have no file of their own, and need no declaration.
        if T::output_path().is_none() || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }
        let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        let lines = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();
        self.by_name.insert(T::ident(&self.config), lines);
        T::visit_dependencies(self);
    }
}
