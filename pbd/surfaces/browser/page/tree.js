// What is showing, as a cached tree that mirrors the composed DOM. A mutation spoils only the
// path to it, so keeping up costs far less than reading the page again.

const NEVER_SHOWN = new Set(
  `head script style template noscript datalist iframe frame br wbr hr colgroup defs
  pbd-offer`.split(/\s+/),
);
const PICTURES = new Set(["img", "canvas", "video"]);
const BUTTON_INPUTS = new Set(["button", "submit", "reset", "image"]);
const FIELD_TYPES = {
  checkbox: "boolean",
  radio: "boolean",
  password: "secret",
  date: "date",
  file: "file",
  range: "number",
};
const ACTION_ROLES = new Set(["button", "link", "tab", "menuitem", "option", "combobox"]);
const TOGGLE_ROLES = new Set(["checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio"]);
const SECRET_AUTOFILL = /password|one-time-code|cc-csc/;
const NEIGHBOURHOOD = 40; // Controls around a change, whose names and rows it may affect.

const nodes = new WeakMap();
const secrets = new WeakSet(); // Once a password field, always one: "show password" changes nothing.
const concealed = new Set(); // A style alone can reveal these, with no mutation.
const touched = new Set();
let nodeCount = 0;
let root = null;

const observer = new MutationObserver((records) => records.forEach(noteMutation));
const WATCHED = {
  subtree: true,
  childList: true,
  characterData: true,
  attributes: true,
  attributeOldValue: true,
};

const parentOf = (target) => target.assignedSlot ?? target.parentNode ?? target.host;
const isField = (node) => !!node.type && node.type !== "action" && node.type !== "output";

function nearestNode(target) {
  while (target && !nodes.has(target)) target = parentOf(target);
  return target ? nodes.get(target) : null;
}

function spoil(node, restyled) {
  if (!node) return;
  node.restyled ||= restyled;
  if (touched.size < 5000) touched.add(node);
  else readAgain = true;
  for (let each = node; each; each = each.parent) each.stale = true;
}

function noteMutation(record) {
  const { target, type, attributeName, oldValue } = record;
  if (type === "attributes" && target.getAttribute(attributeName) === oldValue) return;
  if (attributeName === "type" && oldValue === "password") secrets.add(target);
  noteChange(record);
  const added = [...record.addedNodes];
  if (added.some((each) => each.localName === "style")) spoil(root, true);
  for (const each of added) spoil(nodes.get(each), true);
  spoil(nearestNode(target), type === "attributes");
}

function childrenOf(element) {
  if (element.shadowRoot) {
    observer.observe(element.shadowRoot, WATCHED);
    return element.shadowRoot.childNodes;
  }
  if (element.localName === "details" && !element.open) {
    return element.querySelectorAll(":scope > summary");
  }
  const assigned = element.localName === "slot" ? element.assignedNodes() : [];
  return assigned.length ? assigned : element.childNodes;
}

let hoverRules = { sheets: -1, selector: "" };

