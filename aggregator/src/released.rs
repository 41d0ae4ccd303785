//! The names and functions of earlier releases, at their old paths.

pub mod diagnosis {
    use plytale_story::diagnosis::Baseline;

    pub fn baseline() -> Baseline {
        Baseline::built_in()
    }
}

pub mod report {
    use std::{
        io,
        path::{Path, PathBuf},
    };

    use plytale_story::{format::Story, puzzle::Ranked};
    pub use plytale_web::{BOOKLET_PAGE, DIAGNOSIS_PAGE, booklet_page, diagnosis_page};

    use crate::FolderError;

    pub struct Report {
        pages: plytale_web::Report,
        folder: PathBuf,
    }

    impl Report {
        pub fn open(folder: &Path) -> Result<Report, FolderError> {
            let pages = in_folder(folder, plytale_web::Report::open(folder))?;
            Ok(Report { pages, folder: folder.into() })
        }

        pub fn add_booklet(&mut self, puzzles: &[Ranked]) -> Result<(), FolderError> {
            in_folder(&self.folder, self.pages.add_booklet(puzzles))
        }

        pub fn add(&mut self, story: &Story) -> Result<(), FolderError> {
            in_folder(&self.folder, self.pages.add(story))
        }

        pub fn finish(self) -> Result<PathBuf, FolderError> {
            in_folder(&self.folder, self.pages.finish())
        }
    }

    fn in_folder<T>(folder: &Path, outcome: io::Result<T>) -> Result<T, FolderError> {
        outcome.map_err(|error| FolderError::Io(folder.into(), error))
    }
}
