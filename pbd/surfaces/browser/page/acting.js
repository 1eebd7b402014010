// Getting ready to act on a control. Each function says why not, or how.

let performing = false; // The events that follow are a run's, and not the person's.
let typedLast = null;
let outline = null;

function elementOf(key) {
  const element =
    key === PAGE ? document.documentElement : (told.byKey.get(key)?.element ?? sought.get(key));
  return element?.isConnected ? element : null;
}

function begin() {
  finishGesture();
  finishEditing();
  performing = awaiting = true;
}

/** Pages often act on a value only once its field is left. */
function leaveField() {
  if (typedLast?.matches(":focus")) typedLast.blur();
  typedLast = null;
}

function obstacle(element) {
  if (!element) return "it is gone";
  if (!element.matches(":disabled, [aria-disabled=true]")) return null;
  leaveField();
  return element.matches(":disabled, [aria-disabled=true]") ? "it is disabled" : null;
}

function elementAt(x, y) {
  let found = document.elementFromPoint(x, y);
  for (let inner; (inner = found?.shadowRoot?.elementFromPoint(x, y)) && inner !== found;)
    found = inner;
  return found;
}

function holds(outer, inner) {
  while (inner && inner !== outer) inner = parentOf(inner);
  return !!inner;
}

/** A point at which a click reaches the element, and no other control inside it. */
function pointOn(element, isPage) {
  const own = controlAt(nearestNode(element));
  const boxes = isPage ? [new DOMRect(0, 0, innerWidth, innerHeight)] : element.getClientRects();
  const shares = [0.5, 0.2, 0.8, 0.03, 0.97];
  for (const box of boxes) {
    for (const down of shares) {
      for (const across of shares) {
        const [x, y] = [box.left + box.width * across, box.top + box.height * down];
        const hit = elementAt(x, y);
        const control = hit && controlAt(nearestNode(hit));
        const isOwn = control === own || (!isPage && control?.type === "output" && !own);
        if (hit && holds(element, hit) && (isOwn || sought.size)) return { x, y, hit };
      }
    }
  }
  return null;
}

let aimed = null;

/** How to click it: `aimed` is the element to click, or to hover over first. */
function aim(key) {
  const element = elementOf(key);
  begin();
  const refusal = obstacle(element);
  if (refusal) return { refusal };
  const candidates = [element, ...(element.labels ?? [])];
  for (const block of [null, "center"]) {
    for (aimed of candidates.filter((each) => each.checkVisibility({ visibilityProperty: true }))) {
      if (block && key !== PAGE)
        aimed.scrollIntoView({ block, inline: block, behavior: "instant" });
      const point = pointOn(aimed, key === PAGE);
      if (!point) continue;
      if (key === PAGE) aimed = point.hit;
      const { left, top } = aimed.getBoundingClientRect();
      return {
        position: { x: point.x - left - aimed.clientLeft, y: point.y - top - aimed.clientTop },
        risky: mayBeRefused(element),
      };
    }
  }
  if (!element.checkVisibility({ visibilityProperty: true })) {
    aimed = element;
    while (aimed && !aimed.checkVisibility?.({ visibilityProperty: true })) aimed = parentOf(aimed);
    return aimed && nodes.get(element)?.underHover ? { hover: true } : { refusal: "it is hidden" };
  }
  const { left, top, width, height } = element.getBoundingClientRect();
  const cover = elementAt(left + width / 2, top + height / 2);
  leaveField(); // The cover may be that field's list of suggestions.
  const words = cover && brief(textOf(cover), 60);
  return {
    refusal: cover
      ? `it is covered by ${words ? `“${words}”` : "something else"}`
      : "it is out of reach",
  };
}

/** Typing is done here in one task, so that no other frame can take the focus and get the text. */
function type(element, text) {
  if (element.readOnly) return { refusal: "it is read-only" };
  if (element.maxLength >= 0 && text.length > element.maxLength) {
    return { fault: `the field takes at most ${element.maxLength} characters` };
  }
  if (element.type === "number" && text && !Number.isFinite(+text))
    return { fault: "the field takes only numbers" };
  element.focus();
  if (!element.matches(":focus:enabled")) return { refusal: "it does not keep the focus" };
  typedLast = element;
  element.select();
  // Some pages look at a field only when a key goes up.
  const key = { key: text.at(-1) ?? "Backspace", bubbles: true, composed: true, cancelable: true };
  if (secrets.has(element)) key.key = "Unidentified";
  element.dispatchEvent(new KeyboardEvent("keydown", key));
  const isDone =
    !(text || element.value) || document.execCommand(text ? "insertText" : "delete", false, text);
  element.dispatchEvent(new KeyboardEvent("keyup", key));
  return isDone ? {} : { refusal: "it takes no text" };
}

function choose(element, value) {
  const options = [...element.options];
  const places = [];
  for (const text of [value ?? []].flat()) {
    const tests = [(o) => optionText(o) === text, (o) => o.value === text];
    const place = tests.map((test) => options.findIndex(test)).find((found) => found >= 0);
    if (place === undefined || options[place].disabled)
      return { refusal: `it does not offer “${text}”` };
    places.push(place);
  }
  element.focus();
  options.forEach((option, place) => (option.selected = places.includes(place)));
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
  return {};
}

/** Does it, or says by which `means` the driver must. */
function set(key, value) {
  const element = (aimed = elementOf(key));
  begin();
  const refusal = obstacle(element);
  if (refusal) return { refusal };
  if (element.localName === "select") return choose(element, value);
  if (element.type === "file") return { means: "files" };
  if (typeof value === "boolean") {
    return valueOf({ element, type: "boolean" }) === value ? {} : { means: "click" };
  }
  const isTyped = /^(textarea|text|password|email|search|tel|url|number)$/.test(element.type);
  if (!isTyped) typedLast = element;
  return isTyped ? type(element, String(value ?? "")) : { means: "fill" };
}

function focus(key) {
  const element = (aimed = elementOf(key));
  begin();
  if (key !== PAGE) element?.focus();
  return element ? {} : { refusal: "it is gone" };
}

/** An animation draws it, so that the page's own DOM and styles stay as they are. */
function highlight(key) {
  outline?.cancel();
  const element = key && elementOf(key);
  if (!element) return;
  const look = { outline: "3px solid #f0a", outlineOffset: "2px" };
  outline = element.animate([look, look], { duration: 1, fill: "forwards" });
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
}
