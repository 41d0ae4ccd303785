//! The folder of Syzygy tablebases.

use std::{fs, io, path::Path};

use crate::ConfigError;

/// How many endings there are with three men, four men, and so on. Each has two files.
const ENDINGS: [(u8, usize); 5] = [(3, 5), (4, 30), (5, 110), (6, 365), (7, 1001)];

/// The most men up to which the folder has every table. A capture can lead to any smaller ending.
pub fn table_men_in(folder: &Path) -> Result<u8, ConfigError> {
    let count = || {
        let names = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.file_name()))
            .collect::<io::Result<Vec<_>>>()?;
        let has_all = |&(men, endings): &(u8, usize)| {
            [".rtbw", ".rtbz"].iter().all(|suffix| {
                let stems = names.iter().filter_map(|name| name.to_str()?.strip_suffix(suffix));
                // A table is named by its men, with a "v" between the sides.
                stems.filter(|stem| stem.len() == usize::from(men) + 1).count() >= endings
            })
        };
        let complete = ENDINGS.into_iter().take_while(has_all).last();
        complete.map(|(men, _)| men).ok_or_else(|| {
            io::Error::other("it must have the .rtbw and .rtbz files of all five three-man endings, such as KPvK.rtbw")
        })
    };
    count().map_err(|cause| ConfigError::Syzygy { folder: folder.into(), cause })
}
