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
  const isAround = (track) => track.contains(element) && nodes.get(track)?.controls.length < 12;
  return [...sliders].find((node) => isTold(node) && isAround(trackOf(node.element)));
}

function trackOf(knob) {
  const length = ({ offsetWidth, offsetHeight }) => Math.max(offsetWidth, offsetHeight);
  let track = knob;
  const isTrack = (box) =>
    length(box) >= Math.max(80, 3 * Math.min(length(knob), 40)) &&
    (box === knob || getComputedStyle(box).transform === "none"); // A carrier moves with the knob.
  while (!isTrack(track) && track.parentElement) track = track.parentElement;
  return track;
}
