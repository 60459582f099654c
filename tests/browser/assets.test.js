// The scripts and styles that a site gets, held against their sources.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import ts from "typescript";

import { REPOSITORY, open, site } from "./harness.js";

const { url, folder } = await site({ "content/_index.md": "# Home\n" });

/** The text of each file of a kind under a folder. */
function texts(root, ending) {
  const names = fs.readdirSync(root, { recursive: true }).filter((it) => it.endsWith(ending) && !it.endsWith("types.js"));
  return names.sort().map((name) => fs.readFileSync(path.join(root, name), "utf8"));
}
const [sources, served] = [path.join(REPOSITORY, "templates/assets"), path.join(folder, "assets")];

test("each statement of the scripts parses as its source does", () => {
  const shape = (node) => {
    const children = [];
    node.forEachChild((child) => void children.push(shape(child)));
    return `${node.kind}${node.operator ?? ""}(${children.length ? children : (node.text ?? "")})`;
  };
  const statements = (text) => ts.createSourceFile("a.js", text, ts.ScriptTarget.Latest).statements.filter((it) => !ts.isImportDeclaration(it));
  const shapes = (root) => texts(root, ".js").flatMap(statements).map(shape).sort();
  assert.ok(shapes(served).length > 100);
  assert.deepEqual(shapes(served), shapes(sources));
});

test("the styles have the rules of their sources", async () => {
  const { page } = await open(url);
  const rules = (all) =>
    all.map((text) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      // A value with a variable in it is kept as it was typed.
      return [...sheet.cssRules].map((rule) => rule.cssText.replace(/\s+/g, " ").replace(/([,:]) /g, "$1"));
    });
  assert.deepEqual(await page.evaluate(rules, texts(served, ".css")), await page.evaluate(rules, texts(sources, ".css")));
});
