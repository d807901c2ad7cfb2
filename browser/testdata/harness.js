// The test's proxy puts this before the page's own scripts. It records faults, and gives the test the clock,
// so that nothing depends on how fast the machine is.
window.faults = [];
for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation']) {
  addEventListener(type, event => faults.push(event.message ?? `${type}: ${event.reason?.stack ?? event.blockedURI}`));
}

// The time stands still, and lasts through a reload.
sessionStorage.now ??= Date.UTC(2027, 2, 14, 12);
window.Date = class extends Date {
  constructor(time = Date.now()) { super(time); }
  static now() { return Number(sessionStorage.now); }
};

const timers = new Map();
let lastTimer = 0;
window.setTimeout = (run, delay) => {
  timers.set(++lastTimer, {run, due: Date.now() + delay});
  return lastTimer;
};
window.clearTimeout = id => timers.delete(id);

window.passTime = milliseconds => {
  sessionStorage.now = Date.now() + milliseconds;
  for (const [id, {run, due}] of timers) {
    if (due <= Date.now() && timers.delete(id)) run();
  }
};

window.isFrozen = false;
addEventListener('storage', event => isFrozen && event.stopImmediatePropagation());

// The static site's workers: a test may hold their requests, and sets their time limit.
Object.assign(window, {heldRequests: null, searchTime: 60_000, workersEnded: 0});
window.Worker = class extends Worker {
  postMessage(message) {
    if (heldRequests) heldRequests.push(() => this.postMessage(message));
    else if (!message.route) super.postMessage(message);
    else super.postMessage({...message, milliseconds: searchTime});
  }
  terminate() {
    workersEnded++;
    super.terminate();
  }
};
window.releaseRequests = () => {
  const held = heldRequests;
  heldRequests = null;
  for (const send of held) send();
};

window.$ = selector => document.querySelector(selector);
window.$$ = selector => [...document.querySelectorAll(selector)];

// shown returns the text of an element, with single spaces, or '' if it is hidden.
window.shown = selector => $(selector)?.checkVisibility() ? $(selector).innerText.replace(/\s+/g, ' ').trim() : '';

// inView reports whether an element has a size, and lies within the screen and within whatever scrolls it.
window.inView = selector => {
  const box = $(selector).getBoundingClientRect();
  const frame = $(selector).closest('#notes')?.getBoundingClientRect() ?? {top: 0, bottom: innerHeight};
  return box.height > 0 && box.left >= 0 && box.right <= innerWidth &&
    box.top >= Math.max(0, frame.top) - 1 && box.bottom <= Math.min(innerHeight, frame.bottom) + 1;
};

// lineCount returns the count of lines that an element's text takes.
window.lineCount = node => {
  const range = document.createRange();
  range.selectNodeContents(node);
  return range.getClientRects().length;
};
