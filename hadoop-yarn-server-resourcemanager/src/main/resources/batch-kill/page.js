// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Starts the page, and keeps it up to date with one round of calls every few seconds.
import {failureOf, rest} from './api.js';
import {blocks} from './blocks.js';
import {startChanges} from './change.js';
import {byId, element, message, update} from './dom.js';
import {holds} from './holds.js';
import {showIdentity, startSignIn} from './identity.js';
import {notePreview, showActions, showDecision, startKills} from './kill.js';
import {showPage} from './listing.js';
import {outdatePreview, preview, saveAddress, showPreview, startPreviews} from './preview.js';
import {fillInGroup, form} from './selection.js';
import {startSpared} from './spared.js';
import {refreshSummary, retrySummary, startSummary} from './summary.js';
import {count, number} from './words.js';

/** @import {Status} from './api.js' */

const PROGRESS_MS = 500;
const IDLE_MS = 3000;
let rounds = 0;

/** @param {Status} status */
function showStatus(status) {
  if (showIdentity(status)) {
    outdatePreview('Your login has changed');
    refreshSummary();
  }
  showActions();
  retrySummary();
  byId('blocks-section').hidden = !status.administrator;
  byId('holds-section').hidden = status.anonymous;
  update(byId('progress'), status.batches.map(({selected, ended}) =>
    element('p', {className: 'note'},
      selected === 0 ? 'A batch of yours is starting.'
        : `A batch of yours is at work. Ended so far: ${number(ended)} of ${count(selected)}.`,
      element('progress', {max: selected || 1, value: ended, ariaLabel: 'Progress'}))));
}

/**
 * A new round ends the one before it.
 * @returns {Promise<void>}
 */
async function refresh() {
  const round = ++rounds;
  const status = await rest.status().then(({body}) => body, failureOf);
  if (round !== rounds) {
    return;
  }
  if (status instanceof Error) {
    update(byId('trouble'), [message('bad', status.message)]);
    byId('progress').replaceChildren();
    [holds, blocks].forEach((rules) => rules.forget(status.message));
  } else {
    showStatus(status);
    await Promise.all([status.anonymous ? holds.forget('You are not logged in.') : holds.refresh(),
      status.administrator ? blocks.refresh() : blocks.forget('You are not an administrator.')]);
  }
  setTimeout(() => round === rounds && refresh(),
    form.inert || byId('progress').hasChildNodes() ? PROGRESS_MS : IDLE_MS);
}

// A page that comes back from the browser's memory would have an old list of the spared.
window.onpageshow = (event) => event.persisted && location.reload();
startSpared(() => {
  showPage();
  showDecision();
  saveAddress();
});
startSignIn(saveAddress);
holds.onChange = (isAnyGone) => {
  refreshSummary();
  if (isAnyGone && preview?.tellsOfHolds) {
    outdatePreview('The holds have changed');
  }
};
startKills((atWork) => {
  refresh();
  if (!atWork) {
    refreshSummary();
  }
});
startChanges();
startSummary((group) => {
  if (!form.inert) {
    fillInGroup(group);
    showPreview();
  }
});
startPreviews(refresh(), notePreview);
