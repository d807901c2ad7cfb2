// What the browser keeps between visits. It is a stored format: see docs/play.md before changing it.

const name = 'make24';
const version = 1;

const isObject = value => typeof value === 'object' && value !== null && !Array.isArray(value);

let kept = {version, rounds: {}, best: {}};
let mayWrite = true;

// stored returns what is kept, with whatever another tab has added. If the storage is closed to the page,
// or holds the format of a later release, it is left alone, and the game lives in memory.
export function stored() {
  if (!mayWrite) return kept;
  try {
    const found = JSON.parse(localStorage.getItem(name));
    if (found?.version > version) mayWrite = false;
    else if (found?.version === version && isObject(found.rounds) && isObject(found.best)) kept = found;
  } catch {
    // Damaged text is replaced by the next change.
  }
  return kept;
}

// store lets a function change what is kept, and writes that back.
export function store(change) {
  const changed = stored();
  change(changed);
  kept = changed;
  try {
    if (mayWrite) localStorage.setItem(name, JSON.stringify(kept));
  } catch {
    mayWrite = false;
  }
}
