// Shows the tab that the address names.
import {ready} from './channel.js';
import {$} from './common.js';
import './keys.js';
import {enterDaily, enterPlay} from './play.js';
import {enterSheets} from './sheets.js';
import {enterSolve} from './solve.js';
import {switchLanguage, translate} from './words.js';

function showView() {
  const [name, query = ''] = location.hash.split(/\?(.*)/);
  const shown = {'#solve': 'solve', '#sheets': 'sheets'}[name] ?? 'play';
  for (const view of ['play', 'solve', 'sheets']) {
    $(`#${view}-link`).setAttribute('aria-current', view === shown ? 'page' : 'false');
    $(`#${view}-view`).hidden = view !== shown;
  }
  if (shown === 'solve') enterSolve(query);
  else if (shown === 'sheets') enterSheets(query);
  else if (name === '#daily') enterDaily(query);
  else enterPlay();
}

$('#language').addEventListener('click', switchLanguage);
addEventListener('hashchange', showView);
translate();
showView();
ready.then(() => { $('#loading').hidden = true; });
