// Changes to the values of fields.

let editing = null; // The field being typed into, and what was last told of it.
const chosenFiles = [];

function onCopy() {
  gesture = null;
  tell({ copies: true });
}

function onBeforeInput(event) {
  if (scripting) return;
  if (gesture?.action[0] === "hit") gesture = null;
  const [target] = event.composedPath();
  if (!editing?.node.element.contains(target)) {
    const node = controlAt(prepare(event));
    if (node?.type === "text" || node?.type === "secret")
      editing = { node, value: typedInto(node) };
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
  if (editing?.node.element.contains(target)) return tellEdit(true);
  const node = controlAt(prepare(event, target));
  if (!node || !isField(node)) return;
  if (node.type !== "file") return act("set", node, typedInto(node));
  const files = [...target.files].map((file) => ({ name: file.name, number: keepFile(file) }));
  act("set", node, null, { files });
}

/** Only the browser knows a file's path, and it can be asked only in a process's top frame. */
function keepFile(file) {
  let top = window;
  try {
    while (top !== top.parent && top.parent[NAME]) top = top.parent;
  } catch {} // The frame above belongs to another origin.
  return top[NAME].files.push(file) - 1;
}
