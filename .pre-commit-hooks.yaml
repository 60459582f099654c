# An edit to one example can make any page stale, so the hooks for a project take no file names.
- id: addsup
  name: addsup check
  description: Check every number, link and template of an addsup project.
  entry: addsup check
  language: rust
  pass_filenames: false
  always_run: true

- id: addsup-fix
  name: addsup fix
  description: Rewrite the figures that a changed input made stale, then check the project.
  entry: addsup fix
  language: rust
  pass_filenames: false
  always_run: true

- id: addsup-markdown
  name: addsup check (Markdown)
  description: Find wrong arithmetic in any Markdown files.
  entry: addsup check
  language: rust
  files: (?i)\.(md|markdown|mdx|qmd|rmd)$
  require_serial: true
