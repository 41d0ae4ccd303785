//! Moments as flat rows, for a spreadsheet or a data frame.

mod columns;
mod parquet;

use std::io::{self, Write};

use columns::{COLUMNS, Value};
use plytale_story::format::{Moment, Story};

/// Writes one row for each moment that it is given.
pub struct FlatWriter<W: Write + Send>(Form<W>);

enum Form<W: Write + Send> {
    Csv(Box<csv::Writer<W>>),
    Parquet(Box<parquet::Writer<W>>),
}

impl<W: Write + Send> FlatWriter<W> {
    /// Starts CSV, with a header.
    pub fn csv(out: W) -> io::Result<FlatWriter<W>> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(COLUMNS.iter().map(|column| column.name))?;
        Ok(FlatWriter(Form::Csv(writer.into())))
    }

    /// Starts a Parquet file.
    pub fn parquet(out: W) -> io::Result<FlatWriter<W>> {
        Ok(FlatWriter(Form::Parquet(parquet::Writer::new(out)?.into())))
    }

    /// Adds the row of one of a story's moments.
    pub fn add(&mut self, story: &Story, moment: &Moment) -> io::Result<()> {
        let row = COLUMNS.iter().map(|column| column.of(story, moment));
        match &mut self.0 {
            Form::Csv(writer) => {
                Ok(writer.write_record(row.map(|cell| cell.map(field).unwrap_or_default()))?)
            }
            Form::Parquet(writer) => Ok(writer.add(row.collect())?),
        }
    }

    /// Writes what is left. Without this the output is not whole.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Form::Csv(mut writer) => writer.flush(),
            Form::Parquet(writer) => Ok(writer.finish()?),
        }
    }
}

fn field(value: Value) -> String {
    match value {
        // A spreadsheet would run a player's name as a formula.
        Value::Text(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}")
        }
        Value::Text(text) => text,
        Value::Whole(number) => number.to_string(),
        Value::Real(number) => number.to_string(),
        Value::Flag(flag) => flag.to_string(),
    }
}
