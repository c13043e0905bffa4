// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// The way from the filters, through the preview and the question, to the outcome.
import {call, failureOf} from './api.js';
import {ask, byId, element, message} from './dom.js';
import {isKillable, showListing} from './listing.js';
import {describeOutcome, outcomesOf, warningsOf} from './outcome.js';
import {form, readAddress, readFields, sparing, toCommand, toFragment} from './selection.js';
import {count, number, shown} from './words.js';

/**
 * @import {Answer, Application, Report} from './api.js'
 * @import {Filters} from './selection.js'
 * @typedef {{filters: Filters, applications: Application[], selectedAt: number}} Preview
 */

const MOST_USERS_NAMED = 8;
const reason = byId('reason', HTMLInputElement);
const blockFor = byId('block-for', HTMLSelectElement);
const share = byId('share', HTMLDetailsElement);

/**
 * What is spared stays so in later previews.
 * @type {Set<string>}
 */
const spared = new Set();
/** @type {Preview | undefined} */
let preview;
/** Counts what the panel has shown, so that a late answer cannot replace something newer. */
let panels = 0;
let killing = false;

/**
 * Replaces whatever the panel shows, and with that the preview that could be confirmed.
 * @param {string} title
 * @param {...HTMLElement} messages
 */
function showPanel(title, ...messages) {
  panels++;
  preview = undefined;
  byId('set').hidden = false;
  byId('set-title').textContent = title;
  byId('messages').replaceChildren(...messages);
  byId('decision').hidden = true;
  showListing([], 0);
}

/**
 * @param {Preview} seen
 * @returns {{doomed: Application[], filters: Filters, options: Filters}}
 */
function decide(seen) {
  const killable = seen.applications.filter(isKillable);
  const filters = sparing(seen.filters, killable.map(({id}) => id).filter((id) => spared.has(id)));
  return {
    doomed: killable.filter(({id}) => !spared.has(id)),
    filters,
    options: {
      ...filters,
      ...blockFor.value && {blockFor: blockFor.value},
      ...reason.value.trim() && {reason: reason.value.trim()},
    },
  };
}

/** @returns {string} */
function describeScope() {
  return blockFor.value
    ? 'With the block, applications that have arrived since the preview and fit the filters die too.'
    : 'Exactly the previewed applications die. Later arrivals live, unless a block is set.';
}

function showDecision() {
  if (!preview) {
    return;
  }
  const {doomed, filters, options} = decide(preview);
  byId('kill').textContent = `${blockFor.value ? 'Block, and kill' : 'Kill'} ${count(doomed.length)}…`;
  byId('kill', HTMLButtonElement).disabled = doomed.length === 0 && !blockFor.value;
  byId('scope').textContent = byId('actions').hidden ? '' : describeScope();
  byId('copied').textContent = '';
  const fragment = toFragment(filters);
  if (share.open) {
    byId('command', HTMLInputElement).value = toCommand(options);
    // The query string is left out, because it can name the user.
    byId('address', HTMLInputElement).value = location.origin + location.pathname + fragment;
  }
  if (fragment !== location.hash) {
    history.replaceState(null, '', fragment);
  }
}

/**
 * @param {Report} report
 * @returns {HTMLElement[]}
 */
function remarksOn(report) {
  const denied = report.applications.filter((app) => !isKillable(app)).length;
  const excluded = Object.entries(report.spared).filter(([, spares]) => spares > 0)
    .map(([option, spares]) => `${option} spares ${number(spares)}`).join(', ');
  return [
    ...warningsOf(report),
    ...denied > 0 ? [message('warning', `You may not kill ${number(denied)} of them.`)] : [],
    ...excluded ? [message('note', `Not in this list: ${excluded}.`)] : [],
  ];
}

/** @returns {Promise<void>} */
export async function showPreview() {
  if (killing) {
    return;
  }
  const filters = readFields();
  showPanel('Selecting…');
  const panel = panels;
  try {
    /** @type {Answer<Report>} */
    const {body, now, selectedAt} = await call('POST', '', {...filters, dryRun: true});
    if (panel === panels) {
      showPanel(`Preview: ${count(body.applications.length)}`, ...remarksOn(body));
      preview = {filters, applications: body.applications, selectedAt};
      showListing(body.applications, now, {ids: spared, onChange: showDecision});
      byId('decision').hidden = false;
      showDecision();
      byId('set-title').focus();
    }
  } catch (thrown) {
    if (panel === panels) {
      showPanel('No preview', message('bad', failureOf(thrown).message));
    }
  }
}

/**
 * @param {Application[]} doomed
 * @returns {string}
 */
