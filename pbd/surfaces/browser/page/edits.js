// Changes to the values of fields.

let editing = null; // The field being typed into, and what was last told of it.
const chosenFiles = [];

function onCopy() {
  gesture = null;
  tell({ copies: true });
}

function onBeforeInput(event) {
  if (scripting) return;
  const [target] = event.composedPath();
  if (gesture?.action[0] === "hit" && gesture.action[1] !== editing?.node) gesture = null;
  else if (gesture?.action[2]?.length > 1) gesture = null;
  if (event.clipboardData?.files.length) return miss("a file was pasted");
  if (isUnseenField(target)) {
    const text = event.clipboardData?.getData("text/plain") ?? event.data;
    const isNew = event.type === "paste" || event.inputType === "insertText";
    return text && isNew && typeUnseen(event, (typed) => typed + text);
  }
  if (!editing?.node.element.contains(target)) {
    const node = controlAt(prepare(event));
    if (node?.type === "text" || node?.type === "secret")
      editing = { node, value: typedInto(node) };
    else if (event.type === "beforeinput" && !(node && isField(node)))
      miss("text was typed into something that is no field");
  }
  // A mask or a rich editor has the last word on the value, and may send no input event.
  const edit = editing;
  if (!edit) return;
  edit.unchecked = true;
  later(() => {
    if (editing === edit) tellEdit();
    edit.unchecked = false;
  });
}

const typedInto = (node) => (node.type === "secret" ? node.element.value : valueOf(node));

function tellEdit(mayBeEmpty) {
  if (!editing || !reporting || !isTold(editing.node)) return;
  const value = typedInto(editing.node);
  if (value !== editing.value && (value || mayBeEmpty)) {
    editing.value = value;
    if (editing.node.element.isContentEditable) written.set(editing.node, value);
    act("set", editing.node, value);
  }
}

function finishEditing() {
  if (editing?.unchecked) tellEdit();
  editing = null;
}

// `isTrusted` does not tell a page's own events from the person's: `execCommand` sends trusted
// ones, while drivers and password managers, which run in worlds of their own, send untrusted ones.
let scripting = 0;

function asScripted(original, self, values) {
  scripting++;
  try {
    return Reflect.apply(original, self, values);
  } finally {
    scripting--;
  }
}

intercept(EventTarget.prototype, "dispatchEvent", asScripted);
intercept(Document.prototype, "execCommand", asScripted);

function onInput(event) {
  const [target] = event.composedPath();
  if (FIELD_TYPES[target.type] === "boolean" || scripting) return;
  if (fleeting.has(target) || isUnseenField(target)) return;
  // What is typed may be taken out again, as when a comma ends a tag.
  if (editing && event.inputType === "insertText" && !typedInto(editing.node)) return;
  if (editing?.node.element.contains(target)) return tellEdit(true);
  const node = controlAt(prepare(event, target));
  if (!node || !isField(node)) return;
  if (node.type !== "file") return act("set", node, typedInto(node));
  act("set", node, null, { files: filesOf(target) });
}

const filesOf = (field) =>
  [...field.files].map((file) => ({ name: file.name, number: keepFile(file) }));

/** Only the browser knows a file's path, and it can be asked only in a process's top frame. */
function keepFile(file) {
  let top = window;
  try {
    while (top !== top.parent && top.parent[NAME]) top = top.parent;
  } catch {} // The frame above belongs to another origin.
  return top[NAME].files.push(file) - 1;
}
