// What a person would call a control, and what else identifies it.

const STATE_WORDS =
  /(^|[-_])(active|selected|current|checked|clicked|open|opened|closed|expanded|collapsed|focus|focused|hover|highlight|highlighted|disabled|first|last|odd|even|show|shown|visible|hidden|error|valid|invalid|dirty|pristine|touched|untouched|on|off|is|has|state)($|[-_])/;
const ICON_WORDS = /^(fa[bslr]?|bi|mdi|ui|glyphicon|icons?|ico|btn|button|svg|img|solid|regular)$/;
const NAMING_ATTRIBUTES = [
  "name",
  "id",
  "data-testid",
  "data-test",
  "data-cy",
  "placeholder",
  "title",
];

const tidy = (text) => (text ?? "").replace(/[\s\u200b]+/g, " ").trim();

/** Cut between words, so that a secret is never left half there, where masking would miss it. */
function brief(text, most = 200) {
  text = tidy(text);
  return text.length <= most ? text : text.slice(0, text.lastIndexOf(" ", most) + 1) + "…";
}

/** Class names that someone wrote, and that do not come and go with the control's state. */
function lastingClasses(element) {
  const names = element.getAttribute("class")?.split(/\s+/) ?? [];
  return names.filter(
    (name) => /^[a-z]+([-_]+[a-z]+|[A-Z][a-z]{2,})*$/.test(name) && !STATE_WORDS.test(name),
  );
}

function stepTo(element) {
  const [name] = lastingClasses(element);
  return name ? `${element.localName}.${name}` : element.localName;
}

/** The last few steps of its path, as a CSS selector. */
function kinOf(node) {
  const { element } = node;
  let path = node.type === "output" ? stepTo(element) : element.localName;
  if (element.type === "checkbox" || element.type === "radio") path += `[type=${element.type}]`;
  for (let up = node.parent, depth = 0; up?.parent && depth < 4; up = up.parent, depth++) {
    path = `${stepTo(up.element)} > ${path}`;
  }
  return path;
}

/** Without the options or text of any field inside it. */
function textOf(element) {
  const node = nodes.get(element);
  return node?.text?.trim()
    ? node.text
    : element.querySelector("select, textarea")
      ? ""
      : element.textContent;
}

function declaredName(element) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const sources = ids.map((id) => element.getRootNode().getElementById?.(id)).filter(Boolean);
  // A list that names itself among its labels would be renamed by each choice.
  const labels = sources.filter((each) => each !== element || element.role !== "combobox");
  return tidy(labels.map(textOf).join(" ")) || tidy(element.getAttribute("aria-label"));
}

const fieldLabels = new Map(); // `element.labels` searches the whole page each time.

function labelsOf(element) {
  const scope = element.getRootNode();
  if (element.id && !fieldLabels.has(scope)) {
    fieldLabels.set(
      scope,
      Map.groupBy(scope.querySelectorAll("label[for]"), (l) => l.htmlFor),
    );
  }
  const around = element.closest("label");
  const named = (element.id && fieldLabels.get(scope).get(element.id)) || [];
  return around && !named.includes(around) && around.control === element ? [around] : named;
}

/** The short text just before or after it, if no other control lies between. */
function textBeside(node, side) {
  for (let depth = 0; node.parent && depth < 3; node = node.parent, depth++) {
    let passed = 0;
    for (let next = node.element[side]; next && passed++ < 6; next = next[side]) {
      const other = nodes.get(next);
      if (other?.controls?.some((each) => each.type !== "output" && !each.isIcon)) return "";
      const text = tidy(next.nodeType === Node.TEXT_NODE ? next.data : other?.text);
      const isProse = text.length > 50 || /\s.*[.!]$/.test(text);
      if (text) return isProse || /^h[1-6]$/.test(next.localName) ? "" : text;
      if (next.localName === "br" && side === "nextSibling") return "";
    }
  }
  return "";
}

/** An icon without a name is known by its class: `fa fa-trash` is "trash". */
function iconName(element) {
  for (const each of [element, ...element.querySelectorAll("*")].slice(0, 6)) {
    const stated =
      each.getAttribute("alt") ?? each.getAttribute("aria-label") ?? each.getAttribute("title");
    if (tidy(stated)) return stated;
    if (each.localName === "title") return each.textContent;
  }
  for (const each of [...element.querySelectorAll("i, span, svg, img"), element].slice(0, 6)) {
    for (const name of lastingClasses(each)) {
      const words = name.split(/[-_]+/).filter((word) => !ICON_WORDS.test(word));
      if (words.length) return words.join(" ");
    }
  }
  return "";
}

