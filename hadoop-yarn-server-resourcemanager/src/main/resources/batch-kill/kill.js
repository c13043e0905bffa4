// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// What can be done with a preview: to hold, to kill, to block, or to share it. change.js moves it.
import {failureOf, rest} from './api.js';
import {blocks} from './blocks.js';
import {describeFreed, describeSet} from './counts.js';
import {ask, byId, message, waiting} from './dom.js';
import {holds} from './holds.js';
import {maySetBlocks, mayKill} from './identity.js';
import {isKillable, showListing} from './listing.js';
import {describeOutcome, outcomesOf} from './outcome.js';
import {preview, reveal, showPanel} from './preview.js';
import {form, isExclusion, only, toCommand, toFragment} from './selection.js';
import {countSpared, isSpared, withSpared} from './spared.js';
import {count, moment, number} from './words.js';

/**
 * @import {Application} from './api.js'
 * @import {Verb} from './outcome.js'
 * @import {Preview} from './preview.js'
 * @import {Filters} from './selection.js'
 * @typedef {{doomed: Application[], saved: Application[], options: Filters}} Decision
 */

const reason = byId('reason', HTMLInputElement);
const blockFor = byId('block-for', HTMLInputElement);
const holdFor = byId('hold-for', HTMLInputElement);
const maxRunning = byId('max-running', HTMLInputElement);
const pause = byId('pause', HTMLInputElement);
const share = byId('share', HTMLDetailsElement);
/** The filters for which the reason, the times and the limit were typed. */
let subject = '';
/** @type {(atWork: boolean) => void} */
let onBatch;

/**
 * @param {Preview} seen
 * @returns {Decision}
 */
export function decide(seen) {
  const killable = seen.applications.filter(isKillable);
  return {
    doomed: killable.filter(({id}) => !isSpared(id)),
    saved: killable.filter(({id}) => isSpared(id)),
    options: {
      ...withSpared(seen.filters),
      ...maySetBlocks() && blockFor.value.trim() && {blockFor: blockFor.value.trim()},
      ...reason.value.trim() && {reason: reason.value.trim()},
    },
  };
}

/**
 * @param {Decision} decision
 * @returns {string}
 */
function describeDeed({doomed, options}) {
  return `${options.blockFor ? 'Block, and kill' : 'Kill'} ${count(doomed.length)}`;
}

/**
 * @param {Decision} decision
 * @returns {string}
 */
function describeScope({options}) {
  return options.blockFor
    ? 'With the block, applications that have arrived since the preview and fit the filters die too.'
    : 'Exactly the previewed applications die. Later arrivals live, unless a block is set.';
}

/**
 * @param {Decision} decision
 * @returns {string}
 */
function describeSpared({saved}) {
  return `Spared: ${count(countSpared())}${
    saved.length < countSpared() ? `, of which the preview showed ${number(saved.length)}` : ''}.`;
}

/**
 * @param {Preview} seen
 * @param {Decision} decision
 * @returns {string[]}
 */
function describeProtected({applications}, {doomed, options}) {
  const spared = applications.filter(({outcome}) => outcome === 'PROTECTED').length;
  return options.includeProtected
    ? [`Protected applications are included: ${number(doomed.filter((app) => app.protected).length)}.`]
    : spared > 0 ? [`Spared as protected: ${count(spared)}.`] : [];
}

/** What was typed for one selection does not carry over to other applications. */
export function notePreview() {
  const now = toFragment(only(preview?.filters ?? {}, (name) => !isExclusion(name)));
  if (now !== subject) {
    [reason, blockFor, holdFor, maxRunning].forEach((field) => (field.value = field.defaultValue));
    pause.checked = false;
  }
  subject = now;
}

export function showActions() {
  byId('actions').hidden = !mayKill();
  byId('block-choice').hidden = byId('block').hidden = !maySetBlocks();
}

export function showDecision() {
  if (!preview) {
    return;
  }
  const decision = decide(preview);
  const {doomed, options} = decision;
  byId('kill').textContent = `${describeDeed(decision)}…`;
  byId('kill', HTMLButtonElement).disabled = doomed.length === 0 && !options.blockFor;
  byId('block', HTMLButtonElement).disabled = !options.blockFor;
  byId('hold', HTMLButtonElement).disabled = !holdFor.value.trim();
  byId('scope').textContent = `${mayKill() ? describeScope(decision) : ''} ${describeFreed(doomed)} ${
    describeSpared(decision)}`;
  byId('copied').textContent = '';
  if (share.open) {
    byId('command', HTMLInputElement).value = toCommand(options);
    // The query string is left out, because it can name the user.
    byId('address', HTMLInputElement).value =
      location.origin + location.pathname + toFragment(withSpared(preview.filters));
  }
}

