// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Shows the blocks that are in force, and lifts one.
import {call, failureOf} from './api.js';
import {ask, byId, element, message, table} from './dom.js';
import {duration, number, shown} from './words.js';

/** @import {Answer, Block, Blocks} from './api.js' */

const REFRESH_MS = 3000;
let mayLift = false;
let calls = 0;
let timer = 0;

/**
 * @param {Block} block
 * @returns {Promise<void>}
 */
async function lift(block) {
  const text = element('p', {}, `These can then submit again: ${block.selection}.`);
  if (!await ask(`Lift ${block.id}?`, [text], 'Lift the block')) {
    return;
  }
  const messages = byId('lift-messages');
  messages.replaceChildren(message('note', `Lifting ${block.id}…`));
  try {
    /** @type {Answer<Blocks>} */
    const {body} = await call('DELETE', `/blocks/${encodeURIComponent(block.id)}`);
    messages.replaceChildren(
      message(body.stopCause ? 'warning' : 'good', `Lifted ${block.id}. ${body.stopCause ?? ''}`),
      ...(body.remaining ?? []).map(({id}) => message('warning', `${id} can still refuse them.`)));
  } catch (thrown) {
    const failure = failureOf(thrown);
    messages.replaceChildren(message('bad', `${failure.refused ? 'The block was not lifted.'
      : 'It is not known whether the block was lifted.'} ${failure.message}`));
  }
  byId('blocks-title').focus();
  refreshBlocks();
}

/**
 * @param {Block} block
 * @returns {Node}
 */
function liftButton(block) {
  return element('button', {
    type: 'button', id: `lift-${block.id}`, ariaLabel: `Lift ${block.id}`, onclick: () => lift(block),
  }, 'Lift…');
}

/**
 * @param {Answer<Blocks>} answer
 * @returns {Node[]}
 */
function describe({body, now}) {
  return [
    ...(body.warnings ?? []).map((warning) => message('warning', warning.message)),
    body.blocks.length === 0 ? element('p', {}, 'No block is in force.') : table([
      {title: 'Blocked', kind: 'text', cell: (block) => block.selection},
      ...mayLift ? [{title: 'Lift', cell: liftButton}] : [],
      {title: 'Time left', kind: 'number', cell: (block) => duration(block.endTime - now)},
      {title: 'Refused', kind: 'number', cell: (block) => number(block.refused)},
      {title: 'Set by', kind: 'text', cell: (block) => shown(block.setBy)},
      {title: 'Reason', kind: 'text', cell: (block) => shown(block.reason ?? '')},
      {title: 'ID', cell: (block) => block.id},
    ], body.blocks),
  ];
}

/** @returns {Promise<void>} */
export async function refreshBlocks() {
  if (byId('blocks-section').hidden) {
    return;
  }
  const thisCall = ++calls;
  clearTimeout(timer);
  let content;
  let refused = false;
  try {
    content = describe(await call('GET', '/blocks'));
  } catch (thrown) {
    refused = failureOf(thrown).refused;
    content = [message('bad', `The blocks are not known. ${failureOf(thrown).message}`)];
  }
  if (thisCall === calls) {
    const focused = byId('blocks').querySelector(':focus')?.id ?? '';
    byId('blocks').replaceChildren(...content);
    document.getElementById(focused)?.focus({preventScroll: true});
    // A denial is audited, so a refused call is seldom repeated.
    timer = setTimeout(refreshBlocks, refused ? 20 * REFRESH_MS : REFRESH_MS);
  }
}

/** @param {boolean} withActions */
export function startBlocks(withActions) {
  mayLift = withActions;
  byId('blocks-section').hidden = false;
  refreshBlocks();
}
