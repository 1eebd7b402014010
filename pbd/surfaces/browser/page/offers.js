// A bar that offers the suggested step, as the browser's window may cover the terminal.

const OFFER_KEYS = { F8: "step", F9: "all" };

let bar = null;

function offer(words) {
  bar?.remove();
  bar = null;
  if (!words) return;
  bar = document.createElement("pbd-offer");
  bar.popover = "manual";
  bar.style.cssText = `all: initial; position: fixed; inset: auto 12px 12px auto; max-width: 60vw;
    padding: 6px 10px; border: 2px solid #f0a; border-radius: 6px; background: white;
    color: black; font: 14px/28px system-ui, sans-serif`;
  const part = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const buttons = [part("button", "Do it (F8)"), part("button", "Go on (F9)")];
  for (const button of buttons) button.style.cssText = "margin-left: 8px; font: inherit";
  bar.attachShadow({ mode: "closed" }).append(part("span", words), ...buttons);
  barButtons = buttons;
  document.documentElement.append(bar);
  bar.showPopover();
  // It must not cover the control that it speaks of.
  const [own, marked] = [bar, outline?.effect.target].map((each) => each?.getBoundingClientRect());
  if (marked && marked.bottom > own.top && marked.right > own.left)
    bar.style.inset = "12px 12px auto auto";
}

let barButtons = [];

/** True if the event is the bar's. The page must not hear of it, or its menus would close. */
function takenByBar(event) {
  const byKey = event.type.startsWith("key") && OFFER_KEYS[event.key];
  if (!bar || !(byKey || event.target === bar)) return false;
  swallow(event);
  const isUnder = (button) => {
    const { left, right } = button.getBoundingClientRect();
    return left <= event.clientX && event.clientX <= right;
  };
  const clicked = event.type === "click" && ["step", "all"][barButtons.findIndex(isUnder)];
  const accepts = event.type === "keydown" && !event.repeat ? byKey : clicked;
  if (accepts && event.isTrusted) tell({ accepts });
  return true;
}
