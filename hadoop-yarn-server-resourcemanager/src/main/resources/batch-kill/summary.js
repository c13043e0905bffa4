// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Shows who is filling the cluster.
import {failureOf, rest} from './api.js';
import {byId, element, message, table} from './dom.js';
import {count, duration, number, shown} from './words.js';

/** @import {Answer, Group, Summary} from './api.js' */

/** @type {Record<string, string>} */
const OPTION_OF_GROUPING =
  {user: 'user', queue: 'queue', name: 'appName', pattern: 'appName', type: 'appTypes', tag: 'appTags',
    app: 'apps'};
const groupBy = byId('group-by', HTMLSelectElement);
const sortBy = byId('sort-by', HTMLSelectElement);
let calls = 0;
let hasFailed = false;

/** @type {(option: string, value: string) => void} */
let select;

/**
 * A group that no filter names exactly comes with its ids.
 * @param {string} grouping
 * @param {Group} group
 * @returns {Node}
 */
function selectButton(grouping, {key, apps}) {
  return element('button', {
    type: 'button',
    ariaLabel: `Preview the ${grouping} ${shown(key)}`,
    onclick: () => apps ? select('apps', apps.join(',')) : select(OPTION_OF_GROUPING[grouping], key),
  }, 'Preview');
}

/**
 * @param {string} grouping
 * @param {Answer<Summary>} answer
 */
function show(grouping, {body, now}) {
  /**
   * @param {string} title
   * @param {(group: Group) => number} figure
   * @returns {import('./dom.js').Column<Group>}
   */
  const figures = (title, figure) => ({title, kind: 'number', cell: (row) => number(figure(row))});
  /** @type {(title: string, key: 'name' | 'user' | 'queue') => import('./dom.js').Column<Group>} */
  const texts = (title, key) => ({title, kind: 'text', cell: (row) => shown(row[key] ?? '')});
  const {clusterMemoryMb} = body;
  byId('summary').replaceChildren(body.groups.length === 0
    ? message('note', body.ungrouped ? 'No application has a tag.' : 'You can see no live application.')
    : table([
      {title: grouping[0].toUpperCase() + grouping.slice(1), kind: 'text', cell: (row) => shown(row.key)},
      {title: 'Select', cell: (row) => selectButton(grouping, row)},
      ...grouping === 'app' ? [texts('Name', 'name'), texts('User', 'user'), texts('Queue', 'queue')] : [],
      figures('Waiting', (row) => row.waiting),
      ...body.groups.some((row) => row.held) ? [figures('Of these, held', (row) => row.held ?? 0)] : [],
      figures('Running', (row) => row.running),
      figures('Memory, MB', (row) => row.memoryMb),
      ...clusterMemoryMb
        ? [figures('% of cluster', (row) => Math.round(100 * row.memoryMb / clusterMemoryMb))] : [],
      figures('VCores', (row) => row.vcores),
      {title: 'Oldest', kind: 'number', cell: (row) => duration(now - row.oldestStartTime)},
      figures('New in 5 minutes', (row) => row.recent),
      ...body.groups.some((row) => row.alsoSelected)
        ? [figures('Others that fit the pattern', (row) => row.alsoSelected ?? 0)] : [],
    ], body.groups));
  byId('summary-note').textContent = [
    `As of ${new Date(now).toLocaleTimeString()}.`,
    body.omittedGroups && `Not shown: ${count(body.omittedGroups, 'smaller group')}.`,
    body.ungrouped && `Without a tag: ${count(body.ungrouped)}.`,
    body.usageHidden && `Memory and cores leave out ${count(body.usageHidden)} that you may not view.`,
  ].filter(Boolean).join(' ');
}

/** @returns {Promise<void>} */
export async function refreshSummary() {
  const thisCall = ++calls;
  const grouping = groupBy.value;
  hasFailed = false;
  byId('summary-note').textContent = 'Counting…';
  try {
    const answer = await rest.summary(grouping, sortBy.value);
    if (thisCall === calls) {
      show(grouping, answer);
    }
  } catch (thrown) {
    if (thisCall === calls) {
      hasFailed = true;
      byId('summary-note').textContent = '';
      byId('summary').replaceChildren(message('bad', failureOf(thrown).message));
    }
  }
}

export function retrySummary() {
  if (hasFailed) {
    refreshSummary();
  }
}

/** @param {(option: string, value: string) => void} onSelect */
export function startSummary(onSelect) {
  select = onSelect;
  groupBy.onchange = sortBy.onchange = refreshSummary;
  byId('summary-refresh').onclick = refreshSummary;
  refreshSummary();
}
