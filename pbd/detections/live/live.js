// Shows the server's state on the image, and sends it one request for each correction.

const HINT = "Click a wrong box to relabel, retype or delete it, and drag its edge to resize it. Drag elsewhere to draw one.";
const GRIP_PX = 6;
const POLL_MS = 500;
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1] };
const KEYS = { y: "accept", n: "reject", x: "spare", d: "delete", Delete: "delete", u: "undo", U: "redo" };

const $ = (id) => document.getElementById(id);
const [sheet, preview, words] = [$("sheet"), document.querySelector("iframe"), $("words").elements.text];
let state = null;
let selected = null;
let drawn = null; // A new box that waits for its class.
let queue = Promise.resolve();
let poll = null;

const same = (a, b) => a && b && a.label === b.label && String(a.box) === String(b.box);
const area = ({ box }) => (box[2] - box[0]) * (box[3] - box[1]);
const isSuggested = (found) => state.suggestion?.boxes.some((each) => same(each, found)) ?? false;
const isFound = (found) => state.boxes.some((each) => same(each, found));
const shown = () => [...state.boxes, ...(state.suggestion?.boxes.filter((each) => !isFound(each)) ?? [])];

function say(text, isError = false) {
  $("question").textContent = text;
  $("advice").classList.toggle("error", isError);
}

// Requests go one at a time, and each is made from the answer to the one before.
function send(path, request) {
  queue = queue.then(async () => {
    try {
      const response = await fetch(path(), request && { method: "POST", body: JSON.stringify(request()) });
      if (response.status === 204) return;
      const answer = await response.json();
      if (answer.error) {
        draw();
        say(answer.error[0].toUpperCase() + answer.error.slice(1), true);
      } else take(answer);
    } catch {
      say("pbd has stopped. Every correction so far is saved.", true);
    }
  });
  return queue;
}

function act(verb, given = {}) {
  const on = () => selected && { box: selected.box, label: selected.label };
  return send(() => "act", () => ({ do: verb, on: verb === "add" ? null : on(), ...given }));
}

function take(answer) {
  const isFirst = !state;
  const changed = answer.version !== state?.version;
  state = answer;
  if (isFirst) {
    document.title = `${state.name} - pbd`;
    $("label").append(new Option("Class…", ""), ...Object.keys(state.classes).map((name) => new Option(name)));
    $("frame").append(...state.frames.map((name) => new Option(name)));
    $("frame").hidden = !state.frames.length;
    fit();
  }
  select(shown().find((each) => same(each, answer.selected ?? selected)));
  if (changed) rebuild();
}

function select(found) {
  const keepsTyping = document.activeElement === words && same(found, selected);
  [selected, drawn] = [found ?? null, null];
  if (!keepsTyping) words.value = selected?.words ?? "";
  draw();
}

function place(element, [left, top, right, bottom]) {
  const [width, height] = state.size;
  const shares = [top / height, 1 - right / width, 1 - bottom / height, left / width];
  element.style.inset = shares.map((share) => `${100 * share}%`).join(" ");
}

function draw() {
  const elements = shown().map((found) => {
    const element = document.createElement("div");
    place(element, found.box);
    element.style.setProperty("--colour", state.classes[found.label]);
    element.setAttribute("role", "img");
    element.ariaLabel = found.words ? `${found.label}: ${found.words}` : found.label;
    element.classList.toggle("chosen", found === selected);
    element.classList.toggle("suggested", isSuggested(found));
    return element;
  });
  $("boxes").replaceChildren(...elements);
  $("draft").hidden = !drawn;
  $("label").value = selected?.label ?? "";
  $("label").disabled = !drawn && !isFound(selected);
  $("delete").disabled = !isFound(selected);
  for (const part of $("words").elements) part.disabled = typeof selected?.words !== "string";
  $("answers").hidden = !state.suggestion || Boolean(drawn);
  $("spare").disabled = !isSuggested(selected);
  say(drawn ? "Choose the new box's class." : (state.suggestion?.question ?? HINT));
}

function rebuild() {
  const query = new URLSearchParams({ frame: $("frame").value, version: state.version });
  $("result").classList.add("stale");
  $("export").href = `page?${query}&download`;
  preview.contentWindow.location.replace(`page?${query}`);
}

function fit() {
  const [width, height] = state.size;
  const { clientWidth, clientHeight } = $("scroller");
  // A long page is scrolled, and anything else is shown whole.
  const whole = Math.min(clientWidth - 20, height > 2.5 * width ? width : (clientHeight * width) / height);
  sheet.style.width = `${whole * $("zoom").value}px`;
  const stated = preview.contentDocument?.querySelector("[name=design-width]")?.content;
  const designed = Number(stated ?? $("result").clientWidth);
  const scale = Math.min($("result").clientWidth / designed, 1);
  preview.style.cssText = `width: ${designed}px; height: ${100 / scale}%; scale: ${scale}`;
}