/** A text is named by its caption, as in "Total: 12", and never by what it says. */
function captionOf(node) {
  const column = node.element.closest("[role=gridcell], [role=cell]")?.ariaColIndex;
  const grid = column && node.element.closest("[role=grid], [role=treegrid], [role=table]");
  const header = grid && grid.querySelector(`[role=columnheader][aria-colindex="${+column}"]`);
  if (header) return ["column", header.textContent];
  let whole = node;
  while (whole.parent?.controls.length === 1 && !whole.element.matches("td, dd"))
    whole = whole.parent;
  const { element, parent } = whole;
  const before = element.previousElementSibling;
  if (element.matches("td, th")) {
    const isPair = before && parent.children.length === 2;
    return headerOf(element)
      ? ["column", headerOf(element)]
      : ["before", isPair ? textOf(before) : ""];
  }
  if (before?.matches("dt") && element.matches("dd")) return ["before", textOf(before)];
  const text = textBeside(whole, "previousSibling");
  return ["before", text.endsWith(":") ? text : ""];
}

function headerOf(cell) {
  const table = cell.closest("table");
  const first = table?.tHead?.firstElementChild ?? table?.querySelector("tr");
  const isHeader =
    first && first !== cell.parentElement && (table.tHead || !first.querySelector("td"));
  return isHeader ? tidy(first.cells?.[cell.cellIndex]?.textContent) : "";
}

/** The names that it could go by, the best first, each with where it is from. */
function* names(node) {
  const { element, type } = node;
  yield ["label", declaredName(element)];
  if (type === "action") {
    yield [
      "text",
      element.localName === "input" ? element.value || element.alt || element.type : node.text,
    ];
    yield ["icon", iconName(element)];
    return;
  }
  yield ["label", labelsOf(element).map(textOf).join(" ")];
  if (type === "output") return yield captionOf(node);
  yield ["placeholder", element.getAttribute("placeholder")];
  yield ["title", element.getAttribute("title")];
  if (type === "boolean") {
    yield ["text", node.text];
    yield ["after", textBeside(node, "nextSibling")];
  }
  yield ["before", textBeside(node, "previousSibling")];
}

function naming(node) {
  for (const [source, text] of names(node)) if (tidy(text)) return [source, brief(text)];
  return ["", ""];
}

const nameOf = (node) => naming(node)[1];

function traitsOf(node) {
  const { element } = node;
  const traits = {};
  const add = (name, value) => value && (traits[name] = brief(value));
  for (const name of NAMING_ATTRIBUTES) add(name, element.getAttribute(name));
  if (node.type === "boolean" || element.localName === "button")
    add("value", element.getAttribute("value"));
  // A query may hold a token.
  add("link", element.getAttribute("href")?.replace(/\?.*|#.*=.*|^javascript:.*/s, ""));
  if (element.localName === "img")
    add("picture", element.getAttribute("src")?.match(/([^/?]{1,80})(\?|$)/)?.[1]);
  add("class", lastingClasses(element)[0]);
  add("role", element.getAttribute("role"));
  if (element.rel === "next") add("rel", "next");
  if (isField(node)) {
    add("autocomplete", element.getAttribute("autocomplete")?.match(/cc-number/)?.[0]);
    add("group", element.closest("fieldset")?.querySelector("legend")?.textContent);
    if (element.localName === "input" && node.type === "text")
      add("type", element.getAttribute("type"));
  }
  return traits;
}

const optionText = (option) => tidy(option.label);

function valueOf({ element, type, line, text, isUnseen }) {
  if (isUnseen) return "";
  switch (type) {
    case "secret":
      return null;
    case "output":
      return tidy(line);
    case "action":
      return element.localName === "a" ? tidy(text) || null : null;
    case "boolean":
      return element.localName === "input" ? element.checked : element.ariaChecked === "true";
    case "choice":
      return element.selectedIndex < 0 ? null : optionText(element.options[element.selectedIndex]);
    case "choices":
      return [...element.selectedOptions].map(optionText);
    case "number":
      return isSlider(element) ? Number(element.ariaValueNow) || 0 : element.valueAsNumber;
    case "file":
      return null;
    case "date":
      return element.value || null;
  }
  return element.matches("input, textarea") ? element.value : editorText(element);
}
