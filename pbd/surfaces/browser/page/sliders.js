// A page's own sliders. However one is moved, the step is to set it to its new value.

const isSlider = (element) => element.role === "slider" && element.localName !== "input";
const sliders = new Set();

let handled = []; // Those that the latest gesture was on. A page may move the others by itself.

const movedSliders = () => handled.filter((node) => isTold(node) && valueOf(node) !== node.value);

/** Returns whether any had been moved. */
function tellSliders() {
  const moved = reporting ? movedSliders() : [];
  for (const node of moved) act("set", node, (node.value = valueOf(node)));
  return moved.length > 0;
}

/** Whether the element is a slider's knob or a part of its track. */
function handleSliders(element) {
  for (const node of sliders) if (!node.element.isConnected) sliders.delete(node);
  const isAround = (track) => track.contains(element) && nodes.get(track)?.controls.length < 12;
  handled = [...sliders].filter((node) => isTold(node) && isAround(trackOf(node.element)));
  const isOwn = nodes.get(element)?.type === "number" || !element.closest("input, button, a");
  return isOwn && handled.length > 0;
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