function pointOf(event) {
  const { left, top, width } = sheet.getBoundingClientRect();
  const point = [event.clientX - left, event.clientY - top];
  return point.map((px, axis) => Math.round(Math.min(Math.max((px * state.size[0]) / width, 0), state.size[axis])));
}

// The selected box's edges that are under the pointer, as positions in a box.
function gripped(point) {
  if (!isFound(selected)) return [];
  const { box } = selected;
  const reach = (GRIP_PX * state.size[0]) / sheet.clientWidth;
  if (point.some((px, axis) => px < box[axis] - reach || px > box[axis + 2] + reach)) return [];
  const nearest = point.map((px, axis) => (px < (box[axis] + box[axis + 2]) / 2 ? axis : axis + 2));
  const inward = (edge) => Math.min(reach, (box[(edge % 2) + 2] - box[edge % 2]) / 4);
  const depth = (edge) => (point[edge % 2] - box[edge]) * (edge < 2 ? 1 : -1);
  return nearest.filter((edge) => depth(edge) <= inward(edge));
}

function click([x, y]) {
  const under = shown().filter(({ box }) => box[0] <= x && x <= box[2] && box[1] <= y && y <= box[3]);
  under.sort((a, b) => area(a) - area(b));
  select(under[(under.findIndex((each) => same(each, selected)) + 1) % under.length]);
}

sheet.onpointerdown = (down) => {
  if (down.button || !state) return;
  const start = pointOf(down);
  const edges = gripped(start);
  let box = null;
  sheet.setPointerCapture(down.pointerId);
  sheet.onpointermove = (move) => {
    if (!box && Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) < 4) return;
    const now = pointOf(move);
    const [a, b, c, d] = edges.length
      ? selected.box.map((px, edge) => (edges.includes(edge) ? now[edge % 2] : px))
      : [...start, ...now];
    box = [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)];
    place($("draft"), box);
    $("draft").hidden = false;
  };
  sheet.onpointerup = () => {
    [sheet.onpointermove, sheet.onpointerup] = [hover, null];
    if (!box) return click(start);
    if (edges.length) return act("resize", { box, snaps: true });
    [selected, drawn, words.value] = [null, box, ""];
    draw();
    $("label").focus();
  };
};

function hover(event) {
  const sides = state ? gripped(pointOf(event)).reverse().map((edge) => "wnes"[edge]).join("") : "";
  sheet.style.cursor = sides && `${sides}-resize`;
}
sheet.onpointermove = hover;

onkeydown = (event) => {
  if (event.key === "Escape") {
    document.activeElement.blur();
    return select(null);
  }
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey) return;
  if (event.key in KEYS) {
    if (!$(KEYS[event.key]).closest("[hidden]")) $(KEYS[event.key]).click();
  } else if (event.key === "j" || event.key === "k") {
    const boxes = shown();
    select(boxes.at((boxes.indexOf(selected) + (event.key === "j" ? 1 : -1)) % boxes.length));
    document.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  } else if (event.key in ARROWS && isFound(selected)) {
    event.preventDefault();
    const [axis, way] = ARROWS[event.key];
    const edges = event.shiftKey ? [axis + 2] : event.altKey ? [axis] : [axis, axis + 2];
    const moved = () => selected.box.map((px, edge) => (edges.includes(edge) ? px + way : px));
    send(() => "act", () => ({ do: "resize", on: { box: selected.box, label: selected.label }, box: moved() }));
  }
};

for (const verb of ["accept", "reject", "spare", "delete", "undo", "redo", "restart"]) $(verb).onclick = () => act(verb);
$("label").onchange = ({ target }) => {
  if (target.value) act(drawn ? "add" : "relabel", { label: target.value, ...(drawn && { box: drawn, snaps: true }) });
  target.blur();
};
$("words").onsubmit = (event) => {
  event.preventDefault();
  act("retype", { text: words.value });
  words.blur();
};
$("finish").onclick = async () => {
  clearInterval(poll);
  await act("finish");
  document.body.textContent = "Your corrections are saved. You can close this tab.";
};
$("frame").onchange = rebuild;
$("zoom").oninput = onresize = () => state && fit();
preview.onload = () => {
  $("result").classList.remove("stale");
  if (state) fit();
};

const refresh = () => send(() => `state?seen=${state?.version}`);
await refresh();
poll = setInterval(refresh, POLL_MS);
