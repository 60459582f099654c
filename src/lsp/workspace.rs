//! The open files and the projects that they lie in, kept in step with the editor and the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::buffer::{Buffer, Buffers};
use super::diagnostics;
use super::project::Project;
use super::protocol::Change;
use super::uri::Uri;
use super::view::View;
use crate::project::{Analysis, Watch, find_marked_root, loose};
use crate::source::{Files, Source, Span};

/// Takes a batch of paths from the watch of the project at a root.
type OnDisk = Arc<dyn Fn(PathBuf, Vec<String>) + Send + Sync>;

pub struct Workspace {
    on_disk: OnDisk,
    buffers: Buffers,
    /// By canonical root.
    projects: BTreeMap<PathBuf, Project>,
    /// What a file outside any project is checked with.
    no_project: Analysis,
    /// The files that were opened, edited or closed since the last refresh.
    touched: BTreeSet<Uri>,
    published: BTreeMap<Uri, Vec<Json>>,
}

impl Workspace {
    pub fn new(on_disk: OnDisk) -> Self {
        Self {
            on_disk,
            buffers: BTreeMap::new(),
            projects: BTreeMap::new(),
            no_project: Analysis::default(),
            touched: BTreeSet::new(),
            published: BTreeMap::new(),
        }
    }

    /// Loads the project that holds `folder`, and gives its root and the way from there.
    pub fn open_folder(&mut self, folder: &Path) -> Option<(PathBuf, PathBuf)> {
        // A bare content/ may be another generator's, whose every shortcode would be an error.
        let split = |folder: &Path| {
            let root = find_marked_root(folder)?;
            Some((folder.strip_prefix(&root).ok()?.to_path_buf(), root))
        };
        let (inside, folder) = split(folder).or_else(|| split(&folder.canonicalize().ok()?))?;
        let files = Files::on_disk(&folder).ok()?;
        let root = files.root()?.to_path_buf();
        if !self.projects.contains_key(&root) {
            let (on_disk, own_root) = (Arc::clone(&self.on_disk), root.clone());
            let watch = Watch::start(&root, false, move |batch| on_disk(own_root.clone(), batch));
            let project = Project::new(files, folder, watch);
            self.projects.insert(root.clone(), project);
        }
        Some((root, inside))
    }

    pub fn open(&mut self, uri: Uri, version: i32, language: &str, text: &str) {
        self.close(&uri);
        let path = uri.file().unwrap_or(uri.name());
        let is_markdown = language == "markdown" || loose::is_markdown(path);
        let mut buffer = Buffer::new(text, version, is_markdown);
        // Outside any project, the ending still says which dialect it is.
        if let Some(name) = path.file_name().filter(|_| is_markdown) {
            buffer.source = Source::new(name.to_string_lossy(), buffer.source.text.as_str());
        }
        self.buffers.insert(uri, buffer);
        self.place_buffers();
    }

    /// Finds a project for each file that has none. Saving an examples.toml may have made one.
    pub fn place_buffers(&mut self) {
        let loose = self.buffers.iter().filter(|(_, it)| it.project.is_none());
        for uri in loose.map(|(uri, _)| uri.clone()).collect::<Vec<_>>() {
            self.place(uri);
        }
    }

    fn place(&mut self, uri: Uri) -> Option<()> {
        let path = uri.file()?;
        let (root, inside) = self.open_folder(path.parent()?)?;
        let name = inside.join(path.file_name()?);
        let name = name.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        let (buffer, project) = (self.buffers.get_mut(&uri)?, self.projects.get_mut(&root)?);
        buffer.source = Source::new(&name, buffer.source.text.as_str());
        buffer.project = Some(root);
        project.open.insert(name, uri.clone());
        self.touched.insert(uri);
        Some(())
    }

    pub fn change(&mut self, uri: Uri, version: i32, changes: Vec<Change>) {
        if let Some(buffer) = self.buffers.get_mut(&uri) {
            buffer.version = version;
            for change in changes {
                buffer.apply(change);
            }
            self.touched.insert(uri);
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        self.touched.insert(uri.clone());
        if let Some(buffer) = self.buffers.remove(uri)
            && let Some(project) = buffer.project.and_then(|it| self.projects.get_mut(&it))
        {
            project.live.files.forget(&buffer.source.path);
            project.open.remove(&buffer.source.path);
            project.changed.insert(buffer.source.path.clone());
        }
    }

    pub fn note_disk(&mut self, root: &Path, batch: &[String]) {
        if let Some(project) = self.projects.get_mut(root) {
            project.note_disk(batch);
        }
    }

    /// Checks what has changed, and gives the diagnostics that the editor must be told of.
    pub fn refresh(&mut self) -> Vec<Json> {
        let touched = take(&mut self.touched);
        for buffer in touched.iter().filter_map(|uri| self.buffers.get(uri)) {
            if let Some(project) =
                (buffer.project.as_ref()).and_then(|it| self.projects.get_mut(it))
            {
                let Source { path, text, .. } = &*buffer.source;
                project.live.files.insert(path, text);
                project.changed.insert(path.clone());
            }
        }
        let updated = self.projects.values_mut().map(Project::update);
        if updated.filter(|is_new| *is_new).count() == 0 && touched.is_empty() {
            return Vec::new();
        }
        let old = take(&mut self.published);
        self.published = self.diagnostics();
        let uris: BTreeSet<&Uri> = (self.published.keys().chain(old.keys()))
            .filter(|uri| old.get(uri) != self.published.get(uri) && !touched.contains(uri))
            .chain(&touched)
            .collect();
        let params = |uri: &Uri| {
            let diagnostics = self.published.get(uri).map_or(&[][..], Vec::as_slice);
            match self.buffers.get_key_value(uri) {
                Some((uri, buffer)) => {
                    json!({"uri": uri, "version": buffer.version, "diagnostics": diagnostics})
                }
                None => json!({"uri": uri, "diagnostics": diagnostics}),
            }
        };
        uris.into_iter().map(params).collect()
    }

    /// Those of every file that has any.
    fn diagnostics(&self) -> BTreeMap<Uri, Vec<Json>> {
        let mut all = BTreeMap::new();
        for project in self.projects.values() {
            let faults = &project.live.report.diagnostics;
            for faults in faults.chunk_by(|a, b| a.span.source.path == b.span.source.path) {
                let locate = |span: &Span| project.locate(&self.buffers, span);
                let uri = locate(&faults[0].span).map(|place| place.uri);
                all.extend(uri.map(|uri| (uri, diagnostics::convert_all(faults, &locate))));
            }
        }
        for view in self.buffers.keys().filter_map(|uri| self.view(uri)) {
            let faults = view.own_faults();
            if !faults.is_empty() {
                let converted = diagnostics::convert_all(&faults, &|span| view.locate(span));
                all.insert(view.uri.clone(), converted);
            }
        }
        all
    }

    pub fn view(&self, uri: &Uri) -> Option<View<'_>> {
        let (uri, buffer) = self.buffers.get_key_value(uri)?;
        let project = buffer.project.as_ref().and_then(|it| self.projects.get(it));
        Some(View {
            buffers: &self.buffers,
            analysis: project.map_or(&self.no_project, |it| &it.live.analysis),
            project,
            uri,
            buffer,
        })
    }
}
