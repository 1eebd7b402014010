// Whether the page is still at work on an action, and whether it responded to one at all.

const LONGEST_TIMER = 1000; // Longer ones dismiss messages and poll; they are no response.
const LONGEST_CHAIN = 3;

const later = setTimeout.bind(window);
const awaited = new Set();
let awaiting = false;
let chain = 0; // How many timers led to the code that is running.

function intercept(owner, name, replacement) {
  if (typeof owner[name] === "function")
    owner[name] = new Proxy(owner[name], { apply: replacement });
}

function watchTimers(start, cancel) {
  intercept(window, start, (original, self, [callback, ...rest]) => {
    if (typeof callback !== "function") return original.call(window, callback, ...rest);
    if (start === "setTimeout") noteResponse();
    const counts = awaiting && chain < LONGEST_CHAIN && !(rest[0] > LONGEST_TIMER);
    const depth = counts ? chain + 1 : Infinity;
    const run = function (...values) {
      awaited.delete(start + id);
      chain = depth;
      try {
        return callback.apply(this, values);
      } finally {
        chain = 0;
      }
    };
    const id = original.call(window, run, ...rest);
    if (counts) awaited.add(start + id);
    return id;
  });
  intercept(window, cancel, (original, self, [id]) => {
    awaited.delete(start + id);
    return original.call(window, id);
  });
}

watchTimers("setTimeout", "clearTimeout");
watchTimers("requestAnimationFrame", "cancelAnimationFrame");
for (const [owner, name] of [
  [window, "fetch"],
  [window, "open"],
  [window, "postMessage"],
  [XMLHttpRequest.prototype, "send"],
  [WebSocket.prototype, "send"],
  [Storage.prototype, "setItem"],
  [History.prototype, "pushState"],
]) {
  intercept(owner, name, (original, self, values) => {
    noteResponse();
    return Reflect.apply(original, self, values);
  });
}

let wake = () => {};

/** Resolves when the page changes, and at the latest after so many milliseconds. */
function nextChange(most) {
  return new Promise((resolve) => {
    wake = resolve;
    later(resolve, most);
  });
}

/** Lets what the page has already queued go first, as frameworks draw in a task of their own. */
function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
