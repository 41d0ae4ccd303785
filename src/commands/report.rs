//! `plytale report` and `plytale export`.

use std::{
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use plytale_aggregator::{FolderError, Found, Stories, export, is_same_file, puzzles};
use plytale_fleet::message::{Entry, Remark};
use plytale_settings::Config;
use plytale_story::{format::Story, puzzle::ranked, words};
use plytale_web::{BOOKLET_PAGE, Report};

use crate::{
    args,
    exit::Exit,
    terminal::{self, Remarks, count, quoted},
};

pub async fn site(args: args::Report, config: &Config) -> anyhow::Result<Exit> {
    let stories = super::stories(&args.stories, false, config).await?;
    if let Stories::File(file) = &stories {
        let booklet = file.with_file_name(BOOKLET_PAGE);
        anyhow::ensure!(
            file.exists() || !booklet.exists(),
            "{} holds puzzles and no games. Open this in a browser: {}",
            args.stories.display(),
            quoted(&booklet)
        );
    }
    let (folder, mut report) = (args.out.unwrap_or_else(|| beside(&stories, "report")), None);
    let puzzles = match &stories {
        Stories::File(file) => puzzles::read(&file.with_file_name(""))?,
        Stories::Run(..) => None,
    };
    let failed = |error| FolderError::Io(folder.clone(), error);
    let (done, skipped) = each(&stories, |story| {
        let report = match &mut report {
            Some(report) => report,
            None => {
                let opened = Report::open(&folder).map_err(failed)?;
                let report = report.insert(args.lang.into_iter().fold(opened, Report::in_language));
                puzzles
                    .iter()
                    .try_for_each(|puzzles| report.add_booklet(&ranked(puzzles)))
                    .map_err(failed)?;
                report
            }
        };
        Ok(Ok(report.add(story).map_err(failed)?))
    })
    .await?;
    let index = report.context("there is no story to report on")?.finish().map_err(failed)?;
    let index = std::path::absolute(index)?;
    terminal::print(&format!(
        "Wrote {}. Open this in a browser: {}\n",
        count(done, "game", "games"),
        quoted(&index)
    ));
    Ok(Exit::after(done, skipped))
}

pub async fn pgn(args: args::Export, config: &Config) -> anyhow::Result<Exit> {
    let stories = super::stories(&args.stories, false, config).await?;
    let file = args.out.unwrap_or_else(|| beside(&stories, "stories.pgn"));
    let write_to = async |out: &mut (dyn Write + Send)| {
        let counts = each(&stories, |story| {
            match export::story(&words::worded(story, args.language.lang)) {
                Ok(pgn) => Ok(Ok(out.write_all(pgn.as_bytes())?)),
                Err(error) => Ok(Err(error.to_string())),
            }
        });
        let (done, skipped) = counts.await?;
        anyhow::ensure!(done > 0, "there is no story to export");
        out.flush()?;
        Ok((done, skipped))
    };
    if file == Path::new("-") {
        let (done, skipped) = write_to(&mut std::io::stdout()).await?;
        return Ok(Exit::after(done, skipped));
    }
    let (done, skipped) = write_whole(&file, &stories, write_to).await?;
    terminal::print(&format!("Wrote {} to {}.\n", count(done, "story", "stories"), file.display()));
    Ok(Exit::after(done, skipped))
}

/// Replaces a file only once all of it is written, and never if it holds the stories.
pub async fn write_whole<T>(
    file: &Path,
    stories: &Stories,
    write: impl AsyncFnOnce(&mut (dyn Write + Send)) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let is_input = matches!(stories, Stories::File(own) if is_same_file(own, file));
    anyhow::ensure!(!is_input, "{} holds the stories themselves", file.display());
    let failed = || format!("cannot write {}", file.display());
    let folder = std::path::absolute(file)?.with_file_name("");
    let mut partial = BufWriter::new(
        tempfile::Builder::new()
            .make_in(folder, |path| std::fs::File::create_new(path))
            .with_context(failed)?,
    );
    let written = write(&mut partial).await?;
    let whole = partial.into_inner().map_err(|error| error.into_error()).with_context(failed)?;
    whole.as_file().sync_all().with_context(failed)?;
    whole.persist(file).with_context(failed)?;
    Ok(written)
}

/// For a run in the store, that is in the working folder.
fn beside(stories: &Stories, name: &str) -> PathBuf {
    match stories {
        Stories::File(file) => file.with_file_name(name),
        Stories::Run(..) => name.into(),
    }
}

/// Counts the stories taken and those skipped. The inner error is a reason to skip one.
pub async fn each(
    stories: &Stories,
    mut take: impl FnMut(&Story) -> anyhow::Result<Result<(), String>>,
) -> anyhow::Result<(u64, u64)> {
    let (mut done, mut skipped, mut remarks) = (0, 0, Remarks::new("`check --json`"));
    let taking = async |found: Result<Found, Remark>| {
        let remark = match found {
            Ok(Found { story, place, .. }) => {
                take(&story)?.err().map(|reason| Remark { place, id: Some(story.id), reason })
            }
            Err(remark) => Some(remark),
        };
        *if remark.is_some() { &mut skipped } else { &mut done } += 1;
        remark.into_iter().for_each(|remark| remarks.warn(&Entry::Skipped(remark)));
        anyhow::Ok(())
    };
    stories.each(taking).await?;
    Ok((done, skipped))
}
