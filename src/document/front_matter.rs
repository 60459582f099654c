//! The TOML, YAML or JSON at the top of a page.

use std::ops::Range;
use std::sync::Arc;

use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use super::date::Date;
use super::{Dialect, directive};
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::Locale;
use crate::figure::text::{is_invisible, run};
use crate::source::Source;
use crate::suggest::closest;

#[derive(Debug, Default, Clone)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub description: Option<String>,
    pub weight: Option<i64>,
    pub date: Option<Date>,
    pub draft: bool,
    pub language: Option<String>,
    pub template: Option<(String, Range<usize>)>,
    pub extra: Map<String, Value>,
    pub(super) example: Vec<(String, Range<usize>)>,
    /// The title and the description, each with the bytes that hold it.
    pub(super) prose: Vec<(String, Range<usize>)>,
}

#[derive(Clone)]
struct Field {
    key: String,
    value: Value,
    /// From the key to the end of the value.
    range: Range<usize>,
    value_range: Range<usize>,
}

/// How much of a line a field of JSON is taken to cover.
const LONGEST_JSON_FIELD: usize = 2_000;

type Fault = (Range<usize>, String);

/// Reads text that starts at an offset of the page.
type Reader = fn(&str, usize) -> Result<Vec<Field>, Fault>;

/// The front matter, where the body starts, and what could not be read.
pub(super) fn split(
    source: &Arc<Source>,
    dialect: Dialect,
) -> (FrontMatter, usize, Vec<Diagnostic>) {
    let mut front = FrontMatter::default();
    let mut faults = Vec::new();
    let bad_file =
        |(range, message): Fault| Diagnostic::error(Code::BadFile, source.span(range), message);
    let (fields, body) = read_fields(&source.text);
    let is_unread = fields.is_err();
    for field in fields.unwrap_or_else(|fault| {
        faults.push(bad_file(fault).name_odd_space());
        Vec::new()
    }) {
        let span = source.span(field.range.clone());
        if field.key != "example" && resembles_example(&field) {
            let message = format!("`{}` looks like `example`, but sets no scope", field.key);
            faults.push(
                Diagnostic::error(Code::BadDirective, span, message)
                    .help("did you mean `example`?"),
            );
        } else if dialect == Dialect::Page
            && front.example.is_empty()
            && field.value.get("example").and_then(example_names).is_some()
        {
            let message = format!(
                "`example` stands under `{}`, and so sets no scope",
                field.key
            );
            let fault = Diagnostic::error(Code::BadDirective, span, message);
            faults.push(fault.help("move it to the top of the front matter"));
        } else if let Err(wanted) = front.set(&field, &source.text, dialect) {
            let code = if field.key == "example" {
                Code::BadDirective
            } else {
                Code::BadFile
            };
            faults.push(Diagnostic::error(
                code,
                span,
                format!("`{}` must be {wanted}", field.key),
            ));
        }
    }
    if let Dialect::Foreign { has_examples } = dialect {
        // Front matter that cannot be read is another generator's business, unless it hides a scope.
        let hides_scope = front.example.is_empty() && source.text[..body].contains("example");
        faults.retain(|fault| has_examples && (fault.code == Code::BadDirective || hides_scope));
        front.example.retain(|_| has_examples);
    }
    let is_unclosed = body == source.text.len() && is_unread && dialect != Dialect::Page;
    (front, if is_unclosed { 0 } else { body }, faults)
}

fn resembles_example(field: &Field) -> bool {
    ![
        "title",
        "description",
        "weight",
        "date",
        "draft",
        "sample",
        "samples",
    ]
    .contains(&field.key.as_str())
        && closest(&field.key, ["example"]).is_some()
        && example_names(&field.value).is_some()
}

fn example_names(value: &Value) -> Option<Vec<String>> {
    let joined = match value {
        Value::Array(names) => names
            .iter()
            .map(Value::as_str)
            .collect::<Option<Vec<_>>>()?
            .join(","),
        other => other.as_str()?.into(),
    };
    Some(
        directive::names(&joined, 0)?
            .into_iter()
            .map(|(name, _)| name)
            .collect(),
    )
}

