// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Lists a preview or an outcome. Only one page of rows is in the document, however long the list.
import {byId, element, table} from './dom.js';
import {count, duration, number, shown} from './words.js';

/** @import {Application} from './api.js' */

/**
 * @typedef {object} Sparing
 * @property {Set<string>} ids the applications that the person has spared
 * @property {() => void} onChange
 */

const ROWS_PER_PAGE = 15;
/** @type {Record<string, string>} */
const OUTCOMES = {
  WOULD_KILL: 'Would be killed',
  DENIED: 'Alive: you may not kill it',
  KILLED: 'Killed',
  FINISHED_FIRST: 'Ended by itself',
  GONE: 'Ended, and left the history',
  KILLING: 'May be alive: the kill was accepted',
  UNCONFIRMED: 'May be alive: no kill was confirmed',
  ENDED: 'Had ended already',
  UNKNOWN: 'Has left the history, or is now hidden from you',
  NO_MATCH: 'Alive: no longer fits',
  SPARED: 'Spared',
};
const search = byId('search', HTMLInputElement);

/** @type {Application[]} */
let all = [];
/** @type {Application[]} */
let found = [];
/** @type {Sparing | undefined} */
let sparing;
let first = 0;
let now = 0;

/**
 * @param {Application} app
 * @returns {boolean}
 */
export function isKillable(app) {
  return app.outcome === 'WOULD_KILL';
}

/**
 * @param {Application} app
 * @returns {string}
 */
function outcomeOf(app) {
  return OUTCOMES[isKillable(app) && sparing?.ids.has(app.id) ? 'SPARED' : app.outcome] ?? app.outcome;
}

/**
 * @param {Application} app
 * @returns {string | Node}
 */
function spareBox(app) {
  const box = element('input', {
    type: 'checkbox',
    id: `spare-${app.id}`,
    ariaLabel: `Spare ${app.id}`,
    checked: sparing?.ids.has(app.id),
    onchange: () => {
      spare([app], box.checked);
      byId(box.id).focus();
    },
  });
  return isKillable(app) ? box : '';
}

/**
 * @param {Application[]} apps
 * @param {boolean} spared
 */
function spare(apps, spared) {
  apps.filter(isKillable).forEach(({id}) => spared ? sparing?.ids.add(id) : sparing?.ids.delete(id));
  sparing?.onChange();
  showPage(first);
}

/** @param {number} from */
function showPage(from) {
  first = from;
  const rows = found.slice(first, first + ROWS_PER_PAGE);
  byId('applications').replaceChildren(table([
    ...sparing ? [{title: 'Spare', cell: spareBox}] : [],
    {title: 'Outcome', cell: outcomeOf},
    {title: 'ID', cell: ({id}) => element('a', {href: new URL(`../app/${id}`, import.meta.url).href,
      target: '_blank'}, id)},
    {title: 'User', kind: 'text', cell: (app) => shown(app.user)},
    {title: 'Name', kind: 'text', cell: (app) => shown(app.name)},
    {title: 'Queue', kind: 'text', cell: (app) => shown(app.queue)},
    {title: 'Type', cell: (app) => shown(app.type)},
    {title: sparing ? 'State' : 'State before', cell: (app) => app.state},
    {title: 'Age', kind: 'number', cell: (app) => duration(now - app.startTime)},
  ], rows));
  byId('position').textContent = (rows.length === 0 ? 'The search finds nothing.'
    : `${number(first + 1)} to ${number(first + rows.length)} of ${count(found.length)}.`)
    + (sparing && found !== all ? ' The search narrows only this list, and not the kill.' : '');
  byId('previous', HTMLButtonElement).disabled = first === 0;
  byId('next', HTMLButtonElement).disabled = first + rows.length >= found.length;
  byId('spare-found').textContent = `Spare the ${number(found.length)} found`;
  byId('spare-found').hidden = !sparing || found === all || found.length === 0;
  byId('spare-none').hidden = !sparing;
}

function applySearch() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  found = words.length === 0 ? all : all.filter((app) => {
    const text = `${app.id} ${app.user} ${app.name} ${app.queue} ${app.type} ${app.state} `
      + outcomeOf(app);
    const lowerCase = text.toLowerCase();
    return words.every((word) => lowerCase.includes(word));
  });
  showPage(0);
}

/**
 * @param {Application[]} applications
 * @param {number} serverTime
 * @param {Sparing} [maySpare] is given for a preview
 */
export function showListing(applications, serverTime, maySpare) {
  all = applications;
  now = serverTime;
  sparing = maySpare;
  search.value = '';
  byId('listing').hidden = all.length === 0;
  applySearch();
}

search.oninput = applySearch;
byId('previous').onclick = () => showPage(first - ROWS_PER_PAGE);
byId('next').onclick = () => showPage(first + ROWS_PER_PAGE);
byId('spare-found').onclick = () => spare(found, true);
byId('spare-none').onclick = () => spare(all, false);
