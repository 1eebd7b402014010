// Describes what a page shows, as a tree. `window.pbdMeasure()` then gives each node's box, at any width.
({ properties, maxNodes, maxDepth }) => {
  const measures = [];
  let deepest = 0;
  const REPLACED = /^(img|svg|canvas|video|iframe|object|embed|input|select|textarea|progress|meter)$/;
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  const colours = new Map(), glyphs = new Map();
  const loadedFonts = new Set(
    [...document.fonts].filter((font) => font.status === "loaded").map((font) => unquoted(font.family)),
  );

  function unquoted(name) {
    return name.trim().replace(/^["']|["']$/g, "");
  }

  // Painting it is the one way to resolve every colour syntax.
  function hex(colour) {
    if (!colours.has(colour)) {
      canvas.width = canvas.height = 1;
      pen.fillStyle = colour;
      pen.fillRect(0, 0, 1, 1);
      const channels = [...pen.getImageData(0, 0, 1, 1).data];
      const digits = channels.slice(0, channels[3] === 255 ? 3 : 4).map((n) => n.toString(16).padStart(2, "0"));
      colours.set(colour, channels[3] ? `#${digits.join("")}` : "transparent");
    }
    return colours.get(colour);
  }

  function computed(element) {
    const style = getComputedStyle(element);
    const read = (name) => {
      const value = style.getPropertyValue(name);
      return value.includes("url(") ? value : value.replace(/\b(rgba?|color|(ok)?l(ab|ch))\([^)]*\)/g, hex);
    };
    return Object.fromEntries(properties.map((name) => [name, read(name)]));
  }

  function edges(box) {
    return [box.left + scrollX, box.top + scrollY, box.right + scrollX, box.bottom + scrollY];
  }

  // The nodes that are drawn in an element, through shadow roots, slots and `display: contents`.
  function drawn(element) {
    const assigned = element.assignedNodes?.({ flatten: true });
    return [...(assigned ?? (element.shadowRoot ?? element).childNodes)].flatMap((node) => {
      if (node.nodeType === node.TEXT_NODE) {
        return element.localName === "details" && !element.open ? [] : [node];
      }
      if (node.nodeType !== node.ELEMENT_NODE) return [];
      if (getComputedStyle(node).display === "contents") return drawn(node);
      return node.localName === "br" || node.checkVisibility({ opacityProperty: true }) ? [node] : [];
    });
  }

  function glyphOf(element) {
    if (element.textContent.trim() || element.children.length) return null;
    const style = getComputedStyle(element, "::before");
    return /^".+"$/.test(style.content) ? style : null;
  }

  // An icon font's character, as a picture.
  function glyphPicture(style, { width, height }) {
    const font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const key = [font, style.content, style.color, width, height].join();
    if (!glyphs.has(key)) {
      [canvas.width, canvas.height] = [Math.ceil(2 * width), Math.ceil(2 * height)];
      pen.scale(2, 2);
      Object.assign(pen, { font, fillStyle: style.color, textAlign: "center", textBaseline: "middle" });
      pen.fillText(style.content.slice(1, -1), width / 2, height / 2);
      glyphs.set(key, canvas.toDataURL());
    }
    return glyphs.get(key);
  }

  function svgSource(svg) {
    const copy = svg.cloneNode(true);
    const copies = [copy, ...copy.querySelectorAll("*")];
    [svg, ...svg.querySelectorAll("*")].forEach((part, place) => {
      const style = getComputedStyle(part);
      for (const name of ["fill", "stroke", "stroke-width", "color"]) {
        copies[place].setAttribute(name, style.getPropertyValue(name));
      }
    });
    for (const use of copy.querySelectorAll("use")) {
      const target = document.getElementById(use.href.baseVal.slice(1));
      if (target && !svg.contains(target)) copy.append(target.cloneNode(true));
    }
    return new XMLSerializer().serializeToString(copy);
  }

  function isWords(node) {
    if (node.nodeType === node.TEXT_NODE || node.localName === "br") return true;
    const style = getComputedStyle(node);
    const spaced = ["marginLeft", "marginRight", "paddingLeft", "paddingRight"].some((n) => parseFloat(style[n]) > 4);
    const plain = style.display === "inline" && !spaced && !REPLACED.test(node.localName) && !glyphOf(node);
    return plain && drawn(node).every(isWords);
  }

  // The text as it is shown, and the stretches of it that lie in elements of their own.
  function words(nodes, owner) {
    let text = "";
    const marks = [];
    function add(node, parent) {
      if (node.localName === "br") {
        text = `${text.replace(/ $/, "")}\n`;
      } else if (node.nodeType === node.ELEMENT_NODE) {
        drawn(node).forEach((child) => add(child, node));
      } else {
        const style = getComputedStyle(parent);
        if (style.visibility !== "visible") return;
        let part = node.data;
        if (style.whiteSpaceCollapse === "collapse") {
          part = part.replace(/[ \t\r\n]+/g, " ");
          if (/(^|[ \n])$/.test(text)) part = part.replace(/^ /, "");
        }
        if (style.textTransform === "uppercase") part = part.toUpperCase();
        if (style.textTransform === "lowercase") part = part.toLowerCase();
        if (style.textTransform === "capitalize") part = part.replace(/(?<=^|\s)\p{L}/gu, (c) => c.toUpperCase());
        if (parent !== owner && part) {
          const link = parent.closest("a[href]");
          const start = [...text].length;
          const href = link && !link.contains(owner) ? link.getAttribute("href") : null;
          marks.push({ start, end: start + [...part].length, style: computed(parent), href });
        }
        text += part;
      }
    }
    nodes.forEach((node) => add(node, owner));
    return { text: text.replace(/[ \n]+$/, ""), marks };
  }

  // By how much transforms have scaled an element. Its computed lengths are from before that.
  function zoomOf(element) {
    const box = element.getBoundingClientRect();
    const [across, down] = [box.width / element.offsetWidth, box.height / element.offsetHeight];
    const isScaled = Math.abs(box.width - element.offsetWidth) > 1.5 && Math.abs(across - down) < 0.1;
    return isScaled ? across : 1;
  }

  // The box of the lines that some text takes, and the height of one.
  function lines(nodes, owner) {
    const boxes = nodes.flatMap(function pieces(node) {
      if (node.nodeType === node.ELEMENT_NODE) return drawn(node).flatMap(pieces);
      const range = document.createRange();
      range.selectNode(node);
      return node.data.trim() ? [...range.getClientRects()].filter((box) => box.width) : [];
    });
    if (!boxes.length) return { box: [0, 0, 0, 0], height: 0 };
    const height = parseFloat(getComputedStyle(owner).lineHeight) * zoomOf(owner) || boxes[0].height;
    const leading = (height - boxes[0].height) / 2;
    const all = boxes.map(edges);
    const most = (edge, pick) => all.reduce((best, box) => pick(best, box[edge]), all[0][edge]);
    const [top, bottom] = [most(1, Math.min) - leading, most(3, Math.max) + leading];
    return { box: [most(0, Math.min), top, most(2, Math.max), bottom], height };
  }

  function described(element, measure) {
    const style = computed(element);
    const first = unquoted(style["font-family"].split(",")[0]);
    return {
      number: measures.push(measure) - 1,
      tag: element.localName,
      id: element.getAttribute("id"),
      classes: [...element.classList],
      label: element.getAttribute("aria-label") ?? element.getAttribute("alt"),
      href: element.localName === "a" ? element.getAttribute("href") : null,
      zoom: zoomOf(element),
      webFont: loadedFonts.has(first) ? first : null,
      style,
      children: [],
    };
  }

  function replaced(element, node) {
    const { localName: tag, type } = element;
    if (tag === "svg") return { ...node, kind: "image", svg: svgSource(element) };
    if (tag === "img") return { ...node, kind: "image", picture: element.currentSrc || element.src };
    if (tag === "canvas") {
      try {
        return { ...node, kind: "image", picture: element.toDataURL() };
      } catch {
        return { ...node, kind: "image" }; // It holds a picture from another origin.
      }
    }
    if (tag === "select") return { ...node, kind: "input", text: element.selectedOptions[0]?.text };
    if (tag !== "input" && tag !== "textarea") return { ...node, kind: "image", picture: element.poster };
    if (type === "checkbox" || type === "radio") return { ...node, kind: "toggle", control: type };
    if (/^(submit|button|reset)$/.test(type)) return { ...node, kind: "button", text: element.value };
    return { ...node, kind: "input", text: element.placeholder }; // What was typed is not the design.
  }

  function describe(element, depth) {
    deepest = Math.max(deepest, depth);
    const node = described(element, () => edges(element.getBoundingClientRect()));
    const box = element.getBoundingClientRect();
    if (REPLACED.test(element.localName)) return replaced(element, node);
    const glyph = box.width && box.height && glyphOf(element);
    if (glyph) return { ...node, kind: "image", picture: glyphPicture(glyph, box), glyph: true };
    const nodes = depth > maxDepth || measures.length > maxNodes ? [] : drawn(element);
    if (nodes.every(isWords)) {
      const said = words(nodes, element);
      if (!said.text) return node;
      if (node.style.display === "inline") measures[node.number] = () => inlineBox(element, nodes);
      return { ...node, ...said, lines: lines(nodes, element) };
    }
    let run = [];
    for (const child of [...nodes, null]) {
      if (child && isWords(child)) {
        run.push(child);
        continue;
      }
      const loose = run.filter((each) => each.textContent.trim());
      if (loose.length === 1 && loose[0].nodeType === document.ELEMENT_NODE) {
        node.children.push(describe(loose[0], depth + 1));
      } else if (loose.length) {
        const own = run;
        const bare = { tag: null, id: null, classes: [], label: null, href: null };
        const text = described(element, () => lines(own, element).box);
        node.children.push({ ...text, ...bare, ...words(own, element), lines: lines(own, element) });
      }
      run = [];
      if (child) node.children.push(describe(child, depth + 1));
    }
    return node;
  }

  function inlineBox(element, nodes) {
    const [own, text] = [edges(element.getBoundingClientRect()), lines(nodes, element).box];
    return [own[0], Math.min(own[1], text[1]), own[2], Math.max(own[3], text[3])];
  }

  function settle() {
    scrollTo({ left: 0, top: 0, behavior: "instant" });
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
      else animation.cancel();
    }
  }

  settle();
  const root = describe(document.body, 0);
  window.pbdMeasure = () => {
    settle();
    const boxes = measures.map((measure) => measure());
    boxes[root.number] = [0, 0, innerWidth, Math.max(innerHeight, document.documentElement.scrollHeight)];
    return JSON.stringify(boxes);
  };
  return JSON.stringify({ root, deepest, count: measures.length, page: computed(document.documentElement) });
}
