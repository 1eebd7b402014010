// Whether a control looks like a complaint, like a message, or as if it can't be used.

const ALARMING = /(^|[-_\s])(errors?|invalid|danger|fail(ed|ure)?|negative)($|[-_\s]|note|list)/i;
const ANNOUNCING = /success|alert|toast|flash|snackbar|notif|notice|message/i;

function isRed(element) {
  const [red, green, blue] = getComputedStyle(element).color.match(/[\d.]+/g).map(Number);
  return red > 140 && green < 0.45 * red && blue < 0.45 * red;
}

function lookOf(node) {
  const { element, type } = node;
  if (type === "action") {
    const isOff = (each) =>
      each?.matches(":disabled, [aria-disabled=true], [class*=disabled]:not([class*=':'])");
    return isOff(element) || isOff(element.closest("li")) ? "disabled" : "";
  }
  if (type !== "output") return element.ariaInvalid === "true" ? "alarm" : "";
  const around = [];
  for (let up = node; up?.parent?.parent && around.length < 4; up = up.parent)
    around.push(up.element);
  const classes = around.map((each) => each.getAttribute("class") ?? "").join(" ");
  if (ALARMING.test(classes.replace(/\S*[:[]\S*/g, "")) || isRed(element)) return "alarm";
  const isLive = element.closest("[role=alert], [role=status], [aria-live], output");
  return isLive || ANNOUNCING.test(classes) ? "notice" : "";
}