/** What style sheets show only under the pointer. It counts as showing, wherever the pointer is. */
function hoverSelector() {
  if (hoverRules.sheets === document.styleSheets.length) return hoverRules.selector;
  const found = [];
  const search = (rules) => {
    for (const { selectorText, style, cssRules } of rules) {
      if (!selectorText) search(cssRules ?? []);
      else if (selectorText.includes(":hover") && !/::|:not\(:hover/.test(selectorText)) {
        if (style.visibility === "visible" || (style.display && style.display !== "none")) {
          found.push(...selectorText.split(",").filter((each) => /:hover\S*\s/.test(each)));
        }
      }
    }
  };
  for (const sheet of document.styleSheets) {
    try {
      search(sheet.cssRules);
    } catch {} // Another origin's sheet can't be read.
  }
  const usable = found
    .map((each) => each.replaceAll(":hover", ":not(:root)"))
    .filter((each) => CSS.supports(`selector(${each})`));
  hoverRules = { sheets: document.styleSheets.length, selector: usable.join(",") };
  return hoverRules.selector;
}

function isConcealed(node, style) {
  const { element, parent } = node;
  const invisible = style.visibility !== "visible" && !parent?.underHover;
  node.underHover = parent?.underHover;
  if (style.display === "none" || (invisible && element !== document.body && parent)) {
    node.underHover = !!hoverSelector() && element.matches(hoverSelector());
    return !node.underHover;
  }
  if (element.inert) return true;
  const clips = style.overflowY !== "visible" && !/^(inline|contents)$/.test(style.display);
  const isBox = clips && parent && element !== document.body && !node.underHover;
  return isBox && element.offsetHeight * element.offsetWidth === 0 && !holdsFloater(element);
}

/** A box of no size clips nothing that is positioned outside of it, such as a dialog. */
function holdsFloater(element) {
  return [...element.querySelectorAll(":scope > *")].some(
    (child) => getComputedStyle(child).position === "fixed",
  );
}

function fieldType(element, style) {
  switch (element.localName) {
    case "select":
      return element.multiple ? "choices" : "choice";
    case "textarea":
      return "text";
    case "input":
      if (BUTTON_INPUTS.has(element.type)) return "action";
      if (
        element.type === "password" ||
        SECRET_AUTOFILL.test(element.getAttribute("autocomplete")) ||
        /disc|circle|square/.test(style.webkitTextSecurity)
      ) {
        secrets.add(element);
      }
      return secrets.has(element) ? "secret" : (FIELD_TYPES[element.type] ?? "text");
  }
  if (isSlider(element)) return "number";
  return element.isContentEditable && element.parentElement ? "text" : null;
}

/** A native field that a page hides behind a widget of its own, and that still takes a value. */
function disguisedField(element) {
  const only = element.childElementCount === 1 && element.firstElementChild;
  if (only && element.checkVisibility() && isUnseenField(only)) return only;
  if (element.checkVisibility() && isUnseenField(element)) return element;
  const field = only && only.matches("select, input[type=file]") ? only : element;
  if (field.localName !== "input" && field.localName !== "select") return null;
  if (field.type === "file") return field;
  if (field.localName === "select") {
    return element.nextElementSibling?.matches("div, span, button") ? field : null;
  }
  const ticks = field.type === "checkbox" || field.type === "radio";
  return ticks && [...field.labels].some((label) => label.checkVisibility()) ? field : null;
}

function nodeFor(element, parent) {
  if (!nodes.has(element)) nodes.set(element, { element, key: ++nodeCount });
  const node = nodes.get(element);
  node.restyled ||= node.parent !== parent;
  node.parent = parent;
  return node;
}

function walk(element, parent, deep) {
  const node = nodeFor(element, parent);
  deep ||= node.restyled;
  if (!node.stale && !deep) return node;
  const { type, line } = node;
  node.stale = node.restyled = node.wraps = false;
  node.type = null;
  node.line = node.text = node.shape = "";
  node.controls = [];
  node.children = [];
  const style = getComputedStyle(element);
  node.inline = /^(inline|contents)/.test(style.display);
  if (isConcealed(node, style)) {
    concealed.add(node);
    const field = disguisedField(element);
    if (field) leaf(field === element ? node : nodeFor(field, node), fieldType(field, style));
    if (field) node.controls = [nodes.get(field)];
  } else {
    concealed.delete(node);
    const field = fieldType(element, style);
    if (field) leaf(node, field);
    else branch(node, style, deep);
  }
  if (node.type && (node.type !== type || node.line !== line)) node.described = null;
  return node;
}

function leaf(node, type) {
  node.type = type;
  node.controls = [node];
  node.isUnseen = isUnseenField(node.element);
  if (isSlider(node.element)) sliders.add(node);
}

function branch(node, style, deep) {
  const { element } = node;
  let ownsText = false;
  for (const child of childrenOf(element)) {
    if (child.nodeType === Node.TEXT_NODE) {
      node.line += child.data;
      node.text += child.data;
      ownsText ||= /\S/.test(child.data);
    } else if (child.localName === "br") {
      node.line += " ";
      node.text += " ";
    } else if (child.nodeType === Node.ELEMENT_NODE && !NEVER_SHOWN.has(child.localName)) {
      const inner = walk(child, node, deep);
      node.line += inner.inline ? inner.line : " ";
      node.text += inner.inline ? inner.text : ` ${inner.text} `;
      node.children.push(inner);
      for (const control of inner.controls) node.controls.push(control);
    }
  }
  const role = element.getAttribute("role");
  if (TOGGLE_ROLES.has(role) && !node.controls.some(isField)) leaf(node, "boolean");
  else if (isAction(node, role)) action(node, role);
  else if (ownsText) {
    node.type = "output";
    node.controls.unshift(node);
  } else if (isIcon(node, style)) {
    leaf(node, "action");
    node.isIcon = true;
  }
}

function isAction({ element, controls, text }, role) {
  const tag = element.localName;
  if (tag === "button" || tag === "summary" || tag === "a" || ACTION_ROLES.has(role)) return true;
  const isSmall = text.length < 300 && controls.length < 12 && element !== document.body;
  return isSmall && !!element.onclick && !controls.some(isField);
}

function action(node, role) {
  const isNative = role || node.element.matches("a, button, summary");
  const kept = node.controls.filter((each) => !each.isIcon || !isNative);
  const inner = kept.filter((each) => each.type !== "output");
  if (kept.length === 1 && inner.length === 1) {
    node.wraps = true; // A tab around its link is one control.
    node.controls = kept;
  } else if (node.text.trim() || node.controls.length || hasBox(node.element)) {
    node.type = "action";
    node.isIcon = false;
    node.controls = [node, ...(kept.length - inner.length > 1 ? kept : inner)];
  }
}

function hasBox(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0;
}

function isIcon(node, style) {
  const { element, controls, underHover } = node;
  if (element.localName === "svg") {
    // A drawing's shapes are controls, but a small picture's are not.
    const { width, height } = element.getBoundingClientRect();
    return width <= 64 && height <= 64 && (underHover || width > 0);
  }
  if (controls.length || (element.childElementCount && !PICTURES.has(element.localName))) {
    return false;
  }
  const isBlank = element.matches("td, th, body, html, output, [role=status], [aria-live]");
  return !isBlank && style.pointerEvents !== "none" && (underHover || hasBox(element));
}

let readAgain = true;

/** The controls that are showing, in reading order. Those near a change lose their description. */
function showing() {
  observer.observe(document, WATCHED);
  observer.takeRecords().forEach(noteMutation);
  for (const node of concealed) {
    if (!node.element.isConnected) concealed.delete(node);
    else if (!isConcealed(node, getComputedStyle(node.element))) spoil(node, true);
  }
  if (!document.documentElement || !innerWidth) return [];
  root = walk(document.documentElement, null, readAgain);
  for (let node of readAgain ? [root] : touched) {
    node.described = null;
    while (node.parent?.controls.length <= NEIGHBOURHOOD) node = node.parent;
    if (readAgain || node.controls?.length <= NEIGHBOURHOOD) {
      for (const control of node.controls) control.described = null;
    }
  }
  touched.clear();
  readAgain = false;
  return root.controls;
}

function noteRestyling({ type, target, propertyName }) {
  if (type === "resize" || target.localName === "link") spoil(root, true);
  else if (type === "change") {
    if (target.checked !== undefined) spoil(nearestNode(target)?.parent, true); // For `:checked ~`.
  } else if (!/color|shadow|outline/.test(propertyName)) spoil(nearestNode(target), true);
}
