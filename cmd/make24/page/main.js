import {$} from './common.js';
import './play.js';
import './solve.js';

function showView() {
  const view = location.hash === '#solve' ? '#solve' : '#play';
  for (const link of document.querySelectorAll('nav a')) {
    link.ariaCurrent = link.hash === view ? 'page' : null;
    $(`${link.hash}-view`).hidden = link.hash !== view;
  }
}

addEventListener('hashchange', showView);
showView();
