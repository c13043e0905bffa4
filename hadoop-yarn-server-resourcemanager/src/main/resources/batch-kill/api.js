// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Makes the REST calls, and says in plain words why one has failed.
import {byId} from './dom.js';

/**
 * @typedef {{id: string, user: string, queue: string, name: string, type: string, state: string,
 *     startTime: number, outcome: string}} Application
 * @typedef {{id: string, selection: string, setBy: string, reason: string | null, endTime: number,
 *     refused: number}} Block
 * @typedef {{option?: string, message: string}} Warning
 * @typedef {{applications: Application[], notSelected?: {id: string, cause: string}[],
 *     spared: Record<string, number>, warnings?: Warning[], batchId?: string, block?: Block,
 *     newMatches?: number, stopCause?: string}} Report
 * @typedef {{key: string, waiting: number, running: number, memoryMb: number, vcores: number,
 *     oldestStartTime: number, recent: number}} Group
 * @typedef {{groups: Group[], omittedGroups?: number, ungrouped?: number,
 *     usageHidden?: number}} Summary
 * @typedef {{blocks: Block[], remaining?: Block[], warnings?: Warning[],
 *     stopCause?: string}} Blocks
 * @typedef {{user: string, anonymous: boolean, administrator: boolean,
 *     batches: {selected: number, ended: number}[]}} Status
 */

/**
 * @template Body
 * @typedef {object} Answer
 * @property {Body} body
 * @property {boolean} complete whether the server has seen everything end
 * @property {number} now the server's time
 * @property {number} selectedAt when a preview began to select
 */

const ROOT = new URL('../../ws/v1/cluster/batch-kill', import.meta.url);
/** Longer than the server's own timeout of a batch. */
const LONGEST_CHANGE_MS = 11 * 60_000;
const LONGEST_READ_MS = 60_000;

/** A call that gave no result. */
export class Failure extends Error {
  /**
   * @param {string} text
   * @param {boolean} refused whether the server has said that nothing was changed
   */
  constructor(text, refused) {
    super(text);
    this.refused = refused;
  }
}

/**
 * @param {unknown} thrown
 * @returns {Failure}
 */
export function failureOf(thrown) {
  return thrown instanceof Failure ? thrown : new Failure(`The page has a bug: ${thrown}.`, false);
}

/**
 * @param {Response} response one that does not come from batch kill
 * @returns {string}
 */
function explain(response) {
  if (response.type === 'opaqueredirect') {
    return 'The request was sent elsewhere: this ResourceManager is now a standby, or your login'
      + ' has ended. Reload the page.';
  }
  if (response.status === 401 || response.status === 403) {
    return `The web server does not accept your login (HTTP ${response.status}). Log in again, and`
      + ' reload the page.';
  }
  return `The answer (HTTP ${response.status}) is incomplete, or does not come from batch kill. The`
    + ' ResourceManager may be restarting, or a gateway may have given up waiting.';
}

/**
 * Makes one call, or throws a Failure.
 * @template Body
 * @param {string} method
 * @param {string} path what follows the root, with its query string
 * @param {object} [options] the body
 * @returns {Promise<Answer<Body>>}
 */
export async function call(method, path, options) {
  const url = new URL(ROOT + path);
  const user = new URLSearchParams(location.search).get('user.name');
  if (user) {
    url.searchParams.set('user.name', user);
  }
  const response = await fetch(url, {
    method,
    body: options && JSON.stringify(options),
    headers: {
      'Content-Type': 'application/json',
      [byId('csrf-header', HTMLInputElement).value]: 'true',
    },
    redirect: 'manual',
    signal: AbortSignal.timeout(method === 'GET' ? LONGEST_READ_MS : LONGEST_CHANGE_MS),
  }).catch(() => {
    throw new Failure('The connection to the ResourceManager failed.', false);
  });
  const body = await response.json().catch(() => null);
  if (body?.error?.kind) {
    throw new Failure(body.error.message, body.error.kind !== 'UNCONFIRMED');
  }
  if (!body || !response.ok) {
    throw new Failure(explain(response), false);
  }
  return {
    body,
    complete: response.status === 200,
    now: Date.parse(response.headers.get('Date') ?? '') || Date.now(),
    // If a gateway has dropped the header, no application counts as a later arrival.
    selectedAt: Number(response.headers.get('Batch-Kill-Selected-At') ?? Number.MAX_SAFE_INTEGER),
  };
}
