//! A file of deals: a list, which the library reads, or a table with a header row.

mod header;
mod rows;

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Context, Result, ensure};
use csv::{ByteRecord, StringRecord, Terminator::Any};
use warsim::{Deal, Remedy, read_deals};

use header::{Header, ends_in_quotes, reader};
use rows::Rows;

/// Far more than any title and header have, and as much as the library allows one deal.
const MAX_TOP_BYTES: usize = 1 << 16;
const MAX_TOP_LINES: usize = 64;
const MAX_ROW_BYTES: u64 = 1 << 20;

/// Hands on each deal as soon as it has been read. `columns` are the user's names for the hands.
pub fn read(
    source: impl Read,
    players: Option<usize>,
    columns: &[String],
    mut deliver: impl FnMut(Deal) -> Result<()>,
) -> Result<()> {
    let (mut source, mut top) = (BufReader::with_capacity(1 << 16, source), Vec::new());
    let Some((header, start)) = find_header(&mut source, &mut top, players, columns)? else {
        return read_deals(Cursor::new(top).chain(source), players).try_for_each(|it| deliver(it?));
    };
    let lines_above = String::from_utf8_lossy(&top[..start]).replace("\r\n", "\n");
    let lines_above = lines_above.matches(['\n', '\r']).count() as u64;
    // The reader counts lines rightly only if a row ends in its line feed, and not before it.
    let has_feeds = top[start..].contains(&b'\n') || source.fill_buf()?.starts_with(b"\n");
    let end = if has_feeds { b"\n" } else { b"\r" };
    let source = top[start..].chain(source).chain(&end[..]).take(MAX_ROW_BYTES);
    let mut reader = reader(header.delimiter).terminator(Any(end[0])).from_reader(source);
    let (mut rows, mut row) = (Rows::new(header, players), ByteRecord::new());
    while reader.read_byte_record(&mut row)? {
        let text = StringRecord::from_byte_record_lossy(row);
        let deal = rows.deal(&text).with_context(|| {
            let inner_feeds = text.as_slice().matches('\n').count() as u64;
            let line = reader.position().line().saturating_sub(1 + inner_feeds);
            format!("line {}", lines_above + line.max(reader.position().record()))
        })?;
        ensure!(reader.get_ref().limit() > 0, "a row is over the limit of {MAX_ROW_BYTES} bytes");
        reader.get_mut().set_limit(MAX_ROW_BYTES);
        deal.map_or(Ok(()), &mut deliver)?;
        row = text.into_byte_record();
    }
    Ok(())
}

/// Reads lines into `top` until they show a header and where it starts, or that the file is a list.
/// It waits for no line that the first deal does not need.
fn find_header(
    source: &mut impl BufRead,
    top: &mut Vec<u8>,
    players: Option<usize>,
    columns: &[String],
) -> Result<Option<(Header, usize)>> {
    let (mut widest, mut is_table) = (None::<(Header, usize)>, !columns.is_empty());
    for _ in 0..MAX_TOP_LINES {
        let mut start = top.len();
        for byte in source.by_ref().bytes().take(MAX_TOP_BYTES - start) {
            top.push(byte?);
            match &top[start..] {
                [b'\n' | b'\r'] => start += 1,
                line @ [.., b'\n' | b'\r'] if !ends_in_quotes(line) => break,
                _ => {}
            }
        }
        let remedies = match read_deals(&top[..], players).next() {
            Some(Ok(_)) if columns.is_empty() => return Ok(None),
            first => first.and_then(Result::err).map(|error| error.remedies().to_vec()),
        };
        is_table |= remedies.as_deref() == Some(&[Remedy::ReadTable]);
        let header = Header::on(&String::from_utf8_lossy(&top[start..]), columns);
        let is_comment = top[start..].trim_ascii_start().starts_with(b"# ");
        if !header.hands.is_empty() && !is_comment {
            return Ok(Some((header, start)));
        } else if start == top.len() || !is_comment && header.holds_cards() {
            break;
        } else if header.cells.len() > widest.as_ref().map_or(1, |(it, _)| it.cells.len()) {
            // The reader of lists may have stopped at a title above this line.
            is_table |= !is_comment && remedies.is_some_and(|it| it.is_empty());
            widest = Some((header, start));
        }
    }
    ensure!(widest.is_some() || columns.is_empty(), "--columns finds no header above the cards");
    Ok(widest.filter(|_| is_table))
}
