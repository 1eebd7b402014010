// Lists what a page holds. `window.pbdFaults()` then says what is out of place at the present width.
({ maxElements }) => {
  const SLACK = 0.5;
  const REPLACED = /^(img|svg|canvas|video|iframe|input|select|textarea|button|progress|meter)$/;
  const things = [];

  // A thing is an element, or the words that lie directly in one.
  function list(element, parent) {
    if (things.length > maxElements) return;
    const own = things.push({ element, parent }) - 1;
    if (element.localName === "svg" || element.localName === "select") return;
    const nodes = [...element.childNodes, ...(element.shadowRoot?.childNodes ?? [])];
    const words = nodes.filter((node) => node.nodeType === node.TEXT_NODE && node.data.trim());
    if (words.length && element.localName !== "textarea") things.push({ element, parent: own, words });
    for (const node of nodes) {
      if (node.nodeType === node.ELEMENT_NODE && !/^(script|style|template)$/.test(node.localName)) list(node, own);
    }
  }

  function edges(box) {
    return [box.left + scrollX, box.top + scrollY, box.right + scrollX, box.bottom + scrollY];
  }

  function shared(a, b, axis) {
    return Math.min(a[axis + 2], b[axis + 2]) - Math.max(a[axis], b[axis]);
  }

  function cut(box, to) {
    return box.map((edge, side) => Math.min(Math.max(edge, to[side % 2]), to[(side % 2) + 2]));
  }

  function paints(style) {
    const bordered = ["Left", "Right", "Top", "Bottom"].filter((side) => parseFloat(style[`border${side}Width`]));
    const filled = style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.backgroundImage !== "none";
    return filled || bordered.length > 1 || style.boxShadow !== "none";
  }

  // Each line's box, no higher than its letters: lines of tight type overlap without touching.
  function ink(words, style) {
    const size = parseFloat(style.fontSize);
    return words.flatMap((node) => {
      // Spaces that are kept hang past the end of their line, so there each word is measured.
      const stretches = node.data.matchAll(style.whiteSpace === "pre-wrap" ? /\S+/g : /\S(?:.*\S)?/gs);
      const boxes = [...stretches].flatMap((stretch) => {
        const range = document.createRange();
        range.setStart(node, stretch.index);
        range.setEnd(node, stretch.index + stretch[0].length);
        return [...range.getClientRects()];
      });
      return boxes.map(edges).map(([left, top, right, bottom]) => {
        const leading = Math.max(0, bottom - top - 0.8 * size) / 2;
        return [left, top + leading, right, bottom - leading];
      });
    });
  }

  function look({ element, words }, outer) {
    const style = words ? outer.style : getComputedStyle(element);
    const seen = { style, frame: outer?.frame, layer: outer?.layer, window: outer?.window, scrolls: outer?.scrolls };
    if (outer?.hidden || style.display === "none" || style.opacity === "0") return { ...seen, hidden: true };
    const parts = words ? ink(words, style) : [edges(element.getBoundingClientRect())];
    if (!parts.length) return seen;
    const most = (side, pick) => parts.reduce((best, part) => pick(best, part[side]), parts[0][side]);
    const box = [most(0, Math.min), most(1, Math.min), most(2, Math.max), most(3, Math.max)];
    const tiny = box[2] - box[0] <= 1 || box[3] - box[1] <= 1;
    if (!words && style.position === "fixed") Object.assign(seen, { layer: element, window: null, frame: null });
    if (!words && tiny && style.overflowX !== "visible") return { ...seen, hidden: true };
    const drawn = !tiny && style.visibility === "visible" && (words || element.checkVisibility());
    const solid = drawn && (words || REPLACED.test(element.localName) || paints(style));
    return { ...seen, box, parts: solid ? parts.map((part) => (seen.window ? cut(part, seen.window) : part)) : [], solid };
  }

  // What its contents inherit: the box that they should keep inside, and the one that cuts them off.
  function enclose(seen, number) {
    const { style, box } = seen;
    if (!box || things[number].words || style.display === "inline" || number === 0) return seen;
    const clips = style.overflowX !== "visible" || style.overflowY !== "visible";
    const elides = clips && (style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none");
    const scrolls = seen.scrolls || elides || /auto|scroll/.test(style.overflowX);
    const window = clips ? (seen.window ? cut(box, seen.window) : box) : seen.window;
    const frame = elides || /auto|scroll/.test(style.overflowX + style.overflowY) ? null : clips || seen.solid ? number : seen.frame;
    return { ...seen, window, scrolls, frame };
  }

  function beyond(box, outer, sides) {
    return Math.max(...sides.map((side) => (side < 2 ? outer[side] - box[side] : box[side] - outer[side])));
  }

  function isInside(number, outer) {
    while (number > outer) number = things[number].parent;
    return number === outer;
  }

  function collisions(all, found) {
    const parts = all.flatMap((seen, number) => (number ? (seen.parts ?? []) : []).map((box) => ({ box, number })));
    parts.sort((a, b) => a.box[1] - b.box[1]);
    parts.forEach((one, place) => {
      for (let next = place + 1; next < parts.length && parts[next].box[1] < one.box[3] - SLACK; next++) {
        const other = parts[next];
        const depth = Math.min(shared(one.box, other.box, 0), shared(one.box, other.box, 1));
        const [a, b] = [one.number, other.number].sort((x, y) => x - y);
        const lifted = all[a].layer !== all[b].layer;
        if (depth > SLACK && !isInside(b, a)) found.push([lifted ? "covers" : "overlap", a, b, depth]);
      }
    });
  }

  list(document.body, -1);
  window.pbdFaults = () => {
    scrollTo({ left: 0, top: 0, behavior: "instant" });
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
      else animation.cancel();
    }
    const [all, inner, found] = [[], [], []];
    const root = document.documentElement;
    const screen = [0, 0, root.clientWidth, 0];
    const scrollsSideways = root.scrollWidth > root.clientWidth;
    things.forEach((thing, number) => {
      const seen = look(thing, inner[thing.parent]);
      all.push(seen);
      inner.push(enclose(seen, number));
      if (!seen.box || !number) return;
      const over = beyond(seen.box, screen, [0, 2]);
      const widens = scrollsSideways && !seen.window && !seen.layer && seen.box[2] > screen[2] + SLACK;
      // What lies wholly off the screen, as a closed drawer does, is hidden on purpose.
      const straddles = seen.solid && !seen.scrolls && shared(seen.box, screen, 0) > SLACK && over > SLACK;
      const isWindowed = seen.window && seen.window[0] > 0 && seen.window[2] < screen[2];
      if (widens || (straddles && !isWindowed)) found.push([widens ? "widens" : "cut", number, -1, over]);
      const frame = all[seen.frame]?.box;
      if (seen.solid && frame && shared(seen.box, frame, 0) > 0 && beyond(seen.box, frame, [0, 1, 2, 3]) > SLACK) {
        found.push(["protrusion", number, seen.frame, beyond(seen.box, frame, [0, 1, 2, 3])]);
      }
    });
    collisions(all, found);
    const shown = all.map((seen) => (seen.box && shared(seen.box, screen, 0) > 0 ? 1 : 0)).join("");
    const named = new Set(found.flatMap(([, a, b]) => [a, b]).filter((number) => number >= 0));
    const boxes = Object.fromEntries([...named].map((number) => [number, all[number].box.map(Math.round)]));
    return JSON.stringify({ found, shown, boxes });
  };

  const ordinals = new Map();
  const counts = {};
  for (const element of document.querySelectorAll("*")) {
    ordinals.set(element, (counts[element.localName] = (counts[element.localName] ?? 0) + 1) - 1);
  }
  const described = things.map(({ element, parent, words }) => ({
    parent,
    tag: element.localName,
    id: element.getAttribute("id") ?? "",
    classes: [...element.classList].slice(0, 2),
    words: words ? words.map((node) => node.data).join(" ").trim().replace(/\s+/g, " ").slice(0, 200) : "",
    ordinal: ordinals.get(element) ?? -1,
    of_its_tag: counts[element.localName] ?? 0,
  }));
  return JSON.stringify(described);
}
