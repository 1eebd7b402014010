// Editors: those that format their text, and those that take keys through an unseen field.

// Each mark switches its style on or off. Python's `RICH_MARKS` has the same.
const MARKS = { bold: "\ue010", italic: "\ue011", underline: "\ue012" };
const OTHER_FORMATS = "h1, h2, h3, h4, li, blockquote, s, del, sub, sup, mark, img, td, font";

const written = new Map(); // The editors that were typed into, with the text last told of each.
const keyed = new WeakMap(); // What has been typed into each unseen field.

function marksOf(text, editor) {
  const within = (tags) => editor.contains(text.parentElement.closest(tags)?.parentNode ?? null);
  const styles = { bold: within("b, strong"), italic: within("i, em"), underline: within("u") };
  return Object.keys(MARKS).filter((name) => styles[name]).map((name) => MARKS[name]);
}

/** One line for each paragraph, which `innerText` does not give. */
function editorText(editor) {
  let text = "";
  let open = [];
  const restyle = (marks) => {
    text += Object.values(MARKS).filter((m) => open.includes(m) !== marks.includes(m)).join("");
    open = marks;
  };
  const endLine = (always) => {
    restyle([]);
    if (always || /[^\n]$/.test(text)) text += "\n";
  };
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      const data = node.data.replace(/[\u200b\ufeff]/g, "");
      if (data) restyle(marksOf(node, editor));
      text += data;
    } else if (node.localName === "br") endLine(true);
    else if (node.nodeType === Node.ELEMENT_NODE) {
      const isBlock = node.matches("div, p, li, h1, h2, h3, h4, blockquote, pre");
      if (isBlock) endLine();
      node.childNodes.forEach(read);
      if (isBlock) endLine();
    }
  };
  editor.childNodes.forEach(read);
  restyle([]);
  return text.replace(/\u00a0/g, " ").replace(/\n+$/, "");
}

/** A toolbar may have changed the text since it was typed, or given it a form that is not kept. */
function tellEditors() {
  for (const [node, value] of written) {
    if (!node.element.isConnected || !isTold(node)) written.delete(node);
    else if (node.element.querySelector(OTHER_FORMATS)) {
      written.delete(node);
      miss("an editor's text has headings, lists or other formatting", node);
    } else if (valueOf(node) !== value && unmarked(valueOf(node)) === unmarked(value)) {
      written.set(node, valueOf(node));
      act("set", node, valueOf(node));
    }
  }
}

const unmarked = (text) => text.replace(/[\ue010-\ue012]/g, "");

/** A code editor draws its text itself, and keeps a field out of sight to hear the keys. */
function isUnseenField(element) {
  if (element.localName !== "textarea" || element.readOnly) return false;
  const isSpeck = (box) => box.offsetWidth < 12 || box.offsetHeight < 4;
  const { opacity, display } = getComputedStyle(element);
  const wrapper = element.parentElement;
  const isClipped = wrapper && isSpeck(wrapper) && getComputedStyle(wrapper).overflowY === "hidden";
  return display !== "none" && (opacity === "0" || isSpeck(element) || isClipped);
}

/** A click on the blank part of such an editor only puts the focus there. */
function onFocus(event) {
  if (!isUnseenField(event.composedPath()[0])) return;
  if (!lastPress || lastPress.control?.type === "output") return;
  gesture = null;
  tell({ retract: lastPress.control?.key ?? PAGE });
}

function typeUnseen(event, change) {
  const [field] = event.composedPath();
  const node = keyed.has(field) ? nodes.get(field) : prepare(event);
  if (!node?.isUnseen || !isTold(node))
    return miss("text was typed into something that is no field");
  keyed.set(node.element, change(keyed.get(node.element) ?? ""));
  act("set", node, keyed.get(node.element));
}

/** Only typing straight on can be followed, as the place of the cursor is the editor's secret. */
function onUnseenKey(event) {
  const [target] = event.composedPath();
  const typed = keyed.get(target);
  const { key, ctrlKey, metaKey } = event;
  if (key === "Enter" && !ctrlKey && !metaKey) typeUnseen(event, (text) => `${text}\n`);
  else if (key === "Backspace" && typed) typeUnseen(event, (text) => text.slice(0, -1));
  else if (typed && /^(Arrow|Page|Home|End|Delete)/.test(key))
    miss("the cursor was moved in a code editor");
  else if (key.length > 1 || ((ctrlKey || metaKey) && !/^[cv]$/i.test(key))) {
    keyed.delete(target);
    act("hit", controlAt(prepare(event)), keyName(event));
  }
}
