// Fills the page with a random screen. `data-label` gives a class to labels.js, or none if empty.
async ({ kit, seed, family, words, photos }) => {
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const pick = (...items) => items[between(0, items.length - 1)];
  const odds = (share) => random() < share;
  const maybe = (share, html) => (odds(share) ? html : "");
  const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");
  const phrase = (low = 1, high = 2) =>
    times(between(low, high), () => `${pick(...words)} `).trim().replace(/./, (c) => c.toUpperCase());
  const phone = innerWidth < 500;

  const [iconFont, first, last] = pick(
    ["Lucide", 0xe038, 0xe1b0],
    ["Material Design Icons", 0xf001, 0xf660],
    ["FontAwesome", 0xf000, 0xf200],
  );
  const icon = (size = phone ? 24 : pick(16, 18, 20)) =>
    `<b class=glyph style="--glyph:'\\${between(first, last).toString(16)}';font-size:${size}px"></b>`;
  const photo = (css) => `<img src="${pick(...photos)}" style="object-fit:cover;flex:none;${css}">`;
  const avatar = (size) => photo(`width:${size}px;height:${size}px;border-radius:50%`);
  const row = (html, css = "") =>
    `<div style="display:flex;align-items:center;gap:${pick(8, 12, 16)}px;${css}">${html}</div>`;
  const column = (html, gap, css = "") =>
    `<div style="display:flex;flex-direction:column;gap:${gap}px;min-width:0;${css}">${html}</div>`;
  const text = (content, size, css = "") => `<div style="font-size:${size}px;${css}">${content}</div>`;
  const spring = '<div style="flex:1"></div>';
  const buttonClass = (html) => (html.includes("glyph") ? "TextImageButton" : "TextButton");
  const state = () => `${maybe(0.5, "checked")} ${maybe(0.12, "disabled")}`;

  const material = {
    theme() {
      const [hue, dark] = [between(0, 360), odds(0.4)];
      const tone = (light, night, chroma) => `oklch(${dark ? night : light}% ${chroma} ${hue})`;
      const tint = pick(0, 0.008, 0.02);
      const colours = {
        primary: tone(48, 82, 0.13),
        "primary-container": tone(90, 40, 0.07),
        "secondary-container": tone(91, 38, 0.04),
        surface: tone(99, 18, tint),
        "surface-container-low": tone(96.5, 22, tint),
        "surface-container": tone(95, 25, tint),
      };
      document.body.className = dark ? "dark" : "light";
      for (const [name, colour] of Object.entries(colours))
        document.body.style.setProperty(`--${name}`, colour);
    },
    button: (html) =>
      `<button class="${pick("", "", "border", "fill")} ${pick("", "small-round")}" style="margin:0"
        data-label=${buttonClass(html)} ${maybe(0.1, "disabled")}>${html}</button>`,
    iconButton: () =>
      `<button class="${pick("circle", "square round", "circle fill")}" data-label=ImageButton>${icon()}</button>`,
    switch: () =>
      `<label class=switch data-label=Switch style="flex:none;height:32px;zoom:${pick(1, 1, 0.8)}">
        <input type=checkbox data-label ${state()}><span></span></label>`,
    choice: (type, caption) =>
      `<label class=${type} data-label=CheckedTextView style="align-self:${caption ? "start" : "center"}">
        <input type=${type} data-label ${state()}><span>${caption}</span></label>`,
    field: () =>
      `<div class="field ${pick("border", "border", "fill", "border round")}" data-label style="margin:0">
        <input data-label=EditText placeholder="${phrase()}" ${maybe(0.5, `value="${phrase()}"`)}></div>`,
    card: (html) =>
      `<article class="${pick("", "border", "no-elevate", "no-elevate round")}" data-label=Card
        style="margin:0;min-width:0">${html}</article>`,
    tabs: (count) =>
      `<div class=tabs data-label=Multi_Tab>${times(count, (i) => `<a class=${i ? "a" : "active"}>${phrase(1, 1)}</a>`)}</div>`,
    ground: "var(--surface)",
    raised: "var(--surface-container)",
    accent: "var(--primary);color:var(--on-primary)",
  };

  const themes = `light light light corporate corporate emerald winter nord lofi fantasy cmyk cupcake
    silk autumn dark dark business night dim dracula sunset black`.split(/\s+/);
  const tint = pick("primary", "primary", "secondary", "info", "success", "neutral");
  const size = pick("sm", "sm", "md", "xs");
  const daisy = {
    theme() {
      document.documentElement.dataset.theme = pick(...themes);
    },
    button: (html) =>
      `<button class="btn btn-${pick(tint, tint, "error", "warning", "")} btn-${pick("sm", "md", "md", "lg")}
        ${pick("", "", "", "btn-outline", "btn-soft")}" data-label=${buttonClass(html)}>${html}</button>`,
    iconButton: () =>
      `<button class="btn btn-sm btn-${pick("circle", "square")} btn-${pick(tint, "outline")}"
        data-label=ImageButton>${icon(16)}</button>`,
    switch: () =>
      `<input type=checkbox class="toggle toggle-${size} toggle-${tint}" data-label=Switch ${state()}>`,
    choice: (type, caption) =>
      `<label data-label=CheckedTextView
        style="display:flex;gap:8px;align-items:center;align-self:${caption ? "start" : "center"};line-height:1.2">
        <input type=${type} class="${type} ${type}-${size} ${type}-${tint}" data-label ${state()}>${caption}</label>`,
    field: () =>
      `<input class="input input-${pick("sm", "md", "md")}" data-label=EditText style="width:100%"
        placeholder="${phrase(1, 3)}" ${maybe(0.4, `value="${phrase()}"`)}>`,
    card: (html) =>
      `<div class=card data-label=Card style="padding:${pad}px;min-width:0;background:var(--color-base-100);${edge}">${html}</div>`,
    tabs: (count) =>
      `<div class="tabs ${pick("tabs-border", "tabs-lift", "tabs-box")}" data-label=Multi_Tab>
        ${times(count, (i) => `<a class="tab ${i ? "" : "tab-active"}" data-label>${phrase(1, 1)}</a>`)}</div>`,
    ground: `var(--color-base-${pick(100, 200, 200)})`,
    raised: "var(--color-base-100)",
    accent: "var(--color-neutral);color:var(--color-neutral-content)",
  };
  const hairline = "1px solid #8884";
  const pad = pick(12, 16, 20, 24);
  const edge = pick(`border:${hairline}`, `border:${hairline}`, "box-shadow:0 1px 4px #0003");
  const ui = { material, daisy }[kit];

  const body = phone ? pick(14, 16) : pick(13, 14, 15, 16);
  const quiet = "opacity:.65";
  const heading = () => text(phrase(1, 3), body + pick(2, 4, 8), `font-weight:${pick(400, 500, 700)}`);
  const button = () => ui.button(maybe(0.3, icon(18)) + `<span>${phrase(1, 2)}</span>`);
  const list = () => {
    const lead = pick(icon, icon, () => avatar(40), () => "", () => "");
    const tick = () => ui.choice(pick("checkbox", "radio"), "");
    const end = pick(ui.switch, ui.switch, ui.switch, tick, icon, () => text(between(1, 999), 13, quiet), () => "");
    const [second, ruled, room] = [odds(0.65), odds(0.35), between(5, 12)];
    const lines = () => text(phrase(1, 3), body) + (second ? text(phrase(2, 6), body - 2, quiet) : "");
    const css = `padding:${room}px 0;border-radius:0;${ruled ? `border-bottom:${hairline}` : ""}`;
    return column(times(between(2, 5), () => row(lead() + column(lines(), 0, "flex:1") + end(), css)), 0);
  };
  const choices = () => {
    const type = pick("checkbox", "radio");
    return column(times(between(1, 4), () => ui.choice(type, phrase(1, 4))), pick(8, 12));
  };
  const form = () =>
    column(times(between(1, 3), () => maybe(0.6, text(phrase(), body - 1)) + ui.field()) + row(button()), 8);
  const table = () => {
    const lead = pick(() => ui.choice("checkbox", ""), () => avatar(32), () => "");
    const cell = () => text(odds(0.3) ? between(1, 9999) : phrase(1, 1), body - 1, "flex:1");
    const end = pick(icon, ui.iconButton, () => "");
    const css = `padding:8px 0;border-radius:0;border-bottom:${hairline}`;
    return column(times(between(3, 6), () => row(lead() + times(3, cell) + end(), css)), 0);
  };
  const story = () =>
    column(maybe(0.6, photo(`width:100%;height:${between(80, 160)}px`)) + heading() + text(phrase(5, 22), body, quiet), 8);
  const figure = () =>
    row(column(text(phrase(), body - 1, quiet) + text(between(1, 9999), 26, "font-weight:600"), 2) + spring + icon(28));
  const actions = () =>
    row(times(between(1, 4), pick(button, button, ui.iconButton, icon)), "flex-wrap:wrap");
  const switches = () =>
    column(times(between(1, 3), () => row(ui.switch() + text(phrase(1, 4), body))), 8);
  const tabs = () => ui.tabs(between(2, 4));
  const part = () => pick(list, list, list, choices, form, table, story, figure, actions, switches, tabs)();
  const section = () => column(maybe(0.5, heading()) + times(between(1, 2), part), 14);
  const band = () => {
    const count = phone ? 1 : between(innerWidth > 1000 ? 2 : 1, innerWidth > 1000 ? 4 : 2);
    const [content, framed] = [pick(section, section, section, story, figure), odds(phone ? 0.4 : 0.8)];
    const cells = times(count, () => (framed ? ui.card(content()) : content()));
    return `<div style="display:grid;gap:24px;align-items:${pick("start", "stretch")};
      grid-template-columns:repeat(${count},minmax(0,1fr))">${cells}</div>`;
  };

  const panel = (label, html, css) =>
    `<div data-label=${label} style="display:flex;flex:none;border-radius:0;
      background:${pick(ui.raised, ui.raised, ui.accent)};${css}">${html}</div>`;
  const links = () => times(between(0, 5), () => text(phrase(1, 1), body));
  const toolbar = panel(
    "Toolbar",
    maybe(0.7, icon(24)) + text(phrase(), 20) + spring + (phone ? "" : links()) + times(between(0, 3), () => icon()),
    `align-items:center;gap:20px;padding:0 16px;height:${between(52, 68)}px;border-bottom:${hairline}`,
  );
  const drawer = panel(
    "Drawer",
    times(between(5, 12), () => row(icon() + text(phrase(), body))),
    `flex-direction:column;gap:20px;padding:20px;width:${between(200, 270)}px;border-right:${hairline}`,
  );
  const destinations = panel(
    "Bottom_Navigation",
    times(between(3, 5), () => column(icon() + text(phrase(1, 1), 12), 4, "align-items:center")),
    `justify-content:space-around;align-items:center;height:${between(56, 80)}px`,
  );
  const content = column(times(phone ? 4 : 3, band), 20, `flex:1;overflow:hidden;padding:${phone ? 16 : 28}px`);
  const fill = "flex:1;min-height:0;align-items:stretch;gap:0";
  const side = maybe(phone ? 0 : 0.55, drawer);
  const screen = odds(0.5)
    ? toolbar + row(side + content, fill)
    : row(side + column(toolbar + content, 0, "flex:1"), fill);

  ui.theme();
  document.body.innerHTML = `<style>
    * { box-sizing: border-box; font-family: "${family}" } body { margin: 0; font-size: ${body}px }
    .glyph { font-weight: 400; line-height: 1; flex: none }
    .glyph::before { content: var(--glyph); font-family: "${iconFont}" }
    </style>${column(screen + maybe(phone ? 0.4 : 0, destinations), 0, `height:100vh;background:${ui.ground}`)}`;
  await Promise.allSettled([...document.images].map((image) => image.decode()));
}
