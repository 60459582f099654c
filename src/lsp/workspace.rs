//! The open files and the projects that they lie in, kept in step with the editor and the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use gen_lsp_types::{
    self as lsp, DidChangeTextDocumentParams, LanguageKind, PublishDiagnosticsParams,
    TextDocumentItem, Uri,
};

use super::buffer::{Buffer, range_in};
use super::view::View;
use super::{Event, diagnostics, log};
use crate::project::{Analysis, Live, Options, Watch, find_marked_root, loose};
use crate::source::{Files, Source, Span};

pub struct Workspace {
    events: Sender<Event>,
    buffers: BTreeMap<Uri, Buffer>,
    /// By canonical root.
    projects: BTreeMap<PathBuf, Project>,
    /// What a file outside any project is checked with.
    no_project: Analysis,
    /// The files that were opened, edited or closed since the last refresh.
    touched: BTreeSet<Uri>,
    published: BTreeMap<Uri, Vec<lsp::Diagnostic>>,
}

pub struct Project {
    pub live: Live,
    /// The root as the editor names it, perhaps through a symlink.
    folder: PathBuf,
    watch: Option<Watch>,
    /// The editor's own name for each open file.
    open: BTreeMap<String, Uri>,
    changed: BTreeSet<String>,
    is_published: bool,
}

impl Workspace {
    pub fn new(events: Sender<Event>) -> Self {
        Self {
            events,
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
            let (events, own_root) = (self.events.clone(), root.clone());
            let report = move |batch| _ = events.send(Event::Disk(own_root.clone(), batch));
            let project = Project {
                watch: Watch::start(&root, false, report).map_err(unwatched).ok(),
                live: Live::new(files, &Options::default()),
                folder,
                open: BTreeMap::new(),
                changed: BTreeSet::new(),
                is_published: false,
            };
            self.projects.insert(root.clone(), project);
        }
        Some((root, inside))
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        self.close(&item.uri);
        let is_markdown = item.language_id == LanguageKind::Markdown
            || loose::is_markdown(Path::new(item.uri.path()));
        let buffer = Buffer::new(&item.text, item.version, is_markdown);
        self.buffers.insert(item.uri, buffer);
        self.place_buffers();
    }

    /// Finds a project for each file that has none. Saving an examples.toml may have made one.
    pub fn place_buffers(&mut self) {
        let loose = self.buffers.iter().filter(|(_, it)| it.project.is_none());
        let files = loose.filter(|(uri, _)| uri.scheme() == "file");
        for uri in files.map(|(uri, _)| uri.clone()).collect::<Vec<_>>() {
            self.place(uri);
        }
    }

    fn place(&mut self, uri: Uri) -> Option<()> {
        let path = uri.to_file_path().ok()?;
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

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let uri = params.text_document.text_document_identifier.uri;
        if let Some(buffer) = self.buffers.get_mut(&uri) {
            buffer.version = params.text_document.version;
            for change in params.content_changes {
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
        if let Some(project) = self.projects.get_mut(root)
            && let Some(watch) = &mut project.watch
        {
            let changed = watch.sift(batch).map_err(unwatched);
            project.changed.extend(changed.unwrap_or_default());
        }
    }

    /// Checks what has changed, and gives the diagnostics that the editor must be told of.
    pub fn refresh(&mut self) -> Vec<PublishDiagnosticsParams> {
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
        let uris: BTreeSet<&Uri> = (old.keys().chain(self.published.keys()))
            .filter(|uri| old.get(uri) != self.published.get(uri))
            .chain(&touched)
            .collect();
        let params = |uri: &Uri| PublishDiagnosticsParams {
            uri: uri.clone(),
            version: self.buffers.get(uri).map(|buffer| buffer.version),
            diagnostics: self.published.get(uri).cloned().unwrap_or_default(),
        };
        uris.into_iter().map(params).collect()
    }

    /// Those of every file that has any.
    fn diagnostics(&self) -> BTreeMap<Uri, Vec<lsp::Diagnostic>> {
        let mut all = BTreeMap::new();
        for project in self.projects.values() {
            let faults = &project.live.report.diagnostics;
            for faults in faults.chunk_by(|a, b| a.span.source.path == b.span.source.path) {
                let locate = |span: &Span| self.locate(project, span);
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

    pub fn locate(&self, project: &Project, span: &Span) -> Option<lsp::Location> {
        let open = project.open.get(&span.source.path);
        Some(match open.and_then(|uri| self.buffers.get_key_value(uri)) {
            Some((uri, buffer)) => lsp::Location::new(uri.clone(), buffer.range(&span.range)),
            None => lsp::Location::new(
                Uri::from_file_path(project.folder.join(&span.source.path)).ok()?,
                range_in(&span.source, &span.range),
            ),
        })
    }

    pub fn view(&self, uri: &Uri) -> Option<View<'_>> {
        let (uri, buffer) = self.buffers.get_key_value(uri)?;
        let project = buffer.project.as_ref().and_then(|it| self.projects.get(it));
        Some(View {
            workspace: self,
            analysis: project.map_or(&self.no_project, |it| &it.live.analysis),
            project,
            uri,
            buffer,
        })
    }
}

impl Project {
    /// Whether its report may differ from the one last published.
    fn update(&mut self) -> bool {
        let changed: Vec<String> = take(&mut self.changed).into_iter().collect();
        if !changed.is_empty() {
            self.live.update(&changed);
        } else if self.is_published {
            return false;
        }
        if let Some(watch) = &mut self.watch {
            self.live.follow_data(watch).unwrap_or_else(unwatched);
        }
        self.is_published = true;
        true
    }
}

fn unwatched(error: std::io::Error) {
    _ = log(&format!("changes on disk may go unseen: {error}"));
}
