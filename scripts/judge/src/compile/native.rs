//! Compiles a C or C++ file with the system's compiler.

use super::cache::BuildCache;
use super::rustc::Compiled;
use crate::base::error::{Context, Error, Result};
use crate::base::files::{folder_of, read};
use crate::base::stamps::{digest, Stamps};
use crate::base::terminal::note;
use crate::base::text::shown;
use crate::process::tool;
use std::env;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

const MAX_ERROR_LINES: usize = 30;

/// With these, a shift by too many bits ends the program with a signal.
pub const TRAP_SHIFTS: &[&str] = &["-fsanitize=shift", "-fsanitize-undefined-trap-on-error"];

pub struct Language {
    name: &'static str,
    variable: &'static str,
    usual_compiler: &'static str,
    flags: &'static [&'static str],
}

pub const C: Language = Language {
    name: "C",
    variable: "CC",
    usual_compiler: "cc",
    flags: &["-O2"],
};
/// Older compilers know C++20 only as `2a`. Without `PC_BASE_EXIT_CODE`, testlib's `_pc(0)` exits as
/// "right" does.
pub const CPP: Language = Language {
    name: "C++",
    variable: "CXX",
    usual_compiler: "c++",
    flags: &["-O2", "-std=gnu++2a", "-DPC_BASE_EXIT_CODE=50"],
};

impl Language {
    pub fn compile(
        &self,
        source: &Path,
        name: &str,
        more_flags: &[&str],
        cache: &BuildCache,
    ) -> Result<Compiled> {
        // As for make, the variable may hold flags too.
        let setting = env::var(self.variable).unwrap_or_default();
        let words: Vec<_> = setting.split_whitespace().collect();
        let first_flag = words.iter().position(|word| word.starts_with('-'));
        let (call, own_flags) = words.split_at(first_flag.unwrap_or(words.len()));
        let (compiler, wrapped) = call.split_first().unwrap_or((&self.usual_compiler, &[]));
        let (flags, files) = ([self.flags, more_flags].concat(), with_headers(source)?);
        cache.program(name, digest((&setting, &flags, &files)), |folder| {
            if files.files().any(|file| file.ends_with("testlib.h")) {
                note(format!("compiling {}, once; with testlib this takes several seconds", shown(source)));
            }
            let (mut command, program) = (Command::new(compiler), folder.join("program"));
            // The user's own flags come after ours, and so overrule them.
            command.args(wrapped).args(&flags).args(own_flags);
            // With `-I`, a program named `random` beside the source would hide `<random>`.
            command.arg("-idirafter").arg(folder_of(source));
            command.arg("-o").arg(&program).arg(source).arg("-lm");
            let output = match tool::output(&mut command) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Err(self.missing(compiler, source)),
                output => output.cannot("run", compiler)?,
            };
            if output.status.success() {
                return Ok(Ok(program));
            }
            let said = output.stderr;
            if said.contains("testlib.h: No such file") || said.contains("'testlib.h' file not found") {
                return Err(Error::setup(format!(
                    "{} needs testlib.h: put it in the same folder; it is in the GitHub repository MikeMirzayanov/testlib",
                    shown(source)
                )));
            }
            Ok(Err(vec![Vec::from_iter(said.lines().take(MAX_ERROR_LINES)).join("\n")]))
        })
    }

    fn missing(&self, compiler: &str, source: &Path) -> Error {
        let (language, variable, source) = (self.name, self.variable, shown(source));
        Error::setup(format!(
            "{source} needs a {language} compiler, and there is no `{compiler}`: install GCC or Clang, or name one in {variable}"
        ))
    }
}

/// Gives a file, and each header that it includes from beside it, directly or not.
pub fn with_headers(source: &Path) -> Result<Stamps> {
    let mut stamps = Stamps::default();
    let mut pending = vec![source.to_owned()];
    while let Some(file) = pending.pop() {
        if stamps.files().any(|known| *known == file) {
            continue;
        }
        let content = read(&file)?;
        let text = String::from_utf8_lossy(&content);
        for line in text.lines().filter(|line| line.contains("include")) {
            let header = line.split(['"', '<', '>']).nth(1).unwrap_or_default();
            let places =
                [&file, source].map(|includer| folder_of(includer).join(header).canonicalize());
            pending.extend(places.into_iter().flatten().filter(|place| place.is_file()));
        }
        stamps.add_as_read(&file, &content);
    }
    Ok(stamps)
}
