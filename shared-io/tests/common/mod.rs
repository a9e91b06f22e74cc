use judge::Random;
use shared_io::Reader;
use std::io::{self, ErrorKind, Read};

/// Hands out its bytes in pieces of random size, and is sometimes interrupted.
struct Pieces<'a> {
    rest: &'a [u8],
    max_size: usize,
    random: Random,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.random.int(0..8) == 0 {
            return Err(ErrorKind::Interrupted.into());
        }
        let size = self.random.int(1..=self.max_size).min(buffer.len());
        self.rest.read(&mut buffer[..size])
    }
}

/// Readers of the same bytes: one gets them whole, and the others in pieces, which for a short
/// input are down to one byte.
pub fn readers(bytes: &(impl AsRef<[u8]> + ?Sized)) -> impl Iterator<Item = Reader<'_>> {
    let rest = bytes.as_ref();
    let seed = rest.len() as u64;
    let split = [1, 7, 200, 70_000].map(|max_size| {
        Reader::new(Pieces {
            rest,
            max_size: (rest.len() / 2000).max(max_size),
            random: Random::new(seed),
        })
    });
    std::iter::once(Reader::new(rest)).chain(split)
}
