// The link with Python. `NAME` and `BINDING` are defined before these files are joined.

const documentName = [...crypto.getRandomValues(new Uint32Array(2))].join("-");
const nativeStringify = JSON.stringify;
// A new document can't know yet whether a recording is on, and must not miss its first event.
let reporting = true;
let unsent = [];
let delivered = Promise.resolve();

/** Old libraries such as Prototype give arrays a `toJSON` that makes strings of them. */
function withPlainArrays(work) {
  const patch = Object.getOwnPropertyDescriptor(Array.prototype, "toJSON");
  if (patch) delete Array.prototype.toJSON;
  const result = work();
  if (patch) Object.defineProperty(Array.prototype, "toJSON", patch);
  return result;
}

function stringify(value) {
  const text = withPlainArrays(() => nativeStringify(value));
  // Half of a surrogate pair is no text that Python's side could parse.
  return text.replace(/\\(\\|ud[89a-f]..)/g, (escape, rest) => (rest === "\\" ? escape : "\ufffd"));
}

function remember(edited) {
  const change = changeSinceTold(edited);
  if (change) unsent.push(change);
}

function packed(fields) {
  const message = { document: documentName, url: location.href, changes: unsent, ...fields };
  unsent = [];
  return stringify(message);
}

function tell(fields) {
  const asked = looks;
  delivered = Promise.resolve(withPlainArrays(() => window[BINDING]?.(packed(fields)))).then(
    (wanted) => asked === looks && wanted === false && (reporting = false),
    () => {},
  );
}

/** Values may be copied from a frame or a tab in which nothing is done. */
function tellState() {
  if (!reporting || gesture || editing || drag) return;
  remember();
  if (unsent.length) tell({});
}

let looks = 0;

/** While a recording is on, changes go the way of the actions, so that their order is kept. */
async function look(options) {
  const isNew =
    options.document !== documentName || (!options.recording && options.version !== told.version);
  if (options.patient) await nextTask();
  looks++;
  performing = false;
  if (options.fresh || (isNew && !(options.recording && reporting))) {
    gesture = editing = drag = null;
    written.clear();
    unsent = [];
    forgetTold();
  }
  reporting = options.recording;
  if (options.leave) {
    leaveField();
    await nextTask();
  }
  if (options.final) {
    finishGesture();
    finishEditing();
    tellEditors();
  }
  readAgain ||= options.thorough;
  if (!drag) tellSliders();
  if (!gesture && !drag) remember();
  const busy = { loading: document.readyState !== "complete", timers: awaited.size > 0 };
  const found = options.targets.length ? seek(options.targets) : [];
  if (!reporting) return packed({ ...busy, found });
  if (unsent.length && !gesture) tell({});
  await Promise.race([delivered, new Promise((resolve) => later(resolve, 3000))]);
  return stringify({ document: documentName, url: location.href, ...busy, found });
}

const GESTURES = {
  pointerdown: onPointerDown,
  pointerup: onPointerUp,
  pointermove: onDragMove,
  dragover: onDragMove,
  drop: onDrop,
  dragend: onDragEnd,
  pointercancel: finishSoon,
  click: onClick,
  dblclick: onDoubleClick,
  keydown: onKeyDown,
  keyup: onKeyUp,
  beforeinput: onBeforeInput,
  paste: onBeforeInput,
  focusin: onFocus,
  copy: onCopy,
  input: onInput,
};

let lastEvent = null; // Where a library wraps listeners, one that is added twice is called twice.

function onGesture(event) {
  if (event === lastEvent) return;
  lastEvent = event;
  if (takenByBar(event)) return;
  const mayBeUntrusted = event.type === "click" || event.type === "input";
  if (!reporting || performing || !(event.isTrusted || mayBeUntrusted)) return;
  GESTURES[event.type](event);
}

const onLoad = () => delivered.then(tellState);
const onBlur = (event) => event.target === window && tellState();
const onPageShow = (event) => event.persisted && forgetTold();

function listen() {
  for (const type in GESTURES) addEventListener(type, onGesture, true);
  for (const type of ["mousedown", "mouseup"]) addEventListener(type, takenByBar, true);
  for (const type of ["transitionend", "animationend", "toggle", "change", "resize"]) {
    addEventListener(type, noteRestyling, true);
  }
  document.addEventListener("load", noteRestyling, true);
  addEventListener("load", onLoad);
  addEventListener("blur", onBlur);
  addEventListener("pageshow", onPageShow);
  addEventListener("beforeunload", noteResponse);
  watchValidity();
}

listen();
// `document.open` takes all listeners away.
new MutationObserver(listen).observe(document, { childList: true });
Object.defineProperty(window, NAME, {
  value: Object.freeze({
    look,
    nextChange,
    aim,
    set,
    focus,
    highlight,
    mark,
    offer,
    aimSpot,
    aimSort,
    checkSort,
    aimDrop,
    checkDrop,
    scrollOn,
    held: () => ({ held: valueOf(nodes.get(aimed)) }),
    aimed: () => aimed,
    verdict: () => ({ rejection: refusedWith }),
    files: chosenFiles,
  }),
});
if (document.readyState === "loading") tell({});
