// Copies a text for the user to paste elsewhere.
import {words} from './words.js';

/**
 * copy shows the text in a field and copies it. A browser may refuse that, as it does without HTTPS; the user must then do it.
 * @param {string} text
 * @param {HTMLTextAreaElement} field
 * @returns {Promise<string>} what to tell the user
 */
export async function copy(text, field) {
  field.value = text;
  field.hidden = false;
  try {
    await navigator.clipboard.writeText(text);
    return words.copied;
  } catch {
    field.select();
    return document.execCommand('copy') ? words.copied : words.copyThis;
  }
}
