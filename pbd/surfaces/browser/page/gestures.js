// From raw events to what the person meant by them. Each is told with the page as it was before.

const POINTER_EVENTS = /^(pointer|mouse)(down|up)$|click$|^contextmenu$|^touch/;
const HOVER_EVENTS = /^(pointer|mouse)(over|enter)$/;
const KEY_EVENTS = /^key/;
const NEVER_STEPS = /^(Tab|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/;
const EDITING_KEYS = /^(Backspace|Delete|Home|End|Insert|ArrowLeft|ArrowRight)$/;
const PAGE = 0; // The key of the page itself.

let gesture = null; // One that counts only if the page responds to it.
let editing = null; // The field being typed into, and what was last told of it.
let lastPress = null;
const revealedBy = new WeakMap();
const chosenFiles = [];

function act(verb, node, value = null, more = {}) {
  gesture = null;
  tell({ action: { verb, key: node?.key ?? PAGE, value, ...more } });
}

/** Brings what has been told up to date, for an action that is about to happen. */
function prepare(event, edited) {
  finishGesture();
  finishEditing();
  const [target] = event.composedPath();
  const isNew = target.nodeType === Node.ELEMENT_NODE && !nodes.has(target);
  remember(edited);
  if (isNew && !nodes.has(target) && !nearestNode(target)?.type) {
    readAgain = true; // It came without a mutation, as a shadow root does.
    remember(edited);
  }
  return nearestNode(target);
}

function noteResponse() {
  const event = window.event;
  if (event?.isTrusted && gesture?.events.test(event.type)) {
    gesture.responded = true;
    // What listens to the whole page responds to any click, whether it was meant or not.
    const isOuter = [window, document, document.documentElement, document.body].includes(event.currentTarget);
    if (gesture.judge) return;
    if (!isOuter || !/^(click|press)$/.test(gesture.action[0]) || gesture.events === KEY_EVENTS) act(...gesture.action);
    else act("touch", gesture.action[1]);
  }
}

function noteChange({ target, type, addedNodes }) {
  wake();
  if (!reporting) return;
  const isOuter = target === document.body || target === document.documentElement;
  if (!isOuter || type !== "attributes") noteResponse();
  if (HOVER_EVENTS.test(window.event?.type)) {
    const shown = concealed.has(nodes.get(target)) ? [target] : [...addedNodes];
    for (const node of type === "attributes" ? concealed : []) {
      if (target.contains(node.element) && node.element.checkVisibility()) shown.push(node.element);
    }
    for (const each of shown) revealedBy.set(each, window.event.composedPath()[0]);
  }
}

function finishGesture() {
  const ending = gesture;
  gesture = null;
  if (ending?.judge?.(ending.responded) ?? ending?.event?.defaultPrevented) act(...ending.action);
  else if (ending?.idle) act(...ending.action, null, { idle: true });
}

function finishSoon() {
  const ending = gesture;
  if (ending) later(() => gesture === ending && finishGesture());
}

const isTold = (node) => told.byKey.get(node.key) === node;

/** The control that a click on this node is a click on, if any. */
function controlAt(node) {
  for (let each = node; each; each = each.parent) {
    const field = each.element.localName === "label" && nodes.get(each.element.control);
    if (field && isTold(field)) return field;
    if (each.wraps) return each.controls[0];
    if (isTold(each) && each.type !== "output") return decorated(each) ?? each;
  }
  while (node && !isTold(node) && node.inline) node = node.parent;
  return node && isTold(node) ? node : null;
}

/** A click on the blank part of a row or a card is taken as one on its nearest text. */
function nearestText(node, { clientX, clientY }, looksClickable) {
  while (node?.parent && !node.controls.length) node = node.parent;
  if (!node || node.controls.length > MOST_CELLS) return null;
  if (looksClickable && node.controls.length === 1) return node.controls[0];
  const distance = ({ element }) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return Math.hypot(Math.max(left - clientX, clientX - right, 0), Math.max(top - clientY, clientY - bottom, 0));
  };
  const texts = node.controls.filter((each) => each.type === "output");
  const [nearest] = texts.sort((a, b) => distance(a) - distance(b));
  const row = nearest && rowOf(nearest);
  cellsFound.clear();
  return looksClickable || row?.element.contains(node.element) ? nearest : null;
}

