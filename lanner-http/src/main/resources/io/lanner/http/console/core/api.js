// Calls the HTTP API as the person who has signed in.

import { Shared } from "./view.js";

/** Local storage belongs to this origin alone, whereas a cookie would also go to the host's other ports. */
const SESSION_KEY = "lanner.session";

/** @type {() => {user: string, token: string} | null} */
const storedSession = () => JSON.parse(localStorage.getItem(SESSION_KEY) ?? "null");

export const session = new Shared(storedSession());
addEventListener("storage", (event) => event.key === SESSION_KEY && session.set(storedSession()));

/** Rises whenever something has been changed from here, so that what is shown is fetched again. */
export const changes = new Shared(0);
export const announceChange = () => changes.set(changes.value + 1);

export class Problem extends Error {
  /**
   * @param {number} status 0 if no answer came
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }

  /** @param {unknown} failure */
  static of(failure) {
    return failure instanceof Problem
      ? failure
      : new Problem(0, failure instanceof Error ? failure.message : String(failure));
  }
}

/** @type {(params: Params) => string} */
export function queryOf(params) {
  const pairs = Object.entries(params).filter(([, value]) => value != null && value !== "" && value !== false);
  return pairs
    .map(([name, value], index) => `${index ? "&" : "?"}${name}=${encodeURIComponent(String(value))}`)
    .join("");
}

/** @type {(method: string, route: string, params: Params, body?: object, headers?: Record<string, string>) => Promise<Response>} */
export async function request(method, route, params, body, headers = {}) {
  const token = session.value?.token;
  const response = await fetch(`api/${route}${queryOf(params)}`, {
    method,
    headers: { ...(token ? { Authorization: `Bearer ${token}` } : {}), Prefer: "problem-in-body", ...headers },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Problem(
      0,
      method === "GET"
        ? "the server does not answer"
        : "the server does not answer, so this may or may not have been done",
    );
  });
  // A message's own body may have the type of a problem, but only a message has an id.
  if (response.headers.get("Content-Type") === "application/problem+json" && !response.headers.has("Lanner-Id")) {
    const { status, detail } = await response.json();
    if (status === 401 && token && token === session.value?.token) remember(null);
    throw new Problem(status, detail);
  }
  if (!response.ok)
    throw new Problem(response.status, `something between here and the server answered ${response.status}`);
  return response;
}

/** @type {<R extends keyof Api.Reads>(route: R, params: Params) => Promise<Api.Reads[R]>} */
export const get = async (route, params) => (await request("GET", route, params)).json();

/** @type {(method: string, route: string, params: Params, body?: object, headers?: Record<string, string>) => Promise<Api.Answer>} */
export async function change(method, route, params, body, headers) {
  try {
    const response = await request(method, route, params, body, headers);
    return response.status === 204 ? /** @type {Api.Answer} */ ({}) : await response.json();
  } finally {
    announceChange();
  }
}

/** @param {string} authorization the header; empty to go by the browser's certificate */
export async function signIn(authorization) {
  remember(
    await (
      await request("POST", "session", {}, undefined, authorization ? { Authorization: authorization } : {})
    ).json(),
  );
}

export async function signOut() {
  await request("DELETE", "session", {}).catch(() => {});
  remember(null);
}

/** @param {typeof session.value} value */
function remember(value) {
  if (value) localStorage.setItem(SESSION_KEY, JSON.stringify(value));
  else localStorage.removeItem(SESSION_KEY);
  session.set(value);
}
