export const $ = selector => document.querySelector(selector);

// element takes its children as nodes or as plain text, so nothing is ever read as markup.
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// signs writes an expression as schools do. The slash within a fraction stays.
export const signs = text =>
  text.replaceAll(' * ', ' × ').replaceAll(' / ', ' ÷ ').replaceAll(' - ', ' − ').replaceAll('sqrt', '√');

export const sentence = text => `${text[0].toUpperCase()}${text.slice(1)}.`;

// ask calls the API, and throws an error with the status and the server's message if it refuses.
export async function ask(route, request) {
  const response = await fetch(`api/${route}`, {method: 'POST', body: JSON.stringify(request)})
    .catch(() => { throw new Error('the server cannot be reached'); });
  const reply = await response.json();
  if (!response.ok) throw Object.assign(new Error(reply.error), {status: response.status});
  return reply;
}