function onScrollbar({ offsetX, offsetY }, element) {
  const scrolls = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  return scrolls && element.clientWidth > 0 && (offsetX > element.clientWidth || offsetY > element.clientHeight);
}

function tellHover(event) {
  const shown = event.composedPath().find((each) => revealedBy.has(each));
  if (!shown) return;
  const under = nearestNode(revealedBy.get(shown));
  const control = controlAt(under) ?? under?.controls[0];
  revealedBy.delete(shown);
  if (control && isTold(control) && !shown.contains(control.element)) act("hover over", control);
}

function clickVerb(event, control) {
  if (event.button) return event.button === 1 ? "middle-click" : "right-click";
  if (event.ctrlKey || event.metaKey) return "ctrl-click";
  if (event.shiftKey) return "shift-click";
  return !control || control.type === "output" ? "click" : "press";
}

function onPointerDown(event) {
  const node = prepare(event);
  if (!node || event.button > 2 || onScrollbar(event, node.element)) return;
  const looksClickable = getComputedStyle(node.element).cursor === "pointer";
  const control = controlAt(node) ?? nearestText(node, event, looksClickable);
  if (event.altKey) {
    const source = isTold(node) ? node : control;
    if (source && source.type !== "secret") act("read", source);
    return;
  }
  tellHover(event);
  const verb = clickVerb(event, control);
  const type = control?.type;
  lastPress = null;
  if (type === "boolean") {
    if (control.element.localName !== "input") act("set", control, toggled(control));
  } else if (type === "text" || type === "secret") {
    gesture = { action: [verb, control], events: /^(pointer|mouse)(down|up)$|click$|^focus(in)?$/, idle: true };
  } else if (!control || !isField(control)) {
    const isSure = (type === "action" && !control.isIcon) || (control && looksClickable);
    lastPress = { control };
    if (isSure && event.button !== 2) act(verb, control);
    else gesture = { action: [verb, control], events: POINTER_EVENTS };
  }
}

const toggled = (node) => /radio/.test(node.element.role) || !valueOf(node);

function onClick(event) {
  const [target] = event.composedPath();
  if (target.type === "file") {
    // The button that opens the chooser is no step: a run gives the file to the field.
    gesture = null;
    if (lastPress?.control) tell({ retract: lastPress.control.key });
  }
  if (!event.isTrusted) return;
  if (event.altKey) return swallow(event);
  if (target.localName === "input" && FIELD_TYPES[target.type] === "boolean") {
    const node = prepare(event, target);
    if (isTold(node)) act("set", node, target.checked);
  } else if (event.detail === 0 && !event.pointerType) {
    // Enter or Space on a button, or Enter in a form, which presses its button.
    const entered = pressedEnter;
    gesture = null;
    const control = controlAt(entered ? nearestNode(target) : prepare(event));
    if (control?.type === "action") act("press", control, null, { replaces: entered ? 1 : 0 });
  }
  finishSoon();
}

/** Alt+click reads a value, and must not also follow a link. */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onDoubleClick() {
  if (!lastPress?.control) return;
  const { control } = lastPress;
  const action = ["double-click", control, null, { replaces: 2 }];
  if (control.type === "action" && !control.isIcon) act(...action);
  else gesture = { action, events: POINTER_EVENTS };
  finishSoon();
}

let pressedEnter = false;

function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const isCharacter = key.length === 1;
  const held = [(ctrlKey || metaKey) && "ControlOrMeta", altKey && "Alt"];
  if (shiftKey && (!isCharacter || ctrlKey || metaKey)) held.push("Shift");
  return [...held, key === " " ? "Space" : key].filter(Boolean).join("+");
}

