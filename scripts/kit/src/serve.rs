//! Answers the tool's requests with a test's generator and reference.

use crate::choices::Choices;
use crate::random::Random;
use crate::wire::{encode_choices, receive, send, Request, Site};
use std::collections::HashSet;
use std::fs::File;
use std::io;

pub struct Functions<'a> {
    generate: &'a dyn Fn(&mut Random) -> String,
    reference: Option<&'a dyn Fn(&str) -> String>,
    choosy: HashSet<Site>,
}

impl<'a> Functions<'a> {
    pub fn new(
        generate: &'a dyn Fn(&mut Random) -> String,
        reference: Option<&'a dyn Fn(&str) -> String>,
    ) -> Self {
        Self {
            generate,
            reference,
            choosy: HashSet::new(),
        }
    }

    /// Serves one hunt. The pipes are not stdin and stdout, which the user's code may use.
    pub fn serve(&mut self) -> io::Result<()> {
        let mut requests = File::open("/dev/fd/3")?;
        let mut replies = File::options().write(true).open("/dev/fd/4")?;
        let mut next = Some(vec![self.reference.is_some().into()]);
        while let Some(reply) = next {
            send(&mut replies, &reply)?;
            next = self.reply(Request::decode(&receive(&mut requests)?));
        }
        Ok(())
    }

    /// Gives `None` when the hunt is done.
    pub fn reply(&mut self, request: Request) -> Option<Vec<u8>> {
        let choices = match request {
            Request::Fresh { seed, growth } => Choices::exploring(seed, growth, &self.choosy),
            Request::Replay(choices) => Choices::replaying(choices),
            Request::Answer(input) => {
                return Some(self.reference?(&String::from_utf8_lossy(input)).into())
            }
            Request::Done => return None,
        };
        let (mut random, mut reply) = (Random(choices), Vec::new());
        let input = (self.generate)(&mut random);
        self.choosy.extend(random.0.choosy_sites(input.len()));
        send(&mut reply, input.as_bytes()).ok()?;
        reply.append(&mut encode_choices(&random.0.record));
        Some(reply)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_that_waits_for_distinct_values_is_slow_only_once() {
        let distinct = |random: &mut Random| {
            let (count, mut values) = (random.int(1..=50), HashSet::new());
            while values.len() < count {
                values.insert(random.int(1..=1_000_000_000));
            }
            format!("{values:?}")
        };
        let mut functions = Functions::new(&distinct, None);
        let is_slow = |&number: &u64| {
            let growth = number as f64 / 1000.0;
            let reply = functions.reply(Request::for_run(1, number, growth));
            reply.unwrap().len() > 20_000
        };
        assert_eq!((0..1000).filter(is_slow).count(), 1);
    }
}
