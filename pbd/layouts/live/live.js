// The live page. It draws outlines over the generated page, and sends gestures to pbd.
// A design's words reach this document only through `textContent` and `Option`.

const HINT = "Drag a view or its edge to where it belongs. By keys: , and . select, arrows move, " +
  "Shift resizes, Enter makes the fix.";
const GRIP_PX = 6, STEP_DP = 8, POLL_MS = 400;
const $ = (id) => document.getElementById(id);

let state, parts, views, active, selected = null, rank = 0, isBusy = false;
const devices = [];
const marked = new Set(); // Selected too, for a group.

class Device {
  constructor(width, isAdjustable) {
    this.figure = document.querySelector("template").content.firstElementChild.cloneNode(true);
    [this.frame, this.glass] = this.figure.querySelector(".screen").children;
    this.label = document.createElement("span");
    this.figure.firstElementChild.append(this.label);
    this.width = width;
    this.moves = null; // Of the selected view's edges, while it is dragged.
    if (isAdjustable) this.addSlider();
    this.frame.onload = () => { this.frame.contentWindow.scrollTo(0, this.scroll ?? 0); drawAll(); };
    this.glass.onfocus = () => { active = this; drawAll(); };
    this.glass.onpointerdown = (event) => this.press(event);
    this.glass.onkeydown = (event) => this.key(event);
    this.glass.onwheel = (event) => {
      event.preventDefault();
      this.frame.contentWindow.scrollBy(0, event.deltaY / this.scale);
      this.draw();
    };
    document.querySelector("main").append(this.figure);
  }

  addSlider() {
    const slider = Object.assign(document.createElement("input"), { type: "range", min: 320, max: 2560 });
    slider.value = this.width;
    slider.ariaLabel = "Width in dp";
    slider.oninput = () => { this.width = slider.valueAsNumber; this.fit(this.scale); };
    this.figure.firstElementChild.prepend(slider);
  }

  get size() { return [this.width, this.height]; }

  fit(scale) {
    this.scale = scale;
    this.figure.style.width = `${this.width * scale}px`;
    this.height = Math.max(320, Math.round(this.glass.clientHeight / scale));
    Object.assign(this.frame.style, { width: `${this.width}px`, height: `${this.height}px`, transform: `scale(${scale})` });
    this.label.textContent = this.frame.title = this.glass.ariaLabel = `${this.width} dp`;
    this.draw();
  }

  load(address) {
    this.scroll = this.frame.contentWindow.scrollY;
    this.frame.contentWindow.location.replace(address);
  }

  element(view) {
    const found = this.frame.contentDocument?.getElementById(view);
    return found?.checkVisibility() ? found : null;
  }

  // In the frame's own px. A group has the box around its views.
  box(part) {
    const shown = views.has(part) ? [part] : state.views.filter((view) => around(view).includes(part));
    const boxes = shown.flatMap((view) => this.element(view)?.getBoundingClientRect() ?? []);
    const edge = (pick, side) => pick(...boxes.map((box) => box[side]));
    return boxes.length ? [edge(Math.min, "left"), edge(Math.min, "top"), edge(Math.max, "right"), edge(Math.max, "bottom")] : null;
  }

