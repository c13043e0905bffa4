// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Starts the page: says who you are and what you may do, and shows how far your batches have come.
import {call, failureOf} from './api.js';
import {refreshBlocks, startBlocks} from './blocks.js';
import {byId, element} from './dom.js';
import {showPreview, startKills} from './kill.js';
import {addToField, keepOnlyExclusions} from './selection.js';
import {refreshSummary, startSummary} from './summary.js';
import {count, number, shown} from './words.js';

/** @import {Answer, Status} from './api.js' */

const PROGRESS_MS = 500;
const RETRY_MS = 3000;
const actionsEnabled = byId('ui-actions', HTMLInputElement).value === 'true';
let awaitsKill = false;
let timer = 0;

/**
 * @param {Status} status
 * @returns {string}
 */
function describeRights({user, anonymous, administrator}) {
  if (!actionsEnabled) {
    return `You are ${shown(user)}. This page can only look, because actions in the web UI are turned`
      + ' off on this cluster. You can still copy a selection as a yarn command.';
  }
  if (anonymous) {
    return `You are not logged in, and as ${shown(user)} you can only look. On a cluster without`
      + ' Kerberos, add ?user.name=<your name> to this page\'s address.';
  }
  return administrator
    ? `You are ${shown(user)}, a YARN administrator. You may kill any application, and set and lift blocks.`
    : `You are ${shown(user)}. You may kill your own applications, and others as far as their ACLs allow:`
      + ' a preview shows which. Only administrators can see and set blocks.';
}

/** @param {Status} status */
function showStatus(status) {
  const identity = byId('identity');
  if (identity.textContent !== describeRights(status)) {
    identity.textContent = describeRights(status);
    identity.className = 'note';
  }
  byId('actions').hidden = !actionsEnabled || status.anonymous;
  byId('block-choice').hidden = !status.administrator;
  if (status.administrator && byId('blocks-section').hidden) {
    startBlocks(actionsEnabled);
  }
  byId('progress').replaceChildren(...status.batches.map(({selected, ended}) =>
    element('p', {className: 'note'},
      selected === 0 ? 'A batch of yours is starting.'
        : `A batch of yours is at work. Ended so far: ${number(ended)} of ${count(selected)}.`,
      element('progress', {max: selected || 1, value: ended, ariaLabel: 'Progress'}))));
}

/** @returns {Promise<void>} */
async function refreshStatus() {
  let pause;
  try {
    /** @type {Answer<Status>} */
    const {body} = await call('GET', '');
    showStatus(body);
    pause = awaitsKill || body.batches.length > 0 ? PROGRESS_MS : 0;
  } catch (thrown) {
    byId('identity').textContent = failureOf(thrown).message;
    byId('identity').className = 'bad';
    byId('progress').replaceChildren();
    pause = RETRY_MS;
  }
  clearTimeout(timer);
  timer = pause && setTimeout(refreshStatus, pause);
}

byId('actions').hidden = true;
startSummary((option, value) => {
  keepOnlyExclusions();
  addToField(option, value);
  showPreview();
});
await refreshStatus();
startKills(() => {
  awaitsKill = true;
  refreshStatus();
}, () => {
  awaitsKill = false;
  refreshStatus();
  refreshSummary();
  refreshBlocks();
});
