// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Makes the REST calls, and says in plain words why one has failed.
import {byId} from './dom.js';

/**
 * @typedef {{id: string, user: string, queue: string, name: string, type: string, state: string,
 *     startTime: number, outcome: string, protected?: boolean, held?: boolean, memoryMb?: number,
 *     vcores?: number, launchTime?: number, namePattern?: string, paused?: boolean,
 *     cause?: string}} Application
 * @typedef {{id: string, selection: string, setBy: string, reason: string | null, setTime: number,
 *     endTime: number, refused?: number, maxRunning?: number, held?: number, running?: number,
 *     includeProtected?: boolean, owner?: string, letGoAtEnd?: number, progress?: Progress,
 *     pause?: boolean, paused?: number, pausedMasters?: Size}} Rule
 * @typedef {{memoryMb: number, vcores: number}} Size
 * @typedef {{ended: number, countedSince: number, endedPerHour?: number, throughTime?: number}} Progress
 * @typedef {{option?: string, nearMatch?: string, message: string}} Warning
 * @typedef {{applications: Application[], notSelected?: {id: string, cause: string}[],
 *     spared: Record<string, number>, warnings?: Warning[], batchId?: string, block?: Rule,
 *     protectedApplications?: Application[], keptApplications?: Application[],
 *     newMatches?: number, stopCause?: string}} Report
 * @typedef {{key: string, waiting: number, running: number, memoryMb: number, vcores: number,
 *     oldestStartTime: number, recent: number, held?: number, apps?: string[], alsoSelected?: number,
 *     filter?: Record<string, string[]>, user?: string, queue?: string, name?: string,
 *     paused?: number, value?: string}} Group
 * @typedef {{groups: Group[], omittedGroups?: number, ungrouped?: number,
 *     usageHidden?: number, clusterMemoryMb?: number}} Summary
 * @typedef {{rules: Rule[], remaining?: Rule[], warnings?: Warning[],
 *     liveMatches?: number, protectedMatches?: number, stopCause?: string, previous?: Rule,
 *     overlaps?: Rule[], wouldStart?: number, wouldResume?: number, wouldPause?: Application[],
 *     wouldFree?: Size}} Rules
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
/** How long to wait for a call that changes nothing, and for a lift. */
const SHORT_WAIT_S = 15;
/** What the server is told to give a new rule. The page waits a little longer. */
const RULE_WAIT_S = 30;
/** Longer than the server's own timeout of a batch. */
const KILL_WAIT_S = 11 * 60;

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
 * @param {(body: Body) => unknown} isOurs a gateway can answer with 200 and other JSON
 * @param {object} [options] the body
 * @returns {Promise<Answer<Body>>}
 */
async function call(method, path, isOurs, options, seconds = SHORT_WAIT_S) {
  const url = new URL(ROOT + path);
  const user = new URLSearchParams(location.search).get('user.name');
  if (user) {
    url.searchParams.set('user.name', user);
  }
  const signal = AbortSignal.timeout(seconds * 1000);
  const response = await fetch(url, {
    method,
    body: options && JSON.stringify(options),
    headers: {
      'Content-Type': 'application/json',
      [byId('csrf-header', HTMLInputElement).value]: 'true',
    },
    redirect: 'manual',
    signal,
  }).catch(() => {
    throw new Failure(signal.aborted ? `The ResourceManager has not answered for ${seconds} seconds.`
      : 'The connection to the ResourceManager failed.', false);
  });
  const body = await response.json().catch(() => null);
  if (body?.error?.kind && (body.applications ?? body.groups ?? body.blocks ?? body.holds)) {
    throw new Failure(body.error.message, body.error.kind !== 'UNCONFIRMED');
  }
  if (!body || !response.ok || !isOurs(body)) {
    throw new Failure(explain(response), false);
  }
  return {
    body,
    complete: response.status === 200,
    // Hadoop sends this header twice.
    now: Date.parse(response.headers.get('Date')?.match(/^.*?GMT/)?.[0] ?? '') || Date.now(),
    // If a gateway has dropped the header, no application counts as a later arrival.
    selectedAt: Number(response.headers.get('Batch-Kill-Selected-At') ?? Number.MAX_SAFE_INTEGER),
  };
}

/** @param {Report} body */
const isReport = (body) => Array.isArray(body.applications) && body.spared;

/**
 * Makes a call about blocks or holds, and gives their list one name.
 * @param {string} method
 * @param {string} noun
 * @param {string} path what follows the address of that kind
 * @param {(rules: Rule[]) => unknown} isOurs
 * @param {object} [options]
 * @param {number} [seconds]
 * @returns {Promise<Answer<Rules>>}
 */
async function callRules(method, noun, path, isOurs, options, seconds) {
  const list = `${noun}s`;
  /** @type {Answer<Record<string, Rule[]>>} */
  const answer = await call(method, `/${list}${path}`,
    (body) => Array.isArray(body[list]) && isOurs(body[list]), options, seconds);
  return {...answer, body: {...answer.body, rules: answer.body[list]}};
}

export const rest = {
  /** @returns {Promise<Answer<Status>>} */
  status: () => call('GET', '', (body) => Array.isArray(body.batches)),
  /** @type {(grouping: string, order: string) => Promise<Answer<Summary>>} */
  summary: (grouping, order) =>
    call('GET', `/summary?groupBy=${grouping}&sortBy=${order}`, (body) => Array.isArray(body.groups)),
  /** @type {(filters: object) => Promise<Answer<Report>>} */
  preview: (filters) => call('POST', '', isReport, {...filters, dryRun: true}),
  /** @type {(options: object) => Promise<Answer<Report>>} */
  kill: (options) => call('POST', '', isReport, options, KILL_WAIT_S),
  /** @type {(noun: string) => Promise<Answer<Rules>>} */
  listRules: (noun) => callRules('GET', noun, '', () => true),
  /** @type {(noun: string, options: object) => Promise<Answer<Rules>>} */
  previewRule: (noun, options) =>
    callRules('POST', noun, '', ([rule]) => rule?.selection, {...options, dryRun: true}),
  /** @type {(noun: string, options: object) => Promise<Answer<Rules>>} */
  setRule: (noun, options) => callRules('POST', noun, '', ([rule]) => rule?.selection,
    {...options, timeout: `${RULE_WAIT_S}s`}, RULE_WAIT_S + SHORT_WAIT_S),
  /** @type {(id: string, options: object) => Promise<Answer<Rules>>} */
  changeHold: (id, options) => callRules('POST', 'hold', `/${encodeURIComponent(id)}`,
    ([rule]) => rule?.id === id, {...options, timeout: `${RULE_WAIT_S}s`}, RULE_WAIT_S + SHORT_WAIT_S),
  /** @type {(noun: string, id: string, dryRun?: boolean) => Promise<Answer<Rules>>} */
  liftRule: (noun, id, dryRun) => callRules('DELETE', noun,
    `/${encodeURIComponent(id)}${dryRun ? '?dryRun=true' : ''}`, ([rule]) => rule?.id === id),
  /** @returns {Promise<Answer<{out: boolean}>>} */
  signOut: () => call('DELETE', '/login', (body) => body.out),
};