  draw() {
    const outline = (box, className) => {
      if (!box) return [];
      const [left, top, right, bottom] = box.map((edge) => edge * this.scale);
      const mark = Object.assign(document.createElement("div"), { className });
      Object.assign(mark.style, { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` });
      return mark;
    };
    const own = selected && this.box(selected);
    this.figure.classList.toggle("active", this === active);
    this.glass.replaceChildren(...[
      (state.suggestions[rank]?.views ?? []).map((view) => outline(this.box(view), "suggested")),
      [...marked].map((view) => outline(this.box(view), "chosen")),
      outline(own, "chosen"),
      outline(own && this.moves && own.map((edge, side) => edge + this.moves[side]), "draft"),
    ].flat(2));
  }

  press(event) {
    const { left, top } = this.glass.getBoundingClientRect();
    const point = (each) => [(each.clientX - left) / this.scale, (each.clientY - top) / this.scale];
    const start = point(event), grip = GRIP_PX / this.scale, box = views.has(selected) && this.box(selected);
    const isOnSelected = box && [0, 1].every((axis) => box[axis] - grip < start[axis] && start[axis] < box[axis + 2] + grip);
    const under = this.frame.contentDocument.elementsFromPoint(...start).find((each) => views.has(each.id));
    const edges = isOnSelected ? box.map((edge, side) => Math.abs(edge - start[side % 2]) < grip) : [];
    const held = edges.includes(true) ? edges : [true, true, true, true];
    active = this;
    if (!event.shiftKey) marked.clear();
    else if (under) {
      if (views.has(selected)) marked.add(selected);
      return select(under.id);
    }
    if (!isOnSelected) select(under?.id ?? null);
    this.glass.setPointerCapture(event.pointerId);
    this.glass.onpointermove = (moved) => {
      // A hand that means one direction strays a little in the other.
      const by = point(moved).map((at, axis) => at - start[axis]).map((px) => Math.abs(px) < grip ? 0 : Math.round(px));
      this.moves = held.map((isHeld, side) => isHeld ? by[side % 2] : 0);
      this.draw();
    };
    this.glass.onpointerup = () => {
      this.glass.onpointermove = this.glass.onpointerup = null;
      if (this.moves?.some(Boolean)) this.commit();
      else select(under?.id ?? null);
    };
  }

  key(event) {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (way && views.has(selected)) {
      const step = event.altKey ? 1 : STEP_DP;
      this.moves = (this.moves ?? [0, 0, 0, 0]).map((by, side) => side < 2 && event.shiftKey ? by : by + step * way[side % 2]);
    } else if (way) this.frame.contentWindow.scrollBy(0, 10 * STEP_DP * way[1]);
    else if (event.key === "Enter") this.commit();
    else if (event.key === "Escape") { marked.clear(); select(this.moves ? selected : null); }
    else if (event.key === "m" && views.has(selected)) marked.add(selected);
    else if (event.key === "," || event.key === ".") this.step(event.key === "." ? 1 : -1);
    else return;
    event.preventDefault();
    this.draw();
  }

  step(way) {
    const shown = state.views.filter((view) => this.element(view)), at = shown.indexOf(selected);
    const next = shown.at((at < 0 ? Math.min(way, 0) : at + way) % shown.length);
    const { top } = this.element(next).getBoundingClientRect();
    if (top < 0 || top > this.height - 40) this.frame.contentWindow.scrollBy(0, top - this.height / 3);
    select(next);
  }

  commit() {
    const moves = this.moves;
    this.moves = null;
    if (moves?.some(Boolean) && views.has(selected)) act("drag", { moves });
  }
}

function around(part) {
  return part ? [part, ...around(parts.get(part).parent)] : [];
}

function select(part) {
  selected = part;
  $("words").elements.text.value = parts.get(part)?.text ?? "";
  devices.forEach((device) => { device.moves = null; });
  drawAll();
}

function drawAll() {
  devices.forEach((device) => device.draw());
  $("selected").textContent = selected ? parts.get(selected).name : "Nothing selected";
  for (const control of [$("parent"), $("hide"), $("change"), ...$("length").elements]) control.disabled = !selected;
  $("correct").lastElementChild.disabled = $("place").disabled = !views.has(selected);
  const isHidden = (view) => views.has(view) && !active.element(view);
  const hidden = state.views.filter((view) => isHidden(view) && !around(view).slice(1).some(isHidden));
  $("show").replaceChildren(new Option("Show…", ""), ...hidden.map((view) => new Option(view, view)));
}

function fitAll() {
  const room = document.querySelector("main").clientWidth - 32 - 20 * (devices.length - 1);
  const scale = Math.min(1, room / devices.reduce((sum, device) => sum + device.width, 0));
  devices.forEach((device) => device.fit(scale));
}

function say(words, isError = false) {
  $("question").textContent = words;
  $("advice").classList.toggle("error", isError);
}

function advise() {
  const suggestion = state.suggestions[rank];
  const lost = !suggestion && state.lost[0];
  say(suggestion?.question ?? (lost ? `The design has changed, and this fix has lost its view: ${lost}.` : HINT));
  $("lost").hidden = !lost;
  $("answers").hidden = !suggestion;
  $("other").hidden = state.suggestions.length < 2;
  const notes = [suggestion?.rule ?? [], state.notes].flat();
  $("notes").replaceChildren(...notes.map((note) => Object.assign(document.createElement("li"), { textContent: note })));
  const preview = suggestion && $("preview").checked ? `&preview=${rank}` : "";
  devices.forEach((device) => device.load(`page?version=${state.version}${preview}`));
}

function update(fresh) {
  state = fresh;
  parts = new Map(state.parts.map((part) => [part.id, part]));
  views = new Set(state.views);
  rank = 0;
  marked.clear();
  $("preview").checked = false;
  if (!parts.has(selected)) selected = null;
  if (!devices.length) begin();
  $("breakpoint").hidden = !state.breakpoints.length;
  $("breakpoint").elements.from.replaceChildren(...state.breakpoints.map((dp) => new Option(`Breakpoint ${dp}`, dp)));
  advise();
}

function begin() {
  const [drawn] = state.size;
  devices.push(...[drawn < 600 ? drawn : 375, 768].map((width) => new Device(width, false)));
  devices.push(new Device(drawn < 600 ? 412 : drawn, true));
  active = devices[0];
  $("change").append(new Option("Change…", ""));
  for (const [label, settings] of Object.entries(state.settings)) {
    const group = Object.assign(document.createElement("optgroup"), { label });
    group.append(...Object.entries(settings).map(([name, setting]) => new Option(name, JSON.stringify(setting))));
    $("change").append(group);
  }
  $("kind").append(new Option("It is…", ""), ...state.kinds.map((kind) => new Option(kind, kind)));
  new ResizeObserver(fitAll).observe(document.querySelector("main"));
  fitAll();
}

async function ask(address, options) {
  try {
    const response = await fetch(address, options);
    if (response.status === 204) return;
    const answer = await response.json();
    if (!response.ok) say(answer.error, true);
    else if (answer.version !== state?.version) update(answer);
  } catch {
    say("pbd has stopped. Your fixes are saved; run the command again to go on.", true);
  }
}

async function act(what, details = {}) {
  if (isBusy) return;
  isBusy = true;
  const request = { do: what, version: state.version, part: selected ?? "", size: active.size, rank, ...details };
  await ask("act", { method: "POST", body: JSON.stringify(request) });
  isBusy = false;
}

for (const what of ["accept", "reject", "undo", "redo", "ungroup", "place", "give up"]) $(what).onclick = () => act(what);
$("group").onclick = () => act("group", { others: [...marked] });
$("kind").onchange = ({ target }) => {
  if (target.value) act("correct", { kind: target.value });
  target.value = "";
};
$("words").onsubmit = (event) => {
  event.preventDefault();
  act("correct", { text: event.target.elements.text.value });
};
$("parent").onclick = () => select(parts.get(selected).parent ?? selected);
$("hide").onclick = () => act("set", { setting: { change: "show", is_shown: false } });
$("other").onclick = () => { rank = (rank + 1) % state.suggestions.length; advise(); };
$("preview").onchange = advise;
$("show").onchange = ({ target }) => target.value && act("show", { part: target.value });
$("change").onchange = ({ target }) => {
  if (target.value) act("set", { setting: JSON.parse(target.value) });
  target.value = "";
};
$("length").onsubmit = (event) => {
  const { dimension, dp } = event.target.elements;
  event.preventDefault();
  const [amount, height = 1] = dp.value.split(":").map(Number);
  const length = { change: "resize", dimension: dimension.value, dp: amount, is_delta: /^[+-]/.test(dp.value) };
  act("set", { setting: dimension.value === "ratio" ? { change: "reshape", ratio: amount / height } : length });
};
$("breakpoint").onsubmit = (event) => {
  const { from, to } = event.target.elements;
  event.preventDefault();
  act("breakpoint", { widths: [Number(from.value), Number(to.value)] });
};
document.onkeydown = ({ key, target, ctrlKey, metaKey }) => {
  const button = $({ p: "parent", h: "hide", y: "accept", n: "reject", o: "other", u: "undo", U: "redo" }[key]);
  if (ctrlKey || metaKey || target.matches("input, select")) return;
  if (key === "g") $("group").click();
  else if (button?.checkVisibility()) button.click();
};

for (;;) {
  if (!isBusy) await ask(`state?seen=${state?.version}`);
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
