/** Finds each browser API that the source uses, with TypeScript's checker and MDN's data. */

import { createRequire } from "node:module";
import { relative, resolve } from "node:path";
import * as ts from "typescript/ast";
import { API } from "typescript/sync";

const compatibility = createRequire(import.meta.url)("@mdn/browser-compat-data");
const ROOT = resolve(import.meta.dirname, "..");

/** Where TypeScript and MDN name the owner of a member differently. */
const OWNERS = {
  ParentNode: "Element",
  ChildNode: "Element",
  HTMLOrSVGElement: "HTMLElement",
  DocumentOrShadowRoot: "Document",
  Body: "Response",
  ReadonlyArray: "Array",
  ReadonlyMap: "Map",
  ReadonlySet: "Set",
  IteratorObject: "Iterator",
};
/** Features that are asked for by a string. */
const NAMED = {
  Ed25519: "api.SubtleCrypto.verify.ed25519",
  X25519: "api.SubtleCrypto.deriveBits.x25519",
};

/** Each use as {feature, place, isOptional}. `a?.b` makes the use of `a` optional. */
export function usedFeatures() {
  const api = new API({ cwd: ROOT });
  try {
    const snapshot = api.createSnapshot({ openProjects: [resolve(ROOT, "tsconfig.json")] });
    const [{ program, checker }] = snapshot.getProjects();
    return program
      .getSourceFileNames()
      .filter((name) => name.startsWith(resolve(ROOT, "src")) && /\.tsx?$/.test(name))
      .flatMap((name) => usesIn(program.getSourceFile(name), checker));
  } finally {
    api.close();
  }
}

/** The uses of features that one of these browsers lacks, as sentences. */
export function missingIn(browsers, uses) {
  return uses.flatMap(({ feature, place }) =>
    Object.entries(browsers).flatMap(([browser, oldest]) => {
      const [support] = [dataFor(feature).__compat.support[browser]].flat();
      const since = Number.parseFloat(String(support?.version_added).replace("≤", ""));
      if (since <= oldest && !support.version_removed && !support.flags) return [];
      return `${place}: ${feature} ${since ? `needs ${browser} ${since}` : `is not in ${browser}`}`;
    }),
  );
}

function usesIn(file, checker) {
  const nodes = [];
  const visit = (node) => {
    // A type is gone by the time that the code runs.
    if (ts.isTypeNode(node) || ts.isImportDeclaration(node)) return;
    if (ts.isIdentifier(node) || ts.isStringLiteral(node)) nodes.push(node);
    node.forEachChild(visit);
  };
  visit(file);
  const symbols = checker.getSymbolAtLocation(nodes);
  return nodes.flatMap((node, index) => {
    const feature = candidatesFor(node, symbols[index]).find((name) => dataFor(name)?.__compat);
    const place = relative(ROOT, file.fileName);
    return feature ? { feature, place, isOptional: isOptional(wholeName(node)) } : [];
  });
}

function candidatesFor(node, symbol) {
  if (ts.isStringLiteral(node)) return Object.hasOwn(NAMED, node.text) ? [NAMED[node.text]] : [];
  const [first, ...path] = pathOf(wholeName(node));
  if (first === "browser" && path.length > 0) {
    return [`webextensions.api.${path.join(".").replace("contextMenus", "menus")}`];
  }
  if (!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return [];
  const name = node.text;
  const parent = symbol.getParent()?.name.replace(/Constructor$/, "");
  const owner = OWNERS[parent] ?? parent;
  return [
    // The DOM's static members belong to nameless types.
    `api.${first}.${name}_static`,
    `api.${owner}.${name}`,
    `javascript.builtins.${owner}.${name}`,
    /Array$/.test(owner) ? `javascript.builtins.TypedArray.${name}` : "",
    ...(path.length > 0
      ? []
      : [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`]),
  ];
}

/** For the `c` of `a.b.c`, all of that. */
function wholeName(node) {
  return ts.isPropertyAccessExpression(node.parent) && node.parent.name === node
    ? node.parent
    : node;
}

function pathOf(node) {
  return ts.isPropertyAccessExpression(node)
    ? [...pathOf(node.expression), node.name.text]
    : [node.text];
}

function isOptional(node) {
  if (node.parent.questionDotToken && node.parent.expression === node) return true;
  return ts.isPropertyAccessExpression(node) && isOptional(node.expression);
}

function dataFor(feature) {
  return feature.split(".").reduce((data, key) => data?.[key], compatibility);
}
