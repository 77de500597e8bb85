//! Reads a container file, which brings its own schema. A bad value hides the rest of its block, and a bad block the
//! rest of the file.

use super::decode::require_end;
use super::stream::Input;
use super::{Handled, Sink};
use crate::app::loaded_schema::linked;
use crate::format::codec::{Codec, CodecOptions, Fault};
use crate::format::framing::{Framing, SchemaIdentifier, container};
use crate::format::{Bundle, Document, Member};
use crate::model::Source;
use anyhow::Result;

type Report<'a> = dyn FnMut(Result<&[u8], Fault>) -> Result<()> + 'a;

pub fn read(input: Input, options: &CodecOptions, sink: &mut dyn Sink) -> Result<()> {
    let mut number = 0;
    let report: &mut Report = &mut |outcome| {
        number += 1;
        Ok(sink.take(Handled { number, framing: Some(Framing::Container), stamp: SchemaIdentifier::None, outcome })?)
    };
    let mut file = match container::Reader::open(input.reader) {
        Ok(file) => file,
        Err(error) => return report(Err(Fault::new(format!("{error:#}")))),
    };
    let source = Source::new(format!("the schema in {}", input.name), std::mem::take(&mut file.schema));
    let document = Document::parse(container::PROVIDER, &source)?;
    if let Some(reference) = document.parsed.references.first() {
        return report(Err(Fault::new(format!("the file's schema uses {} and does not define it", reference.name))));
    }
    let bundle = Bundle { members: vec![Member { document, links: Vec::new() }], findings: Vec::new() };
    let codec = linked(&bundle, false)?.codec(options)?;
    loop {
        match file.block() {
            Ok(Some((values, block))) => read_block(&*codec, values, &block, report)?,
            Ok(None) => return Ok(()),
            Err(error) => return report(Err(Fault::new(format!("{error:#}")))),
        }
    }
}

fn read_block(codec: &dyn Codec, values: u64, block: &[u8], report: &mut Report) -> Result<()> {
    let (mut position, mut json) = (0, Vec::new());
    for left in (0..values).rev() {
        json.clear();
        match codec.decode(&block[position..], &mut json) {
            Ok(length) => position += length,
            Err(mut fault) => {
                if left > 0 {
                    fault.message += &format!("; the {left} after it in its block cannot be found");
                }
                return report(Err(fault));
            }
        }
        report(Ok(&json))?;
    }
    require_end(block, position).or_else(|fault| report(Err(fault)))
}
