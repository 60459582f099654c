//! The `addsup` command.

/// A build makes millions of small allocations, and the system's allocator spends a fifth of its
/// time on them.
#[cfg(any(all(target_os = "linux", target_env = "gnu"), target_os = "macos"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    addsup::run()
}
