// From raw events to what the person meant by them. Each is told with the page as it was before.

const POINTER_EVENTS = /^(pointer|mouse)(down|up)$|click$|^contextmenu$|^touch/;
const HOVER_EVENTS = /^(pointer|mouse)(over|enter)$/;
const KEY_EVENTS = /^key/;
const PRESSABLE = "a, button, summary, label, [role=button], [role=option], [role=menuitem]";
const PAGE = 0; // The key of the page itself.

let gesture = null; // One that counts only if the page responds to it.
const revealedBy = new WeakMap();

function act(verb, node, value = null, more = {}) {
  gesture = null;
  tell({ action: { verb, key: node?.key ?? PAGE, value, ...more } });
}

/** The person did something that has an effect, and that no step could do again. */
function miss(what, node = null) {
  act("missed", node, what);
}

/** Brings what has been told up to date, for an action that is about to happen. */
function prepare(event, edited) {
  finishGesture();
  finishEditing();
  tellSliders();
  tellEditors();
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
    const isOuter = [window, document, document.documentElement, document.body].includes(
      event.currentTarget,
    );
    if (gesture.judge) return;
    if (!isOuter || !/^(click|press)$/.test(gesture.action[0]) || gesture.events === KEY_EVENTS)
      act(...gesture.action);
    else act("touch", gesture.action[1]);
  }
}

function noteChange({ target, type, addedNodes }) {
  wake();
  if (!reporting) return;
  if (drag?.moved) drag.changed = true;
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

/** One of several like texts, whose clicks one handler further out takes. */
function isListed({ element, type, parent }) {
  if (type !== "output" || element.matches("td, th") || element.closest(PRESSABLE)) return false;
  const like = parent.children.filter((each) => each.type === "output");
  const isItem = (each) => stepTo(each.element) === stepTo(element);
  return element.localName === "li" || like.filter(isItem).length > 2;
}

/** The control that a click on this node is a click on, if any. */
function controlAt(node) {
  if (node && isTold(node) && isListed(node)) return node;
  for (let each = node; each; each = each.parent) {
    const field = each.element.localName === "label" && nodes.get(each.element.control);
    if (field && isTold(field)) return field;
    if (each.wraps) return each.controls[0];
    if (isTold(each) && each.type !== "output") return decorated(each) ?? each;
  }
  while (node && !isTold(node) && node.inline) node = node.parent;
  return node && isTold(node) ? node : null;
}

for (const kind of ["alert", "confirm", "prompt"]) {
  intercept(window, kind, (original, self, values) => {
    noteResponse();
    const answer = original.apply(window, values);
    const accepted = kind === "alert" || (kind === "confirm" ? answer : answer !== null);
    const [message = "", offered = ""] = values.map(String);
    if (reporting)
      tell({
        dialog: { kind, message, offered, accepted, text: kind === "prompt" ? answer : null },
      });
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
