// Calls to the server.
import {connect, troubles} from './channel.js';

// A Failure has the code of the server's refusal, or else "silent", "unreachable" or "broken".
export class Failure extends Error {
  constructor(code, word, reason) {
    super(code);
    this.code = code;
    this.word = word; // the one that could not be read, if the server names it
    this.reason = reason;
  }
}

// ask posts a request and returns the reply. It throws a Failure if the server refuses, if none has come
// after so many seconds, or if something else, such as a proxy, answers in the server's place.
export async function ask(route, request, seconds, controller = new AbortController()) {
  let timer, response;
  try {
    const post = await connect(controller.signal);
    timer = setTimeout(() => controller.abort(), 1000 * seconds);
    response = await post(route, JSON.stringify(request), seconds);
  } catch {
    throw new Failure(controller.signal.aborted ? troubles.late : troubles.lost);
  } finally {
    clearTimeout(timer);
  }
  const reply = parse(response.text);
  if (response.status === 200 && (reply?.round || reply?.numbers || reply?.html)) return reply;
  throw new Failure(refusals.includes(reply?.code) ? reply.code : 'broken', reply?.word, reply?.error);
}

const refusals = ['timeout', 'limit', 'busy', 'numbers', 'target', 'round', 'count', 'method', 'title', 'invalid'];

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
