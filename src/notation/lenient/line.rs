//! Tokens to lines.

use super::tokens::{Kind, LINE_ENDS, Token};
use crate::text::{around, has_char};

/// A line that has more on it than a rule.
pub struct Line<'a, 'b> {
    pub tokens: &'b [Token<'a>],
    /// The whole line, with any separators at its ends, and the offset at which it starts.
    pub text: &'a str,
    pub start: usize,
}

pub fn lines<'a, 'b>(tokens: &'b [Token<'a>]) -> Vec<Line<'a, 'b>> {
    let mut lines = Vec::new();
    for tokens in tokens.split(|it| it.kind == Kind::LineEnd) {
        let [Token { source, start, .. }, ..] = *tokens else { continue };
        let start = source[..start].rfind(LINE_ENDS).map_or(0, |end| end + 1);
        let end = source[start..].find(LINE_ENDS).map_or(source.len(), |length| start + length);
        let line = Line { tokens, text: &source[start..end], start };
        if !line.is_rule() {
            lines.push(line);
        }
    }
    lines
}

impl Line<'_, '_> {
    pub fn has_label(&self) -> bool {
        self.tokens.iter().any(Token::is_label)
    }

    /// Whether the line is `-----`, or Markdown's `|---|--:|` or "```csv".
    fn is_rule(&self) -> bool {
        let text = self.text.trim();
        around(text, "--").is_some() && text.chars().all(|c| has_char("-|:+ ", c))
            || text.len() >= 3 && text.chars().all(|c| has_char("=*_~#", c))
            || text.strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphabetic))
    }
}
