// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Shows who is filling the cluster.
import {failureOf, rest} from './api.js';
import {byId, element, idLink, message, table} from './dom.js';
import {count, duration, moment, number, shown} from './words.js';

/**
 * @import {Answer, Group, Summary} from './api.js'
 * @import {Filters} from './selection.js'
 */

/** @type {Record<string, string>} */
const OPTION_OF_GROUPING =
  {user: 'user', queue: 'queue', name: 'appName', pattern: 'appName', type: 'appTypes', tag: 'appTags',
    app: 'apps'};
const groupBy = byId('group-by', HTMLSelectElement);
const sortBy = byId('sort-by', HTMLSelectElement);
let calls = 0;
let hasFailed = false;

/** @type {(filters: Filters) => void} */
let select;
/** Counts the presses of the rows' buttons, so that only the last one is answered. */
let presses = 0;

/**
 * Selects a group as it is now. Its key does that, unless the group comes with a filter or with ids.
 * @param {string} grouping
 * @param {Group} seen
 * @returns {Promise<void>}
 */
async function selectGroup(grouping, seen) {
  const press = ++presses;
  // Ids and a pattern's neighbours can be out of date. If the call fails, the preview will say why.
  const fresh = !seen.apps && grouping !== 'pattern' ? []
    : await rest.summary(grouping, sortBy.value).then(({body}) => body.groups, () => []);
  const {key, apps, filter} = fresh.find((group) => group.key === seen.key) ?? seen;
  if (press === presses) {
    select(filter ?? (apps ? {apps: apps.join(',')} : {[OPTION_OF_GROUPING[grouping]]: key}));
  }
}

/**
 * @param {string} grouping
 * @param {Group} group
 * @returns {Node}
 */
function selectButton(grouping, group) {
  const {key, apps, filter} = group;
  return element('button', {
    type: 'button',
    ariaLabel: `Preview the ${grouping} ${shown(key)}`,
    onclick: () => selectGroup(grouping, group),
  }, apps && !filter ? 'Preview by ids' : 'Preview');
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
  /** @type {(title: string, key: 'name' | 'user' | 'queue' | 'value') => import('./dom.js').Column<Group>} */
  const texts = (title, key) => ({title, kind: 'text', cell: (row) => shown(row[key] ?? '')});
  const memory = figures('Memory, MB', (row) => row.memoryMb);
  const {clusterMemoryMb} = body;
  byId('summary').replaceChildren(body.groups.length === 0
    ? message('note', body.ungrouped ? 'No application has a tag.' : `You can see no ${
      grouping === 'waiting' ? grouping : 'live'} application.`)
    : table([
      {title: grouping === 'waiting' ? 'Queue and cause' : grouping[0].toUpperCase() + grouping.slice(1),
        kind: 'text',
        cell: (row) => grouping === 'app' ? idLink(row.key) : shown(row.key)},
      ...grouping === 'waiting' ? [texts('Value', 'value')] : [],
      {title: 'Select', cell: (row) => selectButton(grouping, row)},
      ...grouping === 'app'
        ? [memory, texts('Name', 'name'), texts('User', 'user'), texts('Queue', 'queue')] : [],
      figures('Waiting', (row) => row.waiting),
      ...body.groups.some((row) => row.held) ? [figures('Of these, held', (row) => row.held ?? 0)] : [],
      figures('Running', (row) => row.running),
      ...body.groups.some((row) => row.paused) ? [figures('Of these, paused', (row) => row.paused ?? 0)] : [],
      ...grouping === 'app' ? [] : [memory],
      ...clusterMemoryMb
        ? [figures('% of cluster', (row) => Math.round(100 * row.memoryMb / clusterMemoryMb))] : [],
      figures('VCores', (row) => row.vcores),
      {title: 'Oldest', kind: 'number', cell: (row) => duration(now - row.oldestStartTime)},
      figures('New in 5 minutes', (row) => row.recent),
      ...body.groups.some((row) => row.alsoSelected)
        ? [figures('Others that fit the pattern', (row) => row.alsoSelected ?? 0)] : [],
    ], body.groups));
  byId('summary-note').textContent = [
    `As of ${moment(now)}.`,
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

/** @param {(filters: Filters) => void} onSelect */
export function startSummary(onSelect) {
  select = onSelect;
  groupBy.onchange = sortBy.onchange = refreshSummary;
  byId('summary-refresh').onclick = refreshSummary;
  refreshSummary();
}
