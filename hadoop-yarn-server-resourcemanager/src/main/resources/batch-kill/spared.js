// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// The one list of spared applications. It is kept in the tab's storage, and shown at all times.
import {byId, element, message, table} from './dom.js';
import {count, number, shown} from './words.js';

/**
 * @import {Filters} from './selection.js'
 * @typedef {{id: string, user?: string, name?: string}} Spared
 */

const STORAGE_KEY = 'batch-kill-spared';
const MOST_ROWS = 200;

/** @type {Map<string, Spared>} */
const spared = new Map();
/** @type {() => void} */
let onChange = () => {};

/**
 * @param {string} id
 * @returns {boolean}
 */
export function isSpared(id) {
  return spared.has(id);
}

/** @returns {number} */
export function countSpared() {
  return spared.size;
}

/** @param {Spared[]} apps */
export function spare(apps) {
  apps.forEach(({id, user, name}) =>
    spared.set(id, {id, user: user && shown(user), name: name && shown(name)}));
  save();
}

/** @param {Spared[]} apps */
export function stopSparing(apps) {
  apps.forEach(({id}) => spared.delete(id));
  save();
}

/**
 * The typed ids that are not in the list yet, spelt as the ResourceManager spells them.
 * @param {Filters} filters
 * @returns {string[]}
 */
export function newIdsIn({excludeApps = ''}) {
  return String(excludeApps).split(/[\s,]+/).filter(Boolean)
    .map((word) => word.replace(/^(?:application|job)_(\d+)_0*(\d+)$/,
      (_, start, serial) => `application_${start}_${serial.padStart(4, '0')}`))
    .filter((id) => !spared.has(id));
}

/**
 * @param {Filters} filters
 * @returns {Filters} the same, with every spared application among the exclusions
 */
export function withSpared(filters) {
  const ids = [...spared.keys(), ...newIdsIn(filters)];
  return ids.length === 0 ? filters : {...filters, excludeApps: ids.join(',')};
}

/**
 * @param {Spared} app
 * @returns {Node}
 */
function removeButton(app) {
  return element('button', {type: 'button', ariaLabel: `Stop sparing ${app.id}`, onclick: () => {
    stopSparing([app]);
    byId('spared-title').focus();
  }}, 'Stop sparing');
}

function save() {
  const all = [...spared.values()];
  byId('spared-title').textContent = `Spared: ${count(all.length)}`;
  byId('spare-none').hidden = all.length === 0;
  byId('spared').replaceChildren(all.length === 0 ? '' : table([
    {title: 'Name', kind: 'main', cell: (app) => app.name ?? '(not seen in a preview)'},
    {title: 'User', kind: 'text', cell: (app) => app.user ?? ''},
    {title: 'Remove', cell: removeButton},
    {title: 'ID', cell: (app) => app.id},
  ], all.slice(0, MOST_ROWS)), all.length > MOST_ROWS ? `And ${number(all.length - MOST_ROWS)} more.` : '');
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(all));
  } catch {
    byId('spared').prepend(message('bad', 'The browser cannot store this list, so a reload may lose its'
      + ' latest changes. Spare by user, name or tag instead.'));
  }
  onChange();
}

/** @param {() => void} listener is called after each change */
export function startSpared(listener) {
  /** @type {Spared[]} */
  const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]');
  stored.forEach((app) => spared.set(app.id, app));
  save();
  onChange = listener;
  byId('spare-none').onclick = () => stopSparing([...spared.values()]);
}
