//! A body as tagged sections. Section 1 is the rules as text, and the others are numbers.

use super::envelope::Format;
use crate::{Error, Rules};

const RULES_TAG: u64 = 1;

/// A body that is being written.
pub(crate) struct Body(pub Vec<u8>);

impl Body {
    pub fn new(rules: &Rules) -> Self {
        let text = rules.to_string();
        let [tag, length] = [RULES_TAG, text.len() as u64].map(u64::to_le_bytes);
        Self([&tag, &length, text.as_bytes()].concat())
    }

    pub fn add(&mut self, tag: u64, numbers: &[u64]) {
        for number in [tag, size_of_val(numbers) as u64].iter().chain(numbers) {
            self.0.extend_from_slice(&number.to_le_bytes());
        }
    }

    /// Adds a section unless it would be empty.
    pub fn add_optional(&mut self, tag: u64, numbers: &[u64]) {
        if !numbers.is_empty() {
            self.add(tag, numbers);
        }
    }
}

/// A body that is being read. A missing section reads as an empty one.
pub(crate) struct Sections<'a> {
    pub rules: Rules,
    format: Format,
    /// All that follows the rules.
    numbered: &'a [u8],
    by_tag: Vec<&'a [u8]>,
}

impl<'a> Sections<'a> {
    pub fn split(format: Format, mut body: &'a [u8], last_tag: u64) -> Result<Self, Error> {
        let Some((RULES_TAG, rules)) = take_section(&mut body) else {
            return Err(format.damaged("the rules do not come first"));
        };
        let (numbered, mut by_tag) = (body, vec![&[][..]; last_tag as usize + 1]);
        while !body.is_empty() {
            let (tag, contents) = take_section(&mut body)
                .ok_or_else(|| format.damaged("a section runs past the end"))?;
            if tag > last_tag {
                let cause = format!("there is a section {tag}, which this release would lose");
                return Err(format.newer(&cause));
            }
            by_tag[tag as usize] = contents;
        }
        // The checksum was right, so rules that this release refuses come from a later one.
        let rules = String::from_utf8_lossy(rules)
            .parse()
            .map_err(|error| format.newer(&format!("the rules are unknown ({error})")))?;
        Ok(Self { rules, format, numbered, by_tag })
    }

    /// Compares the numbers with those that the value that was read from them writes, which refuses
    /// everything out of order, repeated or left over. The rules may be in any text that means them.
    pub fn check_against(&self, mut rewritten: &[u8]) -> Result<(), Error> {
        take_section(&mut rewritten);
        let cause = "some numbers are out of order, repeated or left over";
        require(self.numbered == rewritten).ok_or_else(|| self.format.damaged(cause))
    }

    pub fn numbers(&self, tag: u64) -> Vec<u64> {
        let numbers = self.by_tag[tag as usize].as_chunks().0;
        numbers.iter().map(|&bytes| u64::from_le_bytes(bytes)).collect()
    }

    pub fn rows<const N: usize>(&self, tag: u64) -> Vec<[u64; N]> {
        self.numbers(tag).as_chunks().0.to_vec()
    }
}

fn take_section<'a>(body: &mut &'a [u8]) -> Option<(u64, &'a [u8])> {
    let (tag, rest) = body.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let (contents, rest) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    *body = rest;
    Some((u64::from_le_bytes(*tag), contents))
}

/// Lets a reader give up with `?` where a check fails.
pub(crate) fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}