impl FrontMatter {
    /// On failure, says what the value should have been.
    fn set(&mut self, field: &Field, source: &str, dialect: Dialect) -> Result<(), &'static str> {
        let (value, within) = (&field.value, field.value_range.clone());
        let text = || match value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(_) | Value::Bool(_) => {
                // As it was typed, since `1.10` is not `1.1`; but without a comment after it.
                let mut lines = source[within.clone()].lines().map(str::trim);
                let line = lines.find(|it| !it.is_empty() && !it.starts_with('#'));
                Ok(line
                    .and_then(|it| it.split([' ', '\t', ',']).next())
                    .unwrap_or_default()
                    .into())
            }
            _ => Err("text"),
        };
        match field.key.as_str() {
            key if value.is_null() && (key != "example" || dialect != Dialect::Page) => {}
            "title" | "description" => {
                self.prose.push((text()?, within.clone()));
                let slot = if field.key == "title" {
                    &mut self.title
                } else {
                    &mut self.description
                };
                *slot = Some(text()?);
            }
            "weight" => self.weight = Some(value.as_i64().ok_or("a whole number")?),
            "draft" => self.draft |= value.as_bool().ok_or("`true` or `false`")?,
            "template" => self.template = Some((text()?, within.clone())),
            "date" => {
                let date = Date::read(&text()?);
                self.date = Some(date.ok_or("a real day, written as 2031-03-01")?);
            }
            key if key == "language" || (key == "lang" && dialect != Dialect::Page) => {
                let tag = text().ok().filter(|tag| Locale::is_tag(tag));
                self.language = Some(tag.ok_or("a language tag, such as `de` or `en-IN`")?);
            }
            "example" => {
                let place = |name: String| {
                    let start = within.start + source[within.clone()].find(&name).unwrap_or(0);
                    let end = source.floor_char_boundary(start + name.len());
                    (name, start..end)
                };
                let names =
                    example_names(value).ok_or("the name of an example, or a list of names")?;
                self.example = names.into_iter().map(place).collect();
            }
            "extra" if value.is_object() => self
                .extra
                .extend(value.as_object().cloned().unwrap_or_default()),
            key => {
                self.extra.insert(key.into(), value.clone());
                return self.set_as_others_do(field, source, dialect);
            }
        }
        Ok(())
    }

    /// Jekyll's `published`, and the keys that Hugo reads in any case. A value that does not suit
    /// one is the author's own, unless it may mark a draft.
    fn set_as_others_do(
        &mut self,
        field: &Field,
        source: &str,
        dialect: Dialect,
    ) -> Result<(), &'static str> {
        let key = field.key.to_ascii_lowercase();
        let is_unset = match key.as_str() {
            "published" => {
                let is_no = |text: &str| text.eq_ignore_ascii_case("false");
                self.draft |= field.value == false || field.value.as_str().is_some_and(is_no);
                false
            }
            "draft" => true,
            "title" => self.title.is_none(),
            "description" => self.description.is_none(),
            "weight" => self.weight.is_none(),
            "date" => self.date.is_none(),
            _ => false,
        };
        if !is_unset {
            return Ok(());
        }
        let known = Field {
            key,
            ..field.clone()
        };
        (self.set(&known, source, dialect)).or_else(|why| {
            if known.key == "draft" {
                Err(why)
            } else {
                Ok(())
            }
        })
    }
}

/// The fields, and where the body starts.
fn read_fields(text: &str) -> (Result<Vec<Field>, Fault>, usize) {
    // Tools that join files leave a second byte-order mark.
    let top = run(text, is_invisible);
    let open = text.len() - text[top..].trim_start_matches(['\n', ' ', '\t']).len();
    let first_line = text[open..]
        .split_inclusive('\n')
        .next()
        .unwrap_or_default();
    let fence = first_line.trim_end();
    let start = open + first_line.len();
    let is_indented = open > top && !text[..open].ends_with('\n');
    if let Some(json) = (!is_indented).then(|| json_fields(text, open)).flatten() {
        return json;
    }
    let (fence, read): (_, Reader) = match fence {
        _ if is_indented => return (Ok(Vec::new()), top),
        "+++" => ("+++", toml_fields),
        "---toml" => ("---", toml_fields),
        "---yaml" | "---json" => ("---", yaml_fields),
        "---" if starts_as_yaml(&text[start..]) => ("---", yaml_fields),
        _ => return (Ok(Vec::new()), top),
    };
    let mut end = start;
    for line in text[start..].split_inclusive('\n') {
        if line.trim_end() == fence || (fence == "---" && line.trim_end() == "...") {
            return (read(&text[start..end], start), end + line.len());
        }
        end += line.len();
    }
    (
        Err((
            open..open + 3,
            format!("this front matter has no closing `{fence}`"),
        )),
        text.len(),
    )
}

/// A page may also open with a rule.
fn starts_as_yaml(text: &str) -> bool {
    let mut lines = text
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let is_key = |key: &str| {
        let words = key.split_whitespace().count();
        words <= 2 && !key.contains(['[', '*', '<', '`']) && (words == 1 || !key.contains('.'))
    };
    // Whatever its first key, it must not hide that the page is a draft.
    let marks_draft = |line: &str| {
        let key = line.split_once(':').unwrap_or_default().0;
        ["draft", "Draft", "published"].contains(&key.trim_matches([' ', '"', '\'']))
    };
    let opens = lines.next().is_some_and(|line| match line.split_once(':') {
        Some((key, value)) => is_key(key) && !value.starts_with("//"),
        None if line == "{" => true,
        None => line == "---" && (!text.trim_start().starts_with('#') || text.starts_with('#')),
    });
    opens
        || text
            .lines()
            .take_while(|line| line.trim_end() != "---")
            .any(marks_draft)
}

