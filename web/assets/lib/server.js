// Calls to the server that handed out the page.

import { go, inAddress } from "plytale/lib/address.js";
import { forThisTab } from "plytale/lib/storage.js";
import { given, language, say } from "plytale/lib/words.js";

const TOKEN = "plytale-token";

export const isServed = given.page === "app";

export class Refusal extends Error {
  /** @param {string} cause @param {number} status 0 if there was no reply. */
  constructor(cause, status) {
    super(cause);
    this.status = status;
  }
}

/** Takes a token out of the address, so that no link or bookmark has it. True if there was one. */
export function takeToken() {
  const token = inAddress("token");
  if (!token) return false;
  forThisTab.set(TOKEN, token);
  go({ token: null }, { isStep: true });
  return true;
}

/**
 * @template T
 * @param {string} path
 * @param {{method?: string, query?: Record<string, string | undefined>, body?: BodyInit, signal?: AbortSignal}} options
 * @returns {Promise<T>}
 */
export async function call(path, { query = {}, ...options } = {}) {
  const url = new URL(path, location.href);
  for (const [name, value] of Object.entries({ ...query, lang: language })) {
    if (value !== undefined) url.searchParams.set(name, value);
  }
  const token = forThisTab.get(TOKEN);
  let status;
  let body;
  try {
    const reply = await fetch(url, { ...options, headers: token ? { Authorization: `Bearer ${token}` } : {} });
    [status, body] = [reply.status, await reply.json()];
  } catch {
    throw new Refusal(say("no-server"), 0);
  }
  if (status < 300) return body;
  throw new Refusal(status === 401 ? say("signed-out") : say("refused", { cause: causeIn(body) }), status);
}

/** @param {{error: string, skipped_items?: {line: number, reason: string}[]}} body */
const causeIn = ({ error, skipped_items: [first] = [] }) => (first ? remark(first) : error);

/** @param {{line: number, reason: string}} skipped */
export const remark = ({ line, reason }) => say("at-line", { line: `${line}`, reason });

/** What to tell the reader of a call that failed. Any other error is ours, and is thrown on. @param {unknown} error */
export function causeOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
