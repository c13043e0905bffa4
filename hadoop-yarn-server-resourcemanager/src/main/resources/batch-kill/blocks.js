// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Shows the blocks that are in force, and sets and lifts one.
import {failureOf, rest} from './api.js';
import {ask, byId, element, message, table, update, waiting} from './dom.js';
import {mayBlock} from './identity.js';
import {inWordsOfTheForm, only} from './selection.js';
import {count, duration, number, shown} from './words.js';

/**
 * @import {Answer, Block, Blocks} from './api.js'
 * @import {Filters} from './selection.js'
 */

/** These say nothing about a new submission. */
const NOT_IN_A_BLOCK = ['appStates', 'olderThan', 'newerThan', 'apps', 'excludeApps'];
const messages = byId('block-messages');
let calls = 0;

/**
 * @param {Blocks} body
 * @returns {HTMLElement[]}
 */
function warningsOf({warnings = [], stopCause}) {
  return [...warnings.map((warning) => warning.message), ...stopCause ? [stopCause] : []]
    .map((text) => message('warning', inWordsOfTheForm(text)));
}

/**
 * @param {Block} block
 * @returns {string}
 */
function describeStanding({endTime, selection}) {
  return `New submissions are blocked until ${new Date(endTime).toLocaleString()}: ${selection}.`;
}

/**
 * A message on a block that has just been set. Each refresh keeps it true.
 * @param {Block} block
 * @returns {HTMLElement}
 */
export function noteOn(block) {
  // A list that is on its way may be older than this block.
  calls++;
  const note = message('note', describeStanding(block));
  note.dataset.block = block.id;
  return note;
}

/**
 * @param {Filters} options
 * @returns {Filters}
 */
function ofTheBlock(options) {
  return only(options, (name) => !NOT_IN_A_BLOCK.includes(name));
}

/**
 * A block can be wider than the preview, so the server is asked what it would match.
 * @param {Filters} options
 * @returns {Promise<HTMLElement[]>}
 */
export async function previewBlock(options) {
  const {body} = await rest.previewBlock(ofTheBlock(options)).catch((thrown) => {
    throw new Error(`The block cannot be set, and nothing was killed. ${failureOf(thrown).message}`);
  });
  const [{selection, setTime, endTime}] = body.blocks;
  return [message('warning', [
    `New submissions will be refused for ${duration(endTime - setTime)}: ${selection}.`,
    NOT_IN_A_BLOCK.some((name) => options[name])
      && 'That is wider than the preview, because a block leaves out states, ages and ids.',
    body.liveMatches !== undefined && `Alive and fitting it now: ${count(body.liveMatches)}.`,
  ].filter(Boolean).join(' ')), ...warningsOf(body)];
}

/**
 * Shows the wait for a change, and then what came of it.
 * @param {'set' | 'lifted'} done
 * @param {Promise<HTMLElement[]>} result
 * @returns {Promise<void>}
 */
async function follow(done, result) {
  const wait = waiting(`The block is being ${done}…`);
  messages.replaceChildren(wait);
  byId('blocks-title').focus();
  messages.scrollIntoView({block: 'nearest'});
  const said = await result.catch((thrown) => {
    const failure = failureOf(thrown);
    return [message('bad', `${failure.refused ? `The block was not ${done}.`
      : `It is not known whether the block was ${done}.`} ${failure.message}`)];
  });
  wait.remove();
  messages.append(...said);
  await refreshBlocks();
}

/**
 * @param {Filters} options
 * @returns {Promise<void>}
 */
export function setBlock(options) {
  return follow('set',
    rest.block(ofTheBlock(options)).then(({body}) => [noteOn(body.blocks[0]), ...warningsOf(body)]));
}

/**
 * @param {Block} block
 * @returns {Promise<void>}
 */
async function lift({id, selection}) {
  if (await ask(`Lift ${id}?`, [`These can then submit again: ${selection}.`], 'Lift the block')) {
    await follow('lifted', rest.lift(id).then(({body}) => [element('div', {className: 'lifted'},
      message(body.stopCause ? 'warning' : 'good', `Lifted ${id}.`), ...warningsOf(body),
      ...(body.remaining ?? []).map((other) => message('warning', `${other.id} can still refuse them.`)))]));
  }
}

/**
 * @param {Block} block
 * @returns {Node}
 */
function liftButton(block) {
  return element('button', {type: 'button', ariaLabel: `Lift ${block.id}`, onclick: () => lift(block)},
    'Lift…');
}

/** @param {Block[]} [blocks] those in force, if they are known */
function correctMessages(blocks) {
  for (const note of document.querySelectorAll('[data-block]')) {
    const id = note.getAttribute('data-block');
    const block = blocks?.find((candidate) => candidate.id === id);
    update(note, [new Text(block ? describeStanding(block) : blocks ? `The block ${id} no longer stands.`
      : `It is not known whether the block ${id} still stands.`)]);
  }
  if (blocks?.some(({id}) => !document.getElementById(id))) {
    messages.querySelectorAll('.lifted').forEach((outdated) => outdated.remove());
  }
}

/** @param {Answer<Blocks>} answer */
function show({body, now}) {
  correctMessages(body.blocks);
  update(byId('blocks'), [
    ...warningsOf(body),
    body.blocks.length === 0 ? element('p', {}, 'No block is in force.') : table([
      {title: 'Blocked', kind: 'text', cell: (block) => block.selection},
      ...mayBlock() ? [{title: 'Lift', cell: liftButton}] : [],
      {title: 'Time left', kind: 'number', cell: (block) => duration(block.endTime - now)},
      {title: 'Refused', kind: 'number', cell: (block) => number(block.refused)},
      {title: 'Set by', kind: 'text', cell: (block) => shown(block.setBy)},
      {title: 'Reason', kind: 'text', cell: (block) => shown(block.reason ?? '')},
      {title: 'ID', cell: (block) => block.id},
    ], body.blocks, (block) => block.id),
  ]);
}

/** @param {string} why */
export function forgetBlocks(why) {
  calls++;
  correctMessages();
  update(byId('blocks'), [message('bad', `The blocks are not known. ${why}`)]);
}

/** @returns {Promise<void>} */
export async function refreshBlocks() {
  const thisCall = ++calls;
  try {
    const answer = await rest.blocks();
    if (thisCall === calls) {
      show(answer);
    }
  } catch (thrown) {
    if (thisCall === calls) {
      forgetBlocks(failureOf(thrown).message);
    }
  }
}
