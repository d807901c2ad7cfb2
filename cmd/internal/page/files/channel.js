// How the page asks when "make24 serve" serves it. The static site has a channel.js of its own, with these exports too.

/** The page's words for a wait, for a reply that is late, and for one that cannot come. */
export const troubles = {waiting: 'waiting', late: 'silent', lost: 'unreachable'};

/** ready resolves when the page has loaded. */
export const ready = Promise.resolve();

/**
 * connect returns the function that posts a request. That is told how long the page will wait, but the server has its own limit.
 * @param {AbortSignal} signal
 * @returns {Promise<(route: string, body: string, seconds: number) => Promise<{status: number, text: string}>>}
 */
export const connect = async signal => async (route, body) => {
  const response = await fetch(`api/${route}`, {method: 'POST', body, signal});
  return {status: response.status, text: await response.text()};
};
