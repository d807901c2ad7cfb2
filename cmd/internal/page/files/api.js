// Calls to the server.

// A Failure has the code of the server's refusal, or else "silent", "unreachable" or "broken".
export class Failure extends Error {
  constructor(code, word) {
    super(code);
    this.code = code;
    this.word = word; // the one that could not be read, if the server names it
  }
}

// ask posts a request and returns the reply. It throws a Failure if the server refuses, if none has come
// after so many seconds, or if something else, such as a proxy, answers in the server's place.
export async function ask(route, request, seconds, controller = new AbortController()) {
  const timer = setTimeout(() => controller.abort(), 1000 * seconds);
  let response, text;
  try {
    response = await fetch(`api/${route}`, {method: 'POST', body: JSON.stringify(request), signal: controller.signal});
    text = await response.text();
  } catch {
    throw new Failure(controller.signal.aborted ? 'silent' : 'unreachable');
  } finally {
    clearTimeout(timer);
  }
  const reply = parse(text);
  if (response.ok && (reply?.round || reply?.numbers)) return reply;
  throw new Failure(refusals.includes(reply?.code) ? reply.code : 'broken', reply?.word);
}

const refusals = ['timeout', 'limit', 'busy', 'numbers', 'target', 'round', 'invalid'];

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
