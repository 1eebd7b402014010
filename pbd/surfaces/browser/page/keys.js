// Keys that are steps of their own, as against those that only edit or move the focus.

const NEVER_STEPS = /^(Tab|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/;
const EDITING_KEYS = /^(Backspace|Delete|Home|End|Insert|ArrowLeft|ArrowRight)$/;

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
  if (!key || NEVER_STEPS.test(key) || event.isComposing || event.getModifierState("AltGraph"))
    return;
  const [target] = event.composedPath();
  if (isUnseenField(target)) return onUnseenKey(event);
  if (isSlider(target)) return prepare(event), handleSliders(target);
  const isShortcut = event.ctrlKey || event.metaKey;
  const isCharacter = [...key].length === 1 && !isShortcut;
  const isWritten = target.isContentEditable || target.localName === "textarea";
  const edits = isCharacter || EDITING_KEYS.test(key) || (isShortcut && /^[acvxyz]$/i.test(key));
  const type = target.matches?.("input, select") ? fieldType(target, {}) : null;
  if (isWritten || (type && type !== "action")) {
    const moves =
      /^(Arrow|Page)/.test(key) && (isWritten || type !== "text" || target.type === "number");
    const formats = target.isContentEditable && isShortcut && /^[biu]$/i.test(key);
    if (edits || moves || formats) return onEditingKey(event, isCharacter);
  }
  const control = controlAt(prepare(event));
  const action = ["hit", control, keyName(event)];
  if (control?.type === "boolean" && !type && key === " ") act("set", control, toggled(control));
  else if (
    key === "Enter" &&
    type &&
    type !== "action" &&
    control &&
    target.localName !== "select"
  ) {
    act(...action);
    pressedEnter = true;
  } else if (control?.type === "action" && /^(Enter| )$/.test(key) && !isShortcut) {
    gesture = { action: ["press", control], events: KEY_EVENTS, event };
  } else if (key === "Enter" && isWritten && control) {
    // Either a new line, or it sends the text.
    const before = valueOf(control);
    const judge = () =>
      event.defaultPrevented &&
      (isShortcut || valueOf(control) !== before || !target.isContentEditable) &&
      valueOf(control).length <= before.length;
    gesture = { action, events: KEY_EVENTS, judge };
  } else if (isCharacter) {
    // Judged at its end: it may yet turn out to be typing, in a closed shadow root.
    gesture = { action, events: KEY_EVENTS, judge: (responded) => responded };
  } else if (!(isShortcut && /^[acv]$/i.test(key))) gesture = { action, events: KEY_EVENTS, event };
}

/** A mask may take the key for itself. So may a field of tags, which a comma empties. */
function onEditingKey(event, isCharacter) {
  onBeforeInput(event);
  const node = editing?.node;
  if (!isCharacter || node?.type !== "text" || !valueOf(node)) return;
  tellEdit();
  const judge = () => editing?.node === node && !valueOf(node) && !(editing = null);
  gesture = { action: ["hit", node, keyName(event)], events: KEY_EVENTS, judge };
}

function onKeyUp() {
  pressedEnter = false;
  finishSoon();
}
