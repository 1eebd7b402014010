// A page's own sliders. However one is moved, the step is to set it to its new value.

const isSlider = (element) => element.role === "slider" && element.localName !== "input";
const sliders = new Set();

function movedSliders() {
  for (const node of sliders) if (!node.element.isConnected) sliders.delete(node);
  return [...sliders].filter((node) => isTold(node) && valueOf(node) !== node.value);
}

/** Returns whether any had been moved. */
function tellSliders() {
  const moved = reporting ? movedSliders() : [];
  for (const node of moved) act("set", node, (node.value = valueOf(node)));
  return moved.length > 0;
}

/** The nearest slider's knob, if the element is a part of its track. */
function sliderAround(element) {
  for (const node of sliders) if (isTold(node) && trackOf(node.element).contains(element)) return node;
  return null;
}

function trackOf(knob) {
  const length = ({ offsetWidth, offsetHeight }) => Math.max(offsetWidth, offsetHeight);
  let track = knob;
  while (length(track) < Math.max(80, 3 * Math.min(length(knob), 40)) && track.parentElement)
    track = track.parentElement;
  return track;
}
