fn main() -> std::process::ExitCode {
    judge::internal::main()
}
