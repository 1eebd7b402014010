// Dragging. A drop on something that has a name is two steps, and any other drag is missed.

const MIN_DRAG = 10; // In px. A click may wander a little.

let drag = null;

function beginDrag(event, control) {
  const [target] = event.composedPath();
  const isNative = target.isContentEditable || target.matches("input, textarea, select, option");
  const element = control?.element ?? target;
  drag = event.button || isNative ? null : {
    control, target, element, start: event, last: event, box: element.getBoundingClientRect(),
    scrolled: scrollY, home: element.parentNode, kin: control && kinOf(control),
  };
}

const itemsLike = (item) =>
  [...(item.parentElement?.children ?? [])].filter((each) => each.localName === item.localName);

/** Each list that the element is in, before the page has heard of the first move. */
function listsAround(element) {
  const lists = [];
  for (let item = element; item?.parentElement && lists.length < 4; item = item.parentElement) {
    if (item.previousElementSibling || item.nextElementSibling)
      lists.push({ item, parent: item.parentElement, items: itemsLike(item) });
  }
  return lists;
}

/** If it was only moved along its own list: the like control of the item whose place it took. */
function sortedPlace({ control, lists, last }) {
  const under = document.elementsFromPoint(last.clientX, last.clientY);
  for (const { item, parent, items } of lists) {
    if (item.parentElement !== parent && item.isConnected) return null;
    const own = nodes.get(item)?.controls.indexOf(control);
    // Some lists make room during the drag, and others change only after it.
    const moved = items[itemsLike(item).indexOf(item)];
    const goal = moved !== item ? moved : items.find((each) => each !== item && under.includes(each));
    const like = goal && nodes.get(goal)?.controls[own];
    if (like && isTold(like) && like.described?.description.kin === control.told?.description.kin)
      return ["drop in place of", like];
  }
  return null;
}

let sorting = null;

/** How far the source must be dragged. No `position` if it is in the goal's place already. */
function aimSort(sourceKey, goalKey) {
  let [item, goal] = [elementOf(sourceKey), elementOf(goalKey)];
  if (!item || !goal) return { refusal: "it is gone" };
  if (item === goal) return {};
  while (item.parentElement && !item.parentElement.contains(goal)) item = item.parentElement;
  goal = itemsLike(item).find((each) => each.contains(goal));
  if (!goal) return { fault: "the two are not in one list" };
  const place = itemsLike(item).indexOf(goal);
  sorting = { parent: item.parentElement, tag: item.localName, place, text: tidy(item.innerText) };
  const [from, to] = [item, goal].map((each) => each.getBoundingClientRect());
  if (to.bottom < 0 || to.top > innerHeight) return { fault: "the two do not fit in the window" };
  const way = (start, end, size) => end - start + (Math.sign(end - start) * size) / 4;
  return { position: { x: way(from.x, to.x, to.width), y: way(from.y, to.y, to.height) } };
}

function checkSort() {
  const { parent, tag, place, text } = sorting;
  const there = [...parent.children].filter((each) => each.localName === tag)[place];
  return tidy(there?.innerText ?? "") === text ? {} : { fault: "it did not end up in that place" };
}

function onDragMove(event) {
  if (!drag || !(event.buttons || event.type === "dragover")) return;
  const { clientX, clientY } = drag.start;
  drag.lists ??= listsAround(drag.element);
  drag.last = event;
  drag.moved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > MIN_DRAG;
}

function onDrop(event) {
  if (event.dataTransfer?.files.length && !drag) miss("a file was dropped on the page");
  else if (drag) drag.dropped = true;
  onDragEnd();
}

function onDragEnd() {
  const ending = drag;
  drag = null;
  if (!ending?.moved || !hasEffect(ending)) return;
  gesture = lastPress = null;
  if (ending.control) tell({ retract: ending.control.key });
  if (movedSliders().length) return;
  const canBeNamed = ending.control && ending.target.localName !== "canvas";
  const [verb, place] = (canBeNamed && (sortedPlace(ending) ?? dropPlace(ending))) || [];
  if (!place) return miss("something was dragged");
  act("drag", ending.control);
  act(verb, place);
}

/** As against selecting text, or a click that wandered. */
function hasEffect({ target, element, box, scrolled, last, changed, dropped, control }) {
  if (dropped || target.localName === "canvas") return true;
  const now = element.getBoundingClientRect();
  const shift = Math.hypot(now.left - box.left, now.top + scrollY - box.top - scrolled);
  const isStillOn = !control?.isIcon && holds(element, elementAt(last.clientX, last.clientY));
  return changed && (shift > MIN_DRAG || (getSelection().isCollapsed && !isStillOn));
}

/** What it was dropped on; or else the heading of the box that it was dropped in. */
function dropPlace({ element, last, home, kin }) {
  const isOther = (each) => !holds(element, each) && nodes.has(each);
  const under = document.elementsFromPoint(last.clientX, last.clientY).find(isOther);
  const isName = (node) => node.element !== element && kinOf(node) !== kin && tidy(node.text);
  for (let node = under && nodes.get(under); node?.parent; node = node.parent) {
    if (node.element === under && isTold(node) && isName(node) && !node.children.length)
      return ["drop on", node];
    if (holds(node.element, home)) return null;
    const [first] = node.controls;
    if (first && isTold(first) && isName(first)) return ["drop under", first];
  }
  return null;
}

/** The box that a heading stands over. */
function zoneOf(heading) {
  let zone = heading;
  while (zone.parentElement && zone.offsetHeight < 2 * heading.offsetHeight + 20)
    zone = zone.parentElement;
  return zone;
}

/** Makes the element ready to be dropped on, or the end of the list under it. */
function aimDrop(key, isUnder) {
  const element = elementOf(key);
  if (!element) return { refusal: "it is gone" };
  aimed = isUnder ? zoneOf(element) : element;
  const isList = (child) => child.offsetHeight > aimed.offsetHeight / 2 && !child.contains(element);
  aimed = (isUnder && [...aimed.children].find(isList)) || aimed;
  const { width, height, top } = aimed.getBoundingClientRect();
  const bottom = Math.min(height, top < innerHeight ? innerHeight - top : height);
  return { position: { x: width / 2, y: isUnder ? bottom - 8 : height / 2 } };
}

function checkDrop(key, text) {
  const element = elementOf(key);
  const isThere = !element || tidy(zoneOf(element).innerText).includes(text);
  return isThere ? {} : { fault: "it did not stay where it was dropped" };
}
