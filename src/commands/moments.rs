//! `plytale moments`.

use std::io::{self, Write};

use plytale_aggregator::{Stories, flat::FlatWriter};
use plytale_settings::Config;
use plytale_story::format::Story;

use super::report::{each, write_whole};
use crate::{
    args::Moments,
    exit::Exit,
    terminal::{self, count},
};

pub async fn run(args: Moments, config: &Config) -> anyhow::Result<Exit> {
    let stories = super::stories(&args.stories, false, config).await?;
    let Some(file) = &args.out else {
        return Ok(write(FlatWriter::csv(io::stdout())?, &stories, &args).await?.1);
    };
    let is_parquet = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("parquet"));
    let writing = async |out: &mut (dyn Write + Send)| {
        let start = if is_parquet { FlatWriter::parquet } else { FlatWriter::csv };
        write(start(out)?, &stories, &args).await
    };
    let (rows, exit) = write_whole(file, &stories, writing).await?;
    terminal::print(&format!(
        "Wrote {} to {}.\n",
        count(rows, "moment", "moments"),
        file.display()
    ));
    Ok(exit)
}

/// Also gives the number of rows.
async fn write(
    mut writer: FlatWriter<impl Write + Send>,
    stories: &Stories,
    filters: &Moments,
) -> anyhow::Result<(u64, Exit)> {
    let mut rows = 0;
    let add = |story: &Story| {
        for moment in &story.moments {
            if filters.rows.iter().all(|row| row.counts(story, moment))
                && filters.groups.iter().all(|(split, group)| split.group(story, moment) == *group)
            {
                writer.add(story, moment)?;
                rows += 1;
            }
        }
        Ok(Ok(()))
    };
    let (done, skipped) = each(stories, add).await?;
    anyhow::ensure!(done > 0, "there is no story to take moments from");
    writer.finish()?;
    Ok((rows, Exit::after(done, skipped)))
}
