//! Tokens to lines.

use super::tokens::{Kind, LINE_ENDS, Token};

/// A line that has more on it than a rule.
pub struct Line<'a, 'b> {
    pub tokens: &'b [Token<'a>],
    /// The whole line, with any separators at its ends, and the offset at which it starts.
    pub text: &'a str,
    pub start: usize,
}

pub fn lines<'a, 'b>(tokens: &'b [Token<'a>]) -> Vec<Line<'a, 'b>> {
    let line = |tokens: &'b [Token<'a>]| {
        let Token { source, start, .. } = *tokens.first()?;
        let start = source[..start].rfind(LINE_ENDS).map_or(0, |end| end + 1);
        Some(Line { tokens, text: source[start..].split(LINE_ENDS).next()?, start })
    };
    tokens
        .split(|it| it.kind == Kind::LineEnd)
        .filter_map(line)
        .filter(|it| !it.is_rule())
        .collect()
}

impl Line<'_, '_> {
    pub fn has_label(&self) -> bool {
        self.tokens.iter().any(Token::is_label)
    }

    /// Whether the line is `-----`, or Markdown's `|---|--:|` or "```csv".
    fn is_rule(&self) -> bool {
        let text = self.text.trim();
        text.contains("--") && text.chars().all(|c| "-|:+ ".contains(c))
            || text.len() >= 3 && text.chars().all(|c| "=*_~#".contains(c))
            || text.strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphabetic))
    }
}
