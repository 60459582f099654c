//! Loading a project, the pipeline over its pages, and writing the site.

mod analysis;
mod attachments;
mod batches;
mod body;
mod budget;
mod emit;
mod idle_settings;
mod inventory;
mod links;
mod listed;
mod live;
pub mod loose;
mod outline;
pub mod output;
mod page;
mod quiz;
mod settings;
mod sitemap;
mod templates;
mod theme;
mod timings;
mod unlisted;
mod variables;
mod walk;
mod watch;
mod words;

use std::path::{Path, PathBuf};

pub use analysis::{Analysis, Options};
pub use body::Body;
pub use listed::Listed;
pub use live::Live;
pub use settings::{BaseUrl, SETTINGS_FILE, Settings};
pub use timings::Timings;
pub use walk::markdown_under;
pub use watch::Watch;

/// The nearest project at or above `start`.
pub fn find_root(start: &Path) -> Option<PathBuf> {
    match start.join("content").is_dir() {
        true => Some(start.into()),
        false => find_marked_root(start),
    }
}

/// The nearest folder at or above `start` that has settings or examples.
pub fn find_marked_root(start: &Path) -> Option<PathBuf> {
    let is_marked = |folder: &&Path| {
        [SETTINGS_FILE, "examples.toml"]
            .iter()
            .any(|name| folder.join(name).symlink_metadata().is_ok())
    };
    start.ancestors().find(is_marked).map(Path::to_path_buf)
}

#[cfg(test)]
mod tests;
