// The notice that shows until the page has loaded. It offers to try again if loading fails or stalls.
// This script comes first and imports nothing, so that it runs when the others cannot.

const longestSilence = 15_000; // milliseconds
const states = document.documentElement.classList;
let stallTimer = 0;

function awaitProgress() {
  states.remove('stalled');
  clearTimeout(stallTimer);
  stallTimer = setTimeout(() => states.add('stalled'), longestSilence);
}

awaitProgress();
addEventListener('loadprogress', awaitProgress);
addEventListener('loadfailure', () => states.add('unloaded'));
addEventListener('error', () => states.add('unloaded'), {capture: true}); // a script's failure to load does not bubble

// Only a reload is sure to help: the host may by now have another build than this document's.
addEventListener('click', ({target}) => {
  if (target === document.getElementById('reload')) location.reload();
});
