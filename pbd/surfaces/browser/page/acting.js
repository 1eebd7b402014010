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
  handled = [];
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
        const isItem = control && isListed(control) && own?.type === "action";
        const isOwn = control === own || isItem || (!isPage && control?.type === "output" && !own);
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
  // Some pages look at a field only when a key goes up.
  const key = { key: text.at(-1) ?? "Backspace", bubbles: true, composed: true, cancelable: true };
  if (secrets.has(element)) key.key = "Unidentified";
  const isMasked = !element.dispatchEvent(new KeyboardEvent("keydown", key));
  if (isMasked && !secrets.has(element)) return { means: "keys" };
  element.select();
  const isDone =
    !(text || element.value) || document.execCommand(text ? "insertText" : "delete", false, text);
  element.dispatchEvent(new KeyboardEvent("keyup", key));
  if (!isDone) return { refusal: "it takes no text" };
  const letters = (typed) => typed.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  const isTaken = secrets.has(element) || letters(element.value).includes(letters(text));
  return isTaken || !element.value || element.localName === "textarea" ? {} : { means: "keys" };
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
  if (isSlider(element)) return { means: "slide", ...slideRange(element) };
  if (nodes.get(element)?.isUnseen) return element.focus(), { means: "insert" };
  const isFormatted = unmarked(String(value)) !== String(value);
  if (element.isContentEditable && isFormatted) return { means: "format" };
  const isTyped = /^(textarea|text|password|email|search|tel|url|number)$/.test(element.type);
  if (!isTyped) typedLast = element;
  return isTyped ? type(element, String(value ?? "")) : { means: "fill" };
}

/** Where its track begins and ends, from its knob's corner. */
function slideRange(knob) {
  knob.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const own = knob.getBoundingClientRect();
  const { left, right, top, bottom, width, height } = trackOf(knob).getBoundingClientRect();
  const [x, y] = [own.left + own.width / 2, own.top + own.height / 2];
  const ends = width > height ? [[left, y], [right, y]] : [[x, bottom], [x, top]];
  return { track: ends.map(([x, y]) => ({ x: x - own.left, y: y - own.top })) };
}

/** Scrolls the list that these controls are in a little further. Says whether it moved. */
async function scrollOn(keys) {
  const elements = keys.map(elementOf).filter(Boolean);
  const topOf = (element) => element.getBoundingClientRect().top;
  const last = elements.sort((a, b) => topOf(b) - topOf(a))[0];
  if (!last) return { moved: false };
  const before = topOf(last);
  awaiting = true;
  last.scrollIntoView({ block: "start", inline: "nearest", behavior: "instant" });
  const moved = before - topOf(last) > 1;
  if (moved) await new Promise((resolve) => later(resolve, 60)); // For its scroll events.
  return { moved };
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

const marks = new Map();
const MARK_LOOKS = { outline: { outline: "2px dashed #f0a" }, hide: { opacity: 0 } };

function mark(key, how) {
  marks.get(key)?.cancel();
  marks.delete(key);
  const [element, look] = [elementOf(key), MARK_LOOKS[how]];
  if (element && look) marks.set(key, element.animate([look, look], { duration: 1, fill: "both" }));
  return true;
}

function aimSpot(key, x, y, width, height) {
  const element = (aimed = elementOf(key));
  begin();
  if (!element) return { refusal: "it is gone" };
  const box = element.getBoundingClientRect();
  if (Math.abs(box.width - width) < 2 && Math.abs(box.height - height) < 2)
    return { position: { x: x - element.clientLeft, y: y - element.clientTop } };
  return { refusal: `it is no longer ${width} by ${height} px, so its places have moved` };
}
