// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Lists a preview or an outcome. Only one page of rows is in the document, however long the list.
import {byId, element, idLink, table} from './dom.js';
import {isSpared, spare, stopSparing} from './spared.js';
import {count, duration, number, shown} from './words.js';

/** @import {Application} from './api.js' */

const ROWS_PER_PAGE = 15;
/** @type {Record<string, string>} */
const OUTCOMES = {
  WOULD_KILL: 'Would be killed',
  DENIED: 'Alive: you may not kill or change it',
  KILLED: 'Killed',
  FINISHED_FIRST: 'Ended by itself',
  GONE: 'Ended, and left the history',
  KILLING: 'May be alive: the kill was accepted',
  UNCONFIRMED: 'May be alive: nothing was confirmed',
  ENDED: 'Had ended already',
  UNKNOWN: 'Has left the history, or is now hidden from you',
  NO_MATCH: 'Alive: no longer fits',
  SPARED: 'Spared',
  PROTECTED: 'Protected: it is spared',
  KEPT: 'Kept of its duplicates',
  MOVED: 'Moved',
  REPRIORITIZED: 'Has the new priority',
  UNCHANGED: 'Needed no change',
  LEFT: 'Left as it was',
};
/** @type {import('./dom.js').Column<Application>[]} */
const RUN_COLUMNS = [
  {title: 'Launched', kind: 'number', cell: ({launchTime}) => launchTime ? duration(now - launchTime) : ''},
  {title: 'MB', kind: 'number', cell: ({memoryMb}) => memoryMb === undefined ? '' : number(memoryMb)},
  {title: 'VCores', kind: 'number', cell: ({vcores}) => vcores === undefined ? '' : number(vcores)},
];
const search = byId('search', HTMLInputElement);

/** @type {Application[]} */
let all = [];
/** @type {Application[]} */
let found = [];
let isPreview = false;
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
  const outcome = isKillable(app) && isSpared(app.id) ? 'SPARED' : app.outcome;
  const marks = [app.protected && outcome !== 'PROTECTED' && 'protected',
    app.paused ? 'paused' : app.held && 'under a hold']
    .filter(Boolean).join(' and ');
  return (OUTCOMES[outcome] ?? outcome) + (marks && `, ${/KILL/.test(outcome) ? 'although ' : ''}${marks}`)
    + (app.cause ? `. ${shown(app.cause)}` : '');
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
    checked: isSpared(app.id),
    onchange: () => {
      (box.checked ? spare : stopSparing)([app]);
      byId(box.id).focus();
    },
  });
  return isKillable(app) ? box : '';
}

export function showPage(from = first) {
  first = from;
  const rows = found.slice(first, first + ROWS_PER_PAGE);
  byId('applications').replaceChildren(table([
    ...isPreview ? [{title: 'Spare', cell: spareBox}] : [],
    {title: 'Name', kind: 'main', cell: (app) => shown(app.name)},
    {title: 'User', kind: 'text', cell: (app) => shown(app.user)},
    {title: 'ID', cell: (app) => idLink(app.id)},
    {title: 'Outcome', kind: 'text', cell: outcomeOf},
    {title: 'Queue', kind: 'text', cell: (app) => shown(app.queue)},
    {title: 'Type', cell: (app) => shown(app.type)},
    {title: isPreview ? 'State' : 'State before', cell: (app) => app.state},
    {title: 'Age', kind: 'number', cell: (app) => duration(now - app.startTime)},
    ...isPreview ? RUN_COLUMNS : [],
  ], rows));
  byId('position').textContent = (rows.length === 0 ? 'The search finds nothing.'
    : `${number(first + 1)} to ${number(first + rows.length)} of ${count(found.length)}.`)
    + (isPreview && found !== all ? ' The search narrows only this list, and not the kill.' : '');
  byId('previous', HTMLButtonElement).disabled = first === 0;
  byId('next', HTMLButtonElement).disabled = first + rows.length >= found.length;
  byId('spare-found').textContent = `Spare the ${number(found.length)} found`;
  byId('spare-found').hidden = !isPreview || found === all || found.length === 0;
}

/**
 * Ids and queues are full of digits. So a number is looked for in the name, and elsewhere it must
 * be the whole user or the id's whole number. A part of an id counts only with the id's timestamp.
 * @param {Application} app
 * @param {string} word in lower case
 * @returns {boolean}
 */
function fits(app, word) {
  const texts = /^\d+$/.test(word) ? [app.name] : [app.name, app.user, app.queue, app.type, app.state,
    outcomeOf(app), /\d{10}/.test(word) ? app.id : ''];
  return app.user === word || app.id.endsWith(`_${word.replace(/^_/, '')}`)
    || texts.some((text) => text.toLowerCase().includes(word));
}

function applySearch() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  found = words.length === 0 ? all : all.filter((app) => words.every((word) => fits(app, word)));
  showPage(0);
}

/**
 * @param {Application[]} applications
 * @param {number} serverTime
 * @param {boolean} maySpare whether it is a preview
 */
export function showListing(applications, serverTime, maySpare) {
  all = applications;
  now = serverTime;
  isPreview = maySpare;
  search.value = '';
  byId('listing').hidden = all.length === 0;
  applySearch();
}

/**
 * Brings the first new row into sight. At an end of the list, the other button takes the focus.
 * @param {number} rows how far to move
 */
function turnPage(rows) {
  showPage(first + rows);
  const [pressed, other] = (rows > 0 ? ['next', 'previous'] : ['previous', 'next'])
    .map((id) => byId(id, HTMLButtonElement));
  (pressed.disabled ? other : pressed).focus({preventScroll: true});
  const {top, bottom} = byId('applications').getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) {
    byId('applications').scrollIntoView();
  }
}

search.oninput = applySearch;
byId('previous').onclick = () => turnPage(-ROWS_PER_PAGE);
byId('next').onclick = () => turnPage(ROWS_PER_PAGE);
byId('spare-found').onclick = () => spare(found.filter(isKillable));