/**
 * @param {Preview} seen
 * @param {string} deed
 * @param {string[]} lines
 * @param {Filters} options
 * @param {Promise<Node[]>} [details] what the server says would happen
 * @returns {Promise<boolean>}
 */
export async function confirm(seen, deed, lines, options, details) {
  const agreed = await ask(`${deed}?`,
    [...lines, options.reason ? `Reason: ${options.reason}` : 'You have given no reason.'], deed,
    options.hold ? holds.preview(options) : options.blockFor ? blocks.preview(options) : details);
  if (preview !== seen) {
    byId('earlier').append(message('warning', `The question “${deed}?” has been withdrawn, because its`
      + ' preview is out of date. Nothing was done.'));
  }
  return agreed && preview === seen;
}

/**
 * @param {Preview} seen
 * @returns {Promise<void>}
 */
async function blockOnly(seen) {
  const {options} = decide(seen);
  if (await confirm(seen, 'Block', ['Nothing is killed.'], options)) {
    await blocks.set(options);
  }
}

/**
 * @param {Preview} seen
 * @returns {Promise<void>}
 */
async function hold(seen) {
  const options = {...only(decide(seen).options, (name) => name !== 'blockFor'),
    hold: holdFor.value.trim(), ...maxRunning.value && {maxRunning: maxRunning.valueAsNumber},
    ...pause.checked && {pause: /** @type {const} */ (true)}};
  if (await confirm(seen, 'Hold', ['No application is killed or refused.'], options)) {
    await holds.set(options);
  }
}

/**
 * @param {Preview} seen
 * @returns {Promise<void>}
 */
async function kill(seen) {
  const decision = decide(seen);
  if (await confirm(seen, describeDeed(decision), [...describeSet(decision.doomed), describeSpared(decision),
    ...describeProtected(seen, decision), describeScope(decision), 'A kill cannot be undone.'],
  decision.options)) {
    await carryOut(seen, decision, {noun: 'kill', doing: 'Killing', past: 'killed'});
  }
}

/**
 * The request that takes exactly what was previewed.
 * @param {Preview} seen
 * @param {Decision} decision
 * @returns {object}
 */
export function requestOf({selectedAt}, {doomed, options}) {
  return {...options, previewed: {apps: doomed.map(({id}) => id), selectedAt}};
}

/**
 * @param {Preview} seen
 * @param {Decision} decision it is a kill, unless its options have another command
 * @param {Verb} verb
 * @returns {Promise<void>}
 */
export async function carryOut(seen, decision, verb) {
  const {doomed, saved} = decision;
  const spared = describeSpared(decision);
  form.inert = true;
  showPanel(`${verb.doing} ${count(doomed.length)}…`,
    [waiting(`The ${verb.noun} goes on even if you leave this page.`)], true);
  onBatch(true);
  try {
    const answer = await rest.kill(requestOf(seen, decision));
    const outcomes = outcomesOf(answer.body, doomed);
    const {title, messages} = describeOutcome(answer, outcomes, spared, verb);
    showPanel(title, messages, true);
    showListing([...outcomes, ...saved.map((app) => ({...app, outcome: 'SPARED'})),
      ...seen.applications.filter(({outcome}) => /PROTECTED|KEPT/.test(outcome))], answer.now, false);
    reveal();
    subject = answer.complete ? '' : subject;
  } catch (thrown) {
    const failure = failureOf(thrown);
    showPanel(failure.refused ? `Refused: nothing was ${verb.past}` : 'The outcome is not known',
      [message('bad', failure.message + (failure.refused ? '' : ` The ${verb.noun} may have happened in whole`
        + ' or in part, and may still be going on. Preview again to see what is alive.'))], true);
  }
  // This stays when the next preview takes the panel.
  byId('earlier').replaceChildren(message('note', `Your last ${verb.noun}, as of ${moment(Date.now())}: `
    + `${byId('set-title').textContent}. ${byId('messages').firstChild?.textContent}`));
  form.inert = false;
  onBatch(false);
}

/** @param {string} id the field, from which the text is copied even over plain HTTP */
function copy(id) {
  byId(id, HTMLInputElement).select();
  byId('copied').textContent = document.execCommand('copy') ? 'Copied.' : 'Press Ctrl+C to copy.';
}

/**
 * @param {(atWork: boolean) => void} listener is called when a batch is sent, and when its wait is over
 */
export function startKills(listener) {
  onBatch = listener;
  byId('hold').onclick = () => preview && hold(preview);
  reason.oninput = blockFor.oninput = holdFor.oninput = share.ontoggle = showDecision;
  byId('kill').onclick = () => preview && kill(preview);
  byId('block').onclick = () => preview && blockOnly(preview);
  byId('copy-command').onclick = () => copy('command');
  byId('copy-address').onclick = () => copy('address');
}
