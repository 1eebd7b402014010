// What the mouse does.

let lastPress = null;

/** A click on the blank part of a row or a card is taken as one on its nearest text. */
function nearestText(node, { clientX, clientY }, looksClickable) {
  while (node?.parent && !node.controls.length) node = node.parent;
  if (!node || node.controls.length > MAX_CELLS) return null;
  if (looksClickable && node.controls.length === 1) return node.controls[0];
  const distance = ({ element }) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return Math.hypot(
      Math.max(left - clientX, clientX - right, 0),
      Math.max(top - clientY, clientY - bottom, 0),
    );
  };
  const texts = node.controls.filter((each) => each.type === "output");
  const [nearest] = texts.sort((a, b) => distance(a) - distance(b));
  const row = nearest && rowOf(nearest);
  cellsFound.clear();
  return looksClickable || row?.element.contains(node.element) ? nearest : null;
}

function onScrollbar({ offsetX, offsetY }, element) {
  const scrolls =
    element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  return (
    scrolls &&
    element.clientWidth > 0 &&
    (offsetX > element.clientWidth || offsetY > element.clientHeight)
  );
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
  if (control?.element.matches(":disabled")) return;
  tellHover(event);
  beginDrag(event, control);
  if (handleSliders(node.element)) return;
  if (node.element.localName === "canvas" && node.element.offsetHeight > 64) {
    // What a canvas draws in answer can't be seen, so every click counts.
    const { left, top, width, height } = node.element.getBoundingClientRect();
    const [x, y, w, h] = [event.clientX - left, event.clientY - top, width, height].map(Math.round);
    if (control?.element === node.element && clickVerb(event, null) === "click")
      return act("click at", control, `${x}, ${y} of ${w}x${h}`);
    return miss("a place in a canvas was clicked");
  }
  const verb = clickVerb(event, control);
  const type = control?.type;
  lastPress = null;
  if (type === "boolean") {
    if (control.element.localName !== "input") act("set", control, toggled(control));
  } else if (type === "text" || type === "secret") {
    gesture = {
      action: [verb, control],
      events: /^(pointer|mouse)(down|up)$|click$|^focus(in)?$/,
      idle: true,
    };
  } else if (!control || !isField(control)) {
    const isSure = (type === "action" && !control.isIcon) || (control && looksClickable);
    lastPress = { control };
    if (isSure && event.button !== 2) act(verb, control);
    else gesture = { action: [verb, control], events: POINTER_EVENTS };
  }
}

function onPointerUp(event) {
  if (drag) drag.last = event;
  onDragEnd();
  if (gesture) later(finishSoon, 50);
}

const toggled = (node) => /radio/.test(node.element.role) || !valueOf(node);

function onClick(event) {
  const [target] = event.composedPath();
  if (target.type === "file") {
    // The button that opens the chooser is no step: a run gives the file to the field.
    gesture = null;
    if (lastPress?.control && !fleeting.has(target)) tell({ retract: lastPress.control.key });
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
