//! Turns trees back into text, and remembers where each line came from.

use super::lexer::Kind;
use super::tree::{Place, Token, Tree};

#[derive(Default)]
pub struct Printer {
    pub text: String,
    /// For each line, the place of its first token that has one.
    pub places: Vec<Option<Place>>,
    /// Library code gets a tab for each level of indentation, which saves a sixth of its size.
    pub compact: bool,
    line: usize,
    in_line_comment: bool,
}

pub fn to_text(trees: &[Tree]) -> String {
    let mut printer = Printer::default();
    printer.trees(trees);
    printer.token(&Token::verbatim("", ""));
    printer.text
}

impl Printer {
    pub fn trees(&mut self, trees: &[Tree]) {
        for tree in trees {
            self.token(tree.token());
            if let Some(group) = tree.group() {
                self.trees(&group.trees);
                self.token(&group.close);
            }
        }
    }

    pub fn token(&mut self, token: &Token) {
        if self.in_line_comment && !token.lead.starts_with('\n') {
            self.push("\n");
        }
        if self.compact && token.lead.starts_with('\n') {
            // Dropped code can leave a blank line at either end of a block.
            let at_edge = self.text.ends_with('{') || token.text == "}";
            let extra = usize::from(at_edge && token.lead.starts_with("\n\n"));
            self.push(&token.lead[extra..].replace("    ", "\t"));
        } else {
            self.push(&token.lead);
        }
        let first_line = self.line;
        self.push(&token.text);
        self.places.resize(self.line + 1, None);
        if let Some(Place { file, line }) = &token.place {
            for (place, line) in self.places[first_line..].iter_mut().zip(*line..) {
                place.get_or_insert_with(|| Place {
                    file: file.clone(),
                    line,
                });
            }
        }
        self.in_line_comment =
            matches!(token.kind, Kind::OuterDoc | Kind::InnerDoc) && token.text.starts_with("//");
    }

    fn push(&mut self, text: &str) {
        self.line += text.bytes().filter(|&byte| byte == b'\n').count();
        self.text += text;
    }
}
