// What is visible in the viewport, in the classes of the screenshot detector.
() => {
  const found = [];
  const pen = document.createElement("canvas").getContext("2d");
  const css = (element, pseudo) => getComputedStyle(element, pseudo);
  const edges = (rect) => [rect.left, rect.top, rect.right, rect.bottom];
  const hull = (boxes) =>
    [Math.min, Math.min, Math.max, Math.max].map((pick, i) => pick(...boxes.map((box) => box[i])));
  const channels = (colour) => [...(colour.match(/[\d.]+/g) ?? [0, 0, 0, 0]).map(Number), 1];
  const over = (colour, below) => {
    const top = channels(colour);
    return below.map((value, i) => top[i] * top[3] + value * (1 - top[3]));
  };
  const differ = (a, b) => a.some((value, i) => Math.abs(value - b[i]) > 3);
  const fill = (element) =>
    element ? over(css(element).backgroundColor, fill(element.parentElement)) : [255, 255, 255];
  const shown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const onTop = (element, box) => {
    const x = (box[0] + Math.min(box[2], innerWidth)) / 2;
    const y = (box[1] + Math.min(box[3], innerHeight)) / 2;
    const hit = document.elementFromPoint(x, y);
    const passedOver = css(element).pointerEvents === "none" || element.matches("label");
    return hit && (element.contains(hit) || passedOver);
  };
  const add = (label, element, box, style) => {
    if (box[2] - box[0] >= 3 && box[3] - box[1] >= 3 && onTop(element, box))
      found.push({ label, box, style });
  };
  const bordered = (element) => {
    const style = css(element);
    const colour = over(style.borderBottomColor, fill(element));
    return parseFloat(style.borderBottomWidth) > 0 && differ(colour, fill(element.parentElement));
  };
  const standsOut = (element) =>
    differ(fill(element), fill(element.parentElement)) ||
    css(element).backgroundImage.includes("gradient") ||
    css(element).boxShadow !== "none" ||
    (bordered(element) && parseFloat(css(element).borderLeftWidth) > 0);

  const measure = (text, style) => {
    pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    return pen.measureText(style.textTransform === "uppercase" ? text.toUpperCase() : text);
  };
  const inkAt = (left, right, baseline, metrics) => [
    left - 1,
    baseline - metrics.actualBoundingBoxAscent - 1.5,
    right + 1,
    baseline + metrics.actualBoundingBoxDescent + 1.5,
  ];
  const captionOf = (element) =>
    element.type === "password" && element.value
      ? "•".repeat(element.value.length)
      : (element.selectedOptions?.[0]?.text ?? (element.value || element.placeholder || ""));
  const fieldText = (element, box) => {
    const style = css(element);
    const metrics = measure(captionOf(element), style);
    const [ascent, descent] = [metrics.fontBoundingBoxAscent, metrics.fontBoundingBoxDescent];
    let left = box[0] + parseFloat(style.paddingLeft) + element.clientLeft;
    if (style.textAlign === "center") left = (box[0] + box[2] - metrics.width) / 2;
    const baseline = element.matches("textarea")
      ? box[1] + parseFloat(style.paddingTop) + ascent + 3
      : (box[1] + box[3] + ascent - descent) / 2;
    return inkAt(left, Math.min(left + metrics.width, box[2] - 4), baseline, metrics);
  };
  const truth = (element) => {
    const style = css(element);
    const each = (name, parts) => parts.map((part) => style[name.replace("*", part)]);
    const sides = ["Top", "Right", "Bottom", "Left"];
    const text = element.matches("input, select, textarea") ? captionOf(element) : element.innerText;
    const hinted = element.placeholder && !element.value;
    const lettering = [...element.querySelectorAll("*")].find(
      (child) => !child.children.length && child.innerText?.trim() === text.trim(),
    );
    const font = hinted ? css(element, "::placeholder") : css(text.trim() && lettering || element);
    return {
      text: text.trim(),
      plain: !/gradient/.test(style.backgroundImage) && style.opacity === "1",
      background: fill(element),
      behind: fill(element.parentElement),
      colour: over(font.color, fill(element)),
      border_colour: over(style.borderTopColor, fill(element)),
      border_widths: each("border*Width", sides).map(parseFloat),
      radii: each("border*Radius", ["TopLeft", "TopRight", "BottomRight", "BottomLeft"]),
      font_size: parseFloat(font.fontSize),
      font_weight: Number(font.fontWeight),
    };
  };

  const isGlyph = (element) =>
    !element.innerText?.trim() && /[\ue000-\uf8ff]/.test(css(element, "::before").content);
  const glyphBox = (element, [left, top, right, bottom]) => {
    const metrics = measure(css(element, "::before").content.slice(1, -1), css(element, "::before"));
    const half = (metrics.actualBoundingBoxAscent + metrics.actualBoundingBoxDescent) / 2 + 1;
    const middle = css(element).textAlign === "center" ? (left + right) / 2 : left + metrics.width / 2;
    const [reach, y] = [metrics.width / 2 + 1, (top + bottom) / 2];
    return [middle - reach, y - half, middle + reach, y + half];
  };
  const graphics = (element) =>
    [...element.querySelectorAll("*")].filter(
      (child) => child.getBoundingClientRect().width && (child.matches("svg, img") || isGlyph(child)),
    );
  const panel = (element, box) => {
    const [width, height] = [box[2] - box[0], box[3] - box[1]];
    const apart = standsOut(element) || bordered(element);
    if (element.matches(".nav-tabs, [role=tablist]") && width > height) return "Multi_Tab";
    if (apart && box[1] < 2 && height < 130 && width > 0.6 * innerWidth) return "Toolbar";
    if (!standsOut(element) || !element.innerText?.trim()) return null;
    if (box[0] < 2 && width < 0.35 * innerWidth && height > 0.7 * innerHeight) return "Drawer";
    if (element.matches("table *, nav *, aside *") || width > 0.97 * innerWidth) return null;
    if (box[2] > innerWidth - 2 || box[0] < 2 || /header|footer/.test(element.className)) return null;
    return width > 90 && height > 48 ? "Card" : null;
  };

  for (const element of document.body.querySelectorAll("*:not(svg *, option)")) {
    const box = edges(element.getBoundingClientRect());
    const [width, height] = [box[2] - box[0], box[3] - box[1]];
    if (box[1] > innerHeight || !width || !height) continue;
    if (element.hasAttribute("data-label")) {
      // Screens composed from kits name the components that a kit draws in its own way.
      if (element.dataset.label) add(element.dataset.label, element, box);
      if (element.matches("input[placeholder]")) add("Text", element, fieldText(element, box));
    } else if (element.matches("[type=checkbox], [type=radio]")) {
      if (element.closest(".btn")) continue;
      const label = element.labels?.[0];
      if (!label) {
        if (shown(element)) add("CheckedTextView", element, box);
      } else if (element.closest("[class*=switch]")) {
        const [left, top] = hull([box, edges(label.getBoundingClientRect())]);
        add("Switch", label.parentElement, [left, top + 2, left + 32, top + 22]);
      } else if (shown(label)) {
        const range = new Range();
        range.selectNodeContents(label);
        add("CheckedTextView", label, hull([box, edges(range.getBoundingClientRect())]));
      }
    } else if (!shown(element) || element.matches("[type=range], [type=file], [type=color]")) {
      continue;
    } else if (element.matches("button, .btn, [type=submit], [type=button], [type=reset]")) {
      const worded = element.innerText.trim() || element.matches("input");
      const mixed = graphics(element).length ? "TextImageButton" : "TextButton";
      if (standsOut(element)) add(worded ? mixed : "ImageButton", element, box, truth(element));
      if (element.matches("input")) add("Text", element, fieldText(element, box));
    } else if (element.matches("input, select, textarea")) {
      add("EditText", element, box, standsOut(element) ? truth(element) : undefined);
      if (captionOf(element)) add("Text", element, fieldText(element, box));
    } else if (isGlyph(element)) {
      add("Icon", element, glyphBox(element, box));
    } else if (element.matches("svg, video") || element.naturalWidth) {
      add(Math.max(width, height) < 30 ? "Icon" : "Image", element, box);
    } else if (css(element).backgroundImage.includes('url("file:')) {
      const wide = width > 0.9 * innerWidth && element.innerText.trim();
      add(wide ? "BackgroundImage" : Math.max(width, height) < 30 ? "Icon" : "Image", element, box);
    } else if (panel(element, box)) {
      add(panel(element, box), element, box);
    }
  }

  // Runs of text that share a block and a size, and that touch, are one Text.
  const runs = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || !shown(element) || element.closest("option, textarea, svg")) continue;
    const range = new Range();
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const metrics = measure(node.data.trim(), css(element));
    const lines = [...range.getClientRects()]
      .map((line) => inkAt(line.left, line.right, line.top + metrics.fontBoundingBoxAscent, metrics))
      .filter((line) => onTop(element, line));
    if (!lines.length || element.getBoundingClientRect().width < 2) continue;
    let block = element;
    while (css(block).display === "inline") block = block.parentElement;
    const [last, size] = [runs.at(-1), parseFloat(css(element).fontSize)];
    const end = last?.lines.at(-1);
    const touches = end && lines[0][0] - end[2] < size && lines[0][1] - end[3] < size;
    if (touches && last.block === block && Math.abs(last.size - size) < 2) last.lines.push(...lines);
    else runs.push({ block, size, lines });
  }
  for (const run of runs) found.push({ label: "Text", box: hull(run.lines) });
  return found;
}