function onKeyDown(event) {
  const { key } = event;
  pressedEnter = false;
  lastPress = null;
  if (!key || NEVER_STEPS.test(key) || event.isComposing || event.getModifierState("AltGraph")) return;
  const [target] = event.composedPath();
  const isShortcut = event.ctrlKey || event.metaKey;
  const isCharacter = [...key].length === 1 && !isShortcut;
  const isWritten = target.isContentEditable || target.localName === "textarea";
  const edits = isCharacter || EDITING_KEYS.test(key) || (isShortcut && /^[acvxyz]$/i.test(key));
  const type = target.matches?.("input, select") ? fieldType(target, {}) : null;
  if (isWritten || (type && type !== "action")) {
    const moves = /^(Arrow|Page)/.test(key) && (isWritten || type !== "text" || target.type === "number");
    if (edits || moves) return target.isContentEditable && onBeforeInput(event);
  }
  const control = controlAt(prepare(event));
  const action = ["hit", control, keyName(event)];
  if (control?.type === "boolean" && !type && key === " ") act("set", control, toggled(control));
  else if (key === "Enter" && type && type !== "action" && control && target.localName !== "select") {
    act(...action);
    pressedEnter = true;
  } else if (control?.type === "action" && /^(Enter| )$/.test(key) && !isShortcut) {
    gesture = { action: ["press", control], events: KEY_EVENTS, event };
  } else if (key === "Enter" && isWritten && control) {
    // Either a new line, or it sends the text.
    const before = valueOf(control);
    const judge = () => event.defaultPrevented && (isShortcut || valueOf(control) !== before || !target.isContentEditable) && valueOf(control).length <= before.length;
    gesture = { action, events: KEY_EVENTS, judge };
  } else if (isCharacter) {
    // Judged at its end: it may yet turn out to be typing, in a closed shadow root.
    gesture = { action, events: KEY_EVENTS, judge: (responded) => responded };
  } else if (!(isShortcut && /^[acv]$/i.test(key))) gesture = { action, events: KEY_EVENTS, event };
}

function onKeyUp() {
  pressedEnter = false;
  finishSoon();
}

function onCopy() {
  gesture = null;
  tell({ copies: true });
}

function onBeforeInput(event) {
  if (isScripted()) return;
  if (gesture?.action[0] === "hit") gesture = null;
  const [target] = event.composedPath();
  if (!editing?.node.element.contains(target)) {
    const node = controlAt(prepare(event));
    if (node?.type === "text" || node?.type === "secret") editing = { node, value: typedInto(node) };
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

/** Whether a script of the page sent this event. `isTrusted` does not tell. */
function isScripted() {
  return /\b(https?|file|blob):/.test(new Error().stack) || !!dispatching?.eventPhase && dispatching !== window.event;
}

let dispatching = null; // The person's latest event.

function onInput(event) {
  const [target] = event.composedPath();
  if (FIELD_TYPES[target.type] === "boolean" || isScripted()) return;
  if (editing?.node.element.contains(target)) return event.isTrusted && tellEdit(true);
  // Drivers such as Playwright have no real event with which to choose from a list or a picker.
  if (!event.isTrusted && !/^(select|date|time|month|week|range|color|file)/.test(target.type)) return;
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

for (const kind of ["alert", "confirm", "prompt"]) {
  intercept(window, kind, (original, self, values) => {
    noteResponse();
    const answer = original.apply(window, values);
    const accepted = kind === "alert" || (kind === "confirm" ? answer : answer !== null);
    const [message = "", offered = ""] = values.map(String);
    if (reporting) tell({ dialog: { kind, message, offered, accepted, text: kind === "prompt" ? answer : null } });
    return answer;
  });
}
for (const name of ["back", "forward", "go"]) {
  intercept(History.prototype, name, (original, self, values) => {
    noteResponse();
    if (reporting) tell({ traverses: true });
    return Reflect.apply(original, self, values);
  });
}

const GESTURES = {
  pointerdown: onPointerDown, pointerup: () => gesture && later(finishSoon, 50), pointercancel: finishSoon,
  click: onClick, dblclick: onDoubleClick, keydown: onKeyDown, keyup: onKeyUp,
  beforeinput: onBeforeInput, paste: onBeforeInput, copy: onCopy, input: onInput,
};

function onGesture(event) {
  const mayBeUntrusted = event.type === "click" || event.type === "input";
  if (!reporting || performing || !(event.isTrusted || mayBeUntrusted)) return;
  if (event.isTrusted && /^(pointer|key|click)/.test(event.type)) dispatching = event;
  GESTURES[event.type](event);
}
