// The page's language. Its words come from one catalogue for each, and a change raises the event "languageswitch".
import {$} from './common.js';
import {store, stored} from './store.js';
import en from './words_en.js';
import zh from './words_zh.js';

const catalogues = {en, zh};

export let language = [stored().language, ...navigator.languages.map(tag => tag.toLowerCase().split('-')[0]), 'en']
  .find(code => Object.keys(catalogues).includes(code));
export let words = catalogues[language];

// translate fills in the elements that name an entry of the catalogue.
export function translate() {
  document.documentElement.lang = words.tag;
  document.title = words.title;
  for (const node of document.querySelectorAll('[data-text]')) node.textContent = words[node.dataset.text];
  for (const node of document.querySelectorAll('[data-label]')) node.setAttribute('aria-label', words[node.dataset.label]);
  for (const node of document.querySelectorAll('[data-placeholder]')) node.placeholder = words[node.dataset.placeholder];
  $('#language').lang = catalogues[otherLanguage()].tag;
}

const otherLanguage = () => language === 'en' ? 'zh' : 'en';

export function switchLanguage() {
  language = otherLanguage();
  words = catalogues[language];
  store(kept => { kept.language = language; });
  translate();
  dispatchEvent(new Event('languageswitch'));
}
