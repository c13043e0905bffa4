// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// The holds on the page. A hold's row has the fields that change it.

import {failureOf, rest} from './api.js';
import {ask, element, message} from './dom.js';
import {mayChangeHold} from './identity.js';
import {figure, lasting, reasonOf, Section, timeLeft, until, warningsOf} from './rules.js';
import {count, duration, moment, number, shown} from './words.js';

/**
 * @import {Answer, Rule, Rules} from './api.js'
 * @import {Column} from './dom.js'
 * @typedef {HTMLInputElement | HTMLTextAreaElement} Field
 */

/**
 * The options of a change, each with its column's title and a hold's present value.
 * @type {Record<string, {title: string, valueOf: (hold: Rule, now: number) => string}>}
 */
const FIELDS = {
  for: {title: 'Time left', valueOf: timeLeft},
  maxRunning: {title: 'Limit', valueOf: (hold) => String(hold.maxRunning)},
  reason: {title: 'Reason', valueOf: reasonOf},
  excludeApps: {title: 'Let ids through', valueOf: () => ''},
};

/**
 * Only these fields are sent, so what you leave alone stays, even if a colleague changes it.
 * @type {WeakSet<Field>}
 */
const edited = new WeakSet();

/**
 * @param {string} id
 * @returns {Field[]}
 */
function fieldsOf(id) {
  const row = document.getElementById(id);
  return row ? [...row.querySelectorAll('input'), ...row.querySelectorAll('textarea')] : [];
}

/**
 * @param {string} name
 * @param {number} now
 * @returns {Column<Rule>}
 */
function fieldColumn(name, now) {
  const {title, valueOf} = FIELDS[name];
  return {title, kind: 'text', cell: (hold) => {
    if (!mayChangeHold(hold)) {
      return valueOf(hold, now);
    }
    const field = name === 'reason' ? element('textarea', {rows: 1})
      : element('input', {type: name === 'maxRunning' ? 'number' : 'text', autocomplete: 'off'});
    return Object.assign(field,
      {name, ariaLabel: `${title} of ${hold.id}`, oninput: () => edited.add(field)});
  }};
}

/** @param {Answer<Rules>} answer */
function fillFields({body, now}) {
  for (const hold of body.rules) {
    fieldsOf(hold.id).filter((field) => !edited.has(field) && field !== document.activeElement)
      .forEach((field) => (field.value = FIELDS[field.name].valueOf(hold, now)));
  }
}

/**
 * @param {Rule} hold
 * @returns {string}
 */
function describeLimit({maxRunning}) {
  return maxRunning ? `letting at most ${number(maxRunning)} run at a time` : 'letting none start';
}

/**
 * @param {Rule} hold
 * @returns {string}
 */
function describeValues(hold) {
  return `${until(hold)}, ${describeLimit(hold)}: ${hold.selection}.`;
}

/**
 * @param {Rule} hold
 * @param {number} now
 * @returns {string}
 */
function describeOutlook({progress, letGoAtEnd}, now) {
  return [
    progress && `Ended since ${moment(progress.countedSince)}: ${number(progress.ended)}.`,
    progress?.endedPerHour && `Recently ${number(Number(progress.endedPerHour.toPrecision(2)))} an hour.`,
    progress?.throughTime && `At that rate, through in about ${duration(progress.throughTime - now)}.`,
    letGoAtEnd !== undefined && `If it ended now, it would let ${number(letGoAtEnd)} go.`,
  ].filter(Boolean).join(' ');
}

/**
 * @param {Rules} body the answer to a dry run
 * @returns {string[]}
 */
function describeEffect({wouldStart, overlaps = []}) {
  return [
    ...wouldStart === undefined ? [] : [`${count(wouldStart)} would start, as far as the queues have room.`],
    ...overlaps.map((other) => `The hold ${other.id} of ${shown(other.owner ?? other.setBy)} applies to ${
      number(other.held ?? 0)} of the held ones, ${describeValues(other)}`),
  ];
}

/**
 * @param {Rule} hold
 * @param {Rules} body
 * @returns {string[]}
 */
function forecast(hold, body) {
  /** @type {(rule: Rule) => string} */
  const withReason = (rule) => `${describeValues(rule)} Reason: ${reasonOf(rule) || 'none'}.`;
  return [
    body.previous ? `This changes ${body.previous.id}.\nNow it holds ${withReason(body.previous)
    }\nThen it will hold ${withReason(hold)}\n`
      : `These will be held ${lasting(hold)}, ${describeLimit(hold)}: ${hold.selection}.`,
    `It would hold ${count(hold.held ?? 0)} now. Running already: ${number(hold.running ?? 0)}.`,
    ...describeEffect(body),
    hold.maxRunning ? `Oozie launchers are counted apart, so ${number(hold.maxRunning)} of those can run too.`
      : '',
    'Its end, or a release, lets all that it holds go at once.',
  ];
}

/**
 * @param {string} id
 * @returns {Promise<void>}
 */
async function change(id) {
  const fields = fieldsOf(id).filter((field) => edited.has(field));
  // An empty number becomes null, which the server refuses. It must not become 0.
  const options = Object.fromEntries(fields
    .filter((field) => field.name !== 'excludeApps' || field.value.trim())
    .map((field) => [field.name, field instanceof HTMLInputElement && field.type === 'number'
      ? field.valueAsNumber : field.value]));
  const details = rest.changeHold(id, {...options, dryRun: true}).then(({body}) =>
    [message('warning', forecast(body.rules[0], body).filter(Boolean).join(' ')), ...warningsOf(body)],
  (thrown) => {
    throw new Error(`The hold cannot be changed. ${failureOf(thrown).message}`);
  });
  if (await ask(`Change ${id}?`, [], 'Change the hold', details)) {
    await holds.follow('changed', rest.changeHold(id, options).then(({body}) => {
      fields.forEach((field) => edited.delete(field));
      return holds.describeSet(body);
    }));
  }
}

export const holds = new Section({
  noun: 'hold',
  lift: 'Release',
  lifted: 'Released',
  subjects: 'Applications',
  mayEnd: mayChangeHold,
  columns: (now) => [
    figure('Held', 'held'),
    figure('Running', 'running'),
    ...Object.keys(FIELDS).map((name) => fieldColumn(name, now)),
    {title: 'Change', cell: (hold) => !mayChangeHold(hold) ? ''
      : element('button', {type: 'button', ariaLabel: `Change ${hold.id}`, onclick: () => change(hold.id)},
        'Change…')},
    {title: 'Progress', kind: 'text', cell: (hold) => describeOutlook(hold, now)},
  ],
  onShown: fillFields,
  inForce: (hold) => `Held ${describeValues(hold)}`,
  forecast,
  afterLift: 'All that no other hold keeps back can then start at once',
  previewLift: (id) => rest.liftRule('hold', id, true)
    .then(({body}) => describeEffect(body).map((text) => message('warning', text))),
  // The question has shown the warnings. They have counts, which would soon be out of date.
  remarks: ({overlaps = [], stopCause}) => [...warningsOf({stopCause}),
    ...overlaps.map((other) => message('warning', `${other.id} also applies to some of them.`))],
});
