//! `addsup serve`: watches the project, and reports each change in the terminal and the browser.

use std::io;
use std::path::Path;
use std::sync::mpsc;
use std::time::Instant;

use super::arguments::Serve;
use super::{Common, Outcome, STACK_BYTES, print};
use crate::project::{Live, Options, Watch};
use crate::report::counted;
use crate::serve::{self, Server};

pub(super) fn run(arguments: &Serve, common: &Common) -> Outcome {
    let files = common.project_files()?;
    let root = files.root().unwrap_or(Path::new(".")).to_path_buf();
    let listener = serve::listen(arguments.port)?;
    let (sender, batches) = mpsc::channel();
    let report = move |batch| _ = sender.send(batch);
    let mut watch = Watch::start(&root, arguments.poll, report).map_err(cannot_watch)?;
    let options = Options {
        drafts: arguments.drafts,
        base_url: arguments.base_url.clone(),
        site_only: true,
    };
    let mut live = Live::new(files, &options);
    if live.analysis.listed.is_everything {
        return Err("another tool publishes these pages, so preview them with that".into());
    }
    live.follow_data(&mut watch).map_err(cannot_watch)?;
    let passes = common.conclude(&live.report, &root, "")?;
    let server = Server::start(listener, &live, passes, STACK_BYTES)?;
    let mut announced = String::new();
    loop {
        let url = server.url();
        if url != announced {
            print(|out| writeln!(out, "Serving at {url} (Ctrl+C stops)"))?;
            announced = url;
        }
        let mut batch: Vec<String> = batches.recv()?;
        batch.extend(batches.try_iter().flatten());
        let start = Instant::now();
        let changed = watch.sift(&batch).map_err(cannot_watch)?;
        let what = match &changed[..] {
            [] => continue,
            [only] => only.clone(),
            many => counted(many.len(), "file"),
        };
        live.update(&changed);
        live.follow_data(&mut watch).map_err(cannot_watch)?;
        server.show(&live, common.passes(&live.report));
        let remark = format!(" ({what}, {} ms)", start.elapsed().as_millis());
        common.conclude(&live.report, &root, &remark)?;
    }
}

fn cannot_watch(error: io::Error) -> String {
    format!("cannot watch the project for changes: {error}; try `addsup serve --poll`")
}
