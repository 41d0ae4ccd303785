//! Rows into a Parquet file, a group at a time.

use std::{io::Write, sync::Arc};

use parquet::{
    basic::{Compression, ZstdLevel},
    data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int64Type},
    errors::Result,
    file::{
        properties::WriterProperties,
        writer::{SerializedColumnWriter, SerializedFileWriter},
    },
    schema::parser::parse_message_type,
};

use super::columns::{COLUMNS, Column, Source, Value};

/// So many rows are in memory at most.
const GROUP: usize = 16_384;

pub struct Writer<W: Write + Send> {
    file: SerializedFileWriter<W>,
    rows: Vec<Vec<Option<Value>>>,
}

impl<W: Write + Send> Writer<W> {
    pub fn new(out: W) -> Result<Writer<W>> {
        let field = |Column { name, source }: &Column| match source {
            Source::Text(_) => format!("optional binary {name} (STRING);"),
            Source::Whole(_) => format!("optional int64 {name};"),
            Source::Real(_) => format!("optional double {name};"),
            Source::Flag(_) => format!("optional boolean {name};"),
        };
        let fields: String = COLUMNS.iter().map(field).collect();
        let schema = parse_message_type(&format!("message moment {{ {fields} }}"))?;
        let properties =
            WriterProperties::builder().set_compression(Compression::ZSTD(ZstdLevel::default()));
        let file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties.build()))?;
        Ok(Writer { file, rows: Vec::new() })
    }

    pub fn add(&mut self, row: Vec<Option<Value>>) -> Result<()> {
        self.rows.push(row);
        if self.rows.len() == GROUP { self.write_group() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<()> {
        if !self.rows.is_empty() {
            self.write_group()?;
        }
        self.file.close().map(drop)
    }

    fn write_group(&mut self) -> Result<()> {
        let (mut group, mut rows) = (self.file.next_row_group()?, std::mem::take(&mut self.rows));
        for (index, column) in COLUMNS.iter().enumerate() {
            let Some(out) = group.next_column()? else { break };
            let cells = rows.iter_mut().map(|row| row[index].take());
            match column.source {
                Source::Text(_) => write::<ByteArrayType>(out, cells, |cell| {
                    if let Value::Text(text) = cell { Some(text.into_bytes().into()) } else { None }
                }),
                Source::Whole(_) => write::<Int64Type>(out, cells, |cell| {
                    if let Value::Whole(number) = cell { Some(number) } else { None }
                }),
                Source::Real(_) => write::<DoubleType>(out, cells, |cell| {
                    if let Value::Real(number) = cell { Some(number) } else { None }
                }),
                Source::Flag(_) => write::<BoolType>(out, cells, |cell| {
                    if let Value::Flag(flag) = cell { Some(flag) } else { None }
                }),
            }?;
        }
        group.close().map(drop)
    }
}

fn write<K: DataType>(
    mut out: SerializedColumnWriter,
    cells: impl Iterator<Item = Option<Value>>,
    typed: impl Fn(Value) -> Option<K::T>,
) -> Result<()> {
    let cells: Vec<Option<K::T>> = cells.map(|cell| cell.and_then(&typed)).collect();
    let are_there: Vec<i16> = cells.iter().map(|cell| cell.is_some().into()).collect();
    let values: Vec<K::T> = cells.into_iter().flatten().collect();
    out.typed::<K>().write_batch(&values, Some(&are_there), None)?;
    out.close()
}