/// Hugo's third kind: an object with no fence, which opens at `start`. With it, where the body starts.
fn json_fields(text: &str, start: usize) -> Option<(Result<Vec<Field>, Fault>, usize)> {
    let json = &text[start..];
    let (line, _) = json.split_once('\n').unwrap_or((json, ""));
    json.strip_prefix('{')?.trim_start().strip_prefix('"')?;
    let mut objects = serde_json::Deserializer::from_str(json).into_iter::<Map<String, Value>>();
    let object = match objects.next()? {
        Ok(object) => object,
        Err(_) if line.trim() != "{" => return None,
        Err(error) => {
            let above = json
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            let at = start + above.map(str::len).sum::<usize>();
            let reason = error.to_string();
            let reason = reason.split(" at line ").next().unwrap_or_default();
            let message = format!("the front matter is not valid JSON: {reason}");
            return Some((Err((at..at, message)), text.len()));
        }
    };
    let (json, after) = json.split_at(objects.byte_offset());
    let end = start + json.len();
    // Each key is taken to stand where it is first seen.
    let mut places = rustc_hash::FxHashMap::default();
    for (at, _) in json.match_indices("\":") {
        let open = json[..at].rfind('"').unwrap_or(0);
        places
            .entry(&json[open + 1..at.max(open + 1)])
            .or_insert(open);
    }
    let field = |(key, value): (String, Value)| {
        let at = places.get(key.as_str()).copied();
        let rest = &json[at.unwrap_or(0)..];
        let line = &rest[..rest.floor_char_boundary(LONGEST_JSON_FIELD)];
        let line = at.and(line.lines().next()).unwrap_or(line);
        let from = start + at.unwrap_or(0);
        let colon = at.and(line.find(':')).map_or(0, |it| it + 1);
        Field {
            key,
            value,
            range: from..from + line.len(),
            value_range: from + colon..from + line.trim_end_matches('}').len().max(colon),
        }
    };
    let is_alone = after
        .lines()
        .next()
        .is_none_or(|rest| rest.trim().is_empty());
    is_alone.then(|| (Ok(object.into_iter().map(field).collect()), end))
}

fn toml_fields(text: &str, offset: usize) -> Result<Vec<Field>, Fault> {
    let moved = |range: Range<usize>| range.start + offset..range.end + offset;
    let table = DeTable::parse(text).map_err(|error| {
        (
            moved(error.span().unwrap_or(0..0)),
            format!("the front matter is not valid TOML: {}", error.message()),
        )
    })?;
    let fields = table.get_ref().iter().map(|(key, value)| Field {
        key: key.get_ref().to_string(),
        value: to_json(value.get_ref()),
        range: moved(key.span().start..value.span().end.max(key.span().end)),
        value_range: moved(value.span()),
    });
    Ok(fields.collect())
}

/// A TOML value as a template gets it.
fn to_json(value: &DeValue) -> Value {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(whole) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).map_or(Value::Null, Value::from)
        }
        DeValue::Float(digits) => digits
            .as_str()
            .parse::<f64>()
            .map_or(Value::Null, Value::from),
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Datetime(moment) => moment.to_string().into(),
        DeValue::Array(items) => items.iter().map(|item| to_json(item.get_ref())).collect(),
        DeValue::Table(table) => table
            .iter()
            .map(|(key, item)| (key.get_ref().to_string(), to_json(item.get_ref())))
            .collect(),
    }
}

fn yaml_fields(text: &str, offset: usize) -> Result<Vec<Field>, Fault> {
    let lines: Vec<(usize, &str)> = (text.split_inclusive('\n'))
        .scan(offset, |at, line| {
            Some((std::mem::replace(at, *at + line.len()), line))
        })
        .collect();
    if lines
        .iter()
        .all(|(_, line)| line.trim().is_empty() || line.starts_with('#'))
    {
        return Ok(Vec::new());
    }
    let map: Map<String, Value> = serde_saphyr::from_str(text).map_err(|error| {
        let line = error
            .location()
            .map_or(0, |place| place.line() as usize)
            .clamp(1, lines.len());
        let (start, line) = lines[line - 1];
        let reason = error.without_snippet().to_string();
        let reason = reason.split(" at line ").next().unwrap_or_default();
        // The parser's advice is for programmers.
        let reason = reason.split(", set ").next().unwrap_or_default();
        (
            start..start + line.trim_end().len(),
            format!("the front matter is not valid YAML: {reason}"),
        )
    })?;
    // Each top-level key starts a line, and its value runs up to the next.
    let mut places = rustc_hash::FxHashMap::default();
    let mut end = offset + text.trim_end().len();
    for (start, line) in lines
        .iter()
        .rev()
        .filter(|(_, line)| !line.starts_with([' ', '\t', '-', '\n']))
    {
        if let Some((key, _)) = line.split_once(':') {
            places.insert(
                key.trim().trim_matches(['"', '\'']),
                (*start..end, start + key.len() + 1..end),
            );
        }
        end = start.saturating_sub(1);
    }
    let field = |(key, value): (String, Value)| {
        let whole = offset..offset + text.len();
        let (range, value_range) = places
            .get(key.as_str())
            .cloned()
            .unwrap_or((whole.clone(), whole));
        Field {
            key,
            value,
            range,
            value_range,
        }
    };
    Ok(map.into_iter().map(field).collect())
}
