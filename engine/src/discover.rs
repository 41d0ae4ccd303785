//! Finding a Stockfish on this machine.

use std::{
    env,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use plytale_settings::user_folder;

/// Debian installs games outside root's PATH.
const DEBIAN: &str = "/usr/games/stockfish";

/// No Stockfish was found, or the engine that was named is not an executable file.
#[derive(Debug, thiserror::Error)]
#[error(
    "{}. Run `make engine` in Plytale's source folder, or install your system's `stockfish` \
     package, or name an engine with --engine PATH",
    .0.as_ref().map_or("found no Stockfish".to_owned(), |path| format!("{} is not a program", path.display()))
)]
pub struct NoEngine(Option<PathBuf>);

/// Finds the engine that was named. With no name, it finds the one that `make engine` built, else
/// the release archive's beside this program, else the system's.
pub fn discover(named: Option<&Path>) -> Result<PathBuf, NoEngine> {
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = |name| env::split_paths(&path).map(move |folder| folder.join::<&Path>(name));
    let places: Vec<PathBuf> = match named {
        Some(name) if name.components().count() == 1 => {
            on_path(name).chain([name.into()]).collect()
        }
        Some(path) => vec![path.into()],
        None => {
            let built =
                user_folder("XDG_DATA_HOME", ".local/share").map(|folder| folder.join("stockfish"));
            let beside = env::current_exe().ok().map(|own| own.with_file_name("stockfish"));
            built
                .into_iter()
                .chain(beside)
                .chain(on_path(Path::new("stockfish")))
                .chain([DEBIAN.into()])
                .collect()
        }
    };
    let is_program = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    let found = places.into_iter().find(is_program).and_then(|path| std::path::absolute(path).ok());
    found.ok_or_else(|| NoEngine(named.map(Into::into)))
}
