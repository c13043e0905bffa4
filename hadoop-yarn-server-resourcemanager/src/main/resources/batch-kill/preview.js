// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// The panel below the form, and the preview in it. Only the preview that it shows can be confirmed.
import {failureOf, rest} from './api.js';
import {byId, message, waiting} from './dom.js';
import {myName, signInFromFragment} from './identity.js';
import {isKillable, showListing} from './listing.js';
import {showProtectedAndHeld, showWarnings} from './outcome.js';
import {form, labelOf, naming, only, readAddress, readFields, toFragment} from './selection.js';
import {isSpared, newIdsIn, spare, withSpared} from './spared.js';
import {count, number} from './words.js';

/**
 * @import {Application, Report} from './api.js'
 * @import {Filters} from './selection.js'
 * @typedef {{filters: Filters, applications: Application[], selectedAt: number,
 *     tellsOfHolds: boolean}} Preview
 */

const MOST_IDS_NAMED = 10;
const CAUSES = {
  ENDED: 'have ended',
  UNKNOWN: 'are unknown, or hidden from you',
  NO_MATCH: 'do not fit the other filters',
  SPARED: 'an exclusion or a hold spares',
};

/** @type {Preview | undefined} */
export let preview;
/** Counts what the panel has shown, so that a late answer cannot replace something newer. */
let panels = 0;
/** Whether the panel shows what became of a kill, which an edit of the form does not outdate. */
let showsKill = false;
/** @type {() => void} */
let onPreview;
/** @type {Promise<void>} */
let firstStatus;

/**
 * Replaces whatever the panel shows. A question about the old preview ends with it.
 * @param {string} title
 * @param {HTMLElement[]} messages
 */
function fillPanel(title, messages, ofAKill = false) {
  panels++;
  preview = undefined;
  showsKill = byId('earlier').hidden = ofAKill;
  byId('question', HTMLDialogElement).close('no');
  byId('set').hidden = false;
  byId('set-title').textContent = title;
  byId('messages').replaceChildren(...messages);
  byId('decision').hidden = true;
  showListing([], 0, false);
}

/**
 * Fills the panel, and brings it into sight.
 * @param {string} title
 * @param {HTMLElement[]} messages
 */
export function showPanel(title, messages, ofAKill = false) {
  fillPanel(title, messages, ofAKill);
  reveal();
}

/** Brings the panel into sight. That must follow any change that makes it much longer. */
export function reveal() {
  byId('set-title').focus({preventScroll: true});
  byId('results').scrollIntoView();
}

/** @param {string} why */
export function outdatePreview(why) {
  if (!showsKill && !byId('set').hidden) {
    fillPanel(why, [message('note', 'Preview again to see what is selected.')]);
  }
}

/** Makes the browser's address say what the form and the list of the spared say. */
export function saveAddress() {
  const filters = naming(readFields(), myName());
  history.replaceState(null, '', Object.keys(filters).length === 0 ? location.pathname + location.search
    : toFragment(withSpared(filters)));
}

/**
 * @param {Report} report
 * @returns {HTMLElement[]}
 */
function remarksOn(report) {
  const denied = report.applications.filter((app) => !isKillable(app)).length;
  const excluded = Object.entries(report.spared)
    .filter(([option, spares]) => spares > 0 && option.startsWith('exclude'))
    .map(([option, spares]) => `${labelOf(option) ?? option} spares ${number(spares)}`).join(', ');
  const unlisted = Object.entries(CAUSES).flatMap(([wanted, words]) => {
    const ids = (report.notSelected ?? []).filter(({cause}) => cause === wanted).map(({id}) => id);
    return ids.length === 0 ? [] : [message('warning', `Listed ids that ${words} (${number(ids.length)}): ${
      ids.slice(0, MOST_IDS_NAMED).join(', ')}${ids.length > MOST_IDS_NAMED ? ', …' : '.'}`)];
  });
  return [
    ...showWarnings(report.warnings),
    ...unlisted,
    ...showProtectedAndHeld(report),
    ...denied > 0 ? [message('warning', `You may not kill ${number(denied)} of them.`)] : [],
    ...excluded ? [message('note', `Not in this list: ${excluded}.`)] : [],
  ];
}

/** @returns {Promise<void>} */
export async function showPreview() {
  if (form.inert) {
    return;
  }
  showPanel('Selecting…', [waiting('Waiting for the ResourceManager.')]);
  const panel = panels;
  await firstStatus;
  if (panel !== panels) {
    return;
  }
  saveAddress();
  const fields = naming(readFields(), myName());
  if (fields.mine) {
    showPanel('No preview', [message('bad', myName() ? `${labelOf('user')} leaves you out, and ${
      labelOf('mine')} leaves out everybody else.` : 'It is not known yet who you are.')]);
    return;
  }
  // The spared are previewed too, so that they show as ticked. Newly typed ones are checked for typos.
  const filters = only(fields, (name) => name !== 'excludeApps');
  const typed = newIdsIn(fields);
  try {
    const checked = typed.length === 0 ? undefined : await rest.preview({...filters, excludeApps: typed});
    const {body, now, selectedAt} = await rest.preview(filters);
    if (panel === panels) {
      fillPanel(`Preview: ${count(body.applications.length)}`,
        remarksOn({...body, warnings: (checked?.body ?? body).warnings}));
      const applications = body.applications.concat(body.keptApplications ?? [],
        body.protectedApplications ?? []);
      preview = {filters, applications, selectedAt,
        tellsOfHolds: Boolean(body.spared.held) || applications.some(({held}) => held)};
      showListing(applications, now, true);
      form.excludeApps.value = '';
      onPreview();
      const fresh = new Set(typed);
      spare([...typed.map((id) => ({id})), ...applications.filter(({id}) => isSpared(id) || fresh.has(id))]);
      byId('decision').hidden = false;
      reveal();
    }
  } catch (thrown) {
    if (panel === panels) {
      showPanel('No preview', [message('bad', failureOf(thrown).message)]);
    }
  }
}

/** An address only ever previews. */
function openAddress() {
  if (form.inert || location.hash.length <= 1 || signInFromFragment()) {
    return;
  }
  const fault = readAddress(location.hash.slice(1));
  if (fault) {
    showPanel('No preview', [message('bad', fault)]);
  } else {
    showPreview();
  }
}

/**
 * @param {Promise<void>} status ends when the page has asked who you are
 * @param {() => void} listener is called when a preview has come
 */
export function startPreviews(status, listener) {
  firstStatus = status;
  onPreview = listener;
  form.onsubmit = (event) => {
    event.preventDefault();
    showPreview();
  };
  form.oninput = form.onreset = () => outdatePreview('The filters have changed');
  byId('clear').onclick = () => {
    form.reset();
    saveAddress();
  };
  window.onhashchange = openAddress;
  openAddress();
}
