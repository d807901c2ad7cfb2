// Shows the tab that the address names.
import {$} from './common.js';
import './keys.js';
import {enterPlay} from './play.js';
import {enterSolve} from './solve.js';
import {switchLanguage, translate} from './words.js';

function showView() {
  const [name, query = ''] = location.hash.split(/\?(.*)/);
  const shown = name === '#solve' ? 'solve' : 'play';
  for (const view of ['play', 'solve']) {
    $(`#${view}-link`).setAttribute('aria-current', view === shown ? 'page' : 'false');
    $(`#${view}-view`).hidden = view !== shown;
  }
  if (shown === 'solve') enterSolve(query);
  else enterPlay();
}

$('#language').addEventListener('click', switchLanguage);
addEventListener('hashchange', showView);
translate();
showView();