function describeOwners(doomed) {
  /** @type {Map<string, number>} */
  const owners = new Map();
  doomed.forEach(({user}) => owners.set(user, (owners.get(user) ?? 0) + 1));
  const named = [...owners].sort((a, b) => b[1] - a[1]).slice(0, MOST_USERS_NAMED);
  return named.map(([user, apps]) => `${shown(user)} (${number(apps)})`).join(', ')
    + (owners.size > named.length ? `, and ${count(owners.size - named.length, 'other user')}` : '');
}

/**
 * A block can be wider than the kill, so the server is asked what it would match.
 * @param {Filters} options
 * @returns {Promise<HTMLElement[]>}
 */
async function describeBlock(options) {
  /** @type {Answer<Report>} */
  const {body} = await call('POST', '', {...options, apps: [], dryRun: true});
  return [
    message('warning', `New submissions will be refused ${blockFor.selectedOptions[0].text}: ${
      body.block?.selection}. A block ignores states, ages and ids.`),
    ...warningsOf({...body, warnings: body.warnings?.filter(({option}) => option === 'blockFor')}),
  ];
}

/**
 * @param {Application[]} doomed
 * @param {Filters} options
 * @returns {Promise<boolean>}
 */
async function confirm(doomed, options) {
  const panel = panels;
  const running = doomed.filter((app) => app.state === 'RUNNING').length;
  const text = [
    doomed.length > 0 && `Owners: ${describeOwners(doomed)}. Running at the preview: ${number(running)}.`,
    describeScope(),
    options.reason ? `Reason: ${options.reason}` : 'You have given no reason.',
    'A kill cannot be undone.',
  ].flatMap((line) => line ? [element('p', {}, line)] : []);
  let block;
  try {
    block = options.blockFor ? await describeBlock(options) : [];
  } catch (thrown) {
    byId('scope').replaceChildren(
      message('bad', `The block cannot be set, and nothing was killed. ${failureOf(thrown).message}`));
    return false;
  }
  const deed = `${options.blockFor ? 'Block, and kill' : 'Kill'} ${count(doomed.length)}`;
  return await ask(`${deed}?`, [...text, ...block], deed) && panel === panels;
}

/**
 * @param {() => void} onStart
 * @param {() => void} onEnd
 * @returns {Promise<void>}
 */
async function kill(onStart, onEnd) {
  const seen = preview;
  if (!seen) {
    return;
  }
  const {doomed, options} = decide(seen);
  // Nothing can be changed between the click and the question.
  byId('set').inert = true;
  const agreed = await confirm(doomed, options).finally(() => byId('set').inert = false);
  if (!agreed) {
    byId('kill').focus();
    return;
  }
  killing = form.inert = true;
  showPanel(`Killing ${count(doomed.length)}…`,
    message('note', 'The kill goes on even if you leave this page.'));
  onStart();
  try {
    /** @type {Answer<Report>} */
    const answer = await call('POST', '',
      {...options, previewed: {apps: doomed.map(({id}) => id), selectedAt: seen.selectedAt}});
    const outcomes = outcomesOf(answer.body, doomed);
    const {title, messages} = describeOutcome(answer, outcomes);
    showPanel(title, ...messages);
    showListing(outcomes, answer.now);
  } catch (thrown) {
    const failure = failureOf(thrown);
    showPanel(failure.refused ? 'Refused: nothing was killed' : 'The outcome is not known',
      message('bad', failure.message + (failure.refused ? '' : ' The kill may have happened in whole'
        + ' or in part, and may still be going on. Preview again to see what is alive.')));
  }
  killing = form.inert = false;
  reason.value = blockFor.value = '';
  byId('set-title').focus();
  onEnd();
}

/** An address only ever previews. */
function openAddress() {
  if (killing || location.hash.length <= 1) {
    return;
  }
  const fault = readAddress(location.hash.slice(1));
  if (fault) {
    showPanel('No preview', message('bad', fault));
  } else {
    showPreview();
  }
}

/** @param {string} id the field, from which the text is copied even over plain HTTP */
function copy(id) {
  byId(id, HTMLInputElement).select();
  byId('copied').textContent = document.execCommand('copy') ? 'Copied.' : 'Press Ctrl+C to copy.';
}

/**
 * @param {() => void} onStart is called when a kill is sent
 * @param {() => void} onEnd is called when its answer has come, or has been lost
 */
export function startKills(onStart, onEnd) {
  form.onsubmit = (event) => {
    event.preventDefault();
    showPreview();
  };
  form.oninput = form.onreset = () => {
    if (!killing && !byId('set').hidden) {
      showPanel('The filters have changed', message('note', 'Preview again to see what they select.'));
    }
  };
  reason.oninput = blockFor.onchange = share.ontoggle = showDecision;
  byId('kill').onclick = () => kill(onStart, onEnd);
  byId('copy-command').onclick = () => copy('command');
  byId('copy-address').onclick = () => copy('address');
  window.onhashchange = openAddress;
  openAddress();
}
