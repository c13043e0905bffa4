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

const MOST_NAMED = 10;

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

/**
 * @param {Rule} hold
 * @returns {Node | string}
 */
function pauseBox(hold) {
  const box = element('input', {type: 'checkbox', name: 'pause', ariaLabel: `Pausing of ${hold.id}`,
    oninput: () => edited.add(box)});
  return mayChangeHold(hold) ? box : hold.pause ? 'yes' : 'no';
}

/** @param {Answer<Rules>} answer */
function fillFields({body, now}) {
  for (const hold of body.rules) {
    for (const field of fieldsOf(hold.id).filter((each) => !edited.has(each))) {
      if (field instanceof HTMLInputElement && field.type === 'checkbox') {
        field.checked = Boolean(hold.pause);
      } else if (field !== document.activeElement) {
        field.value = FIELDS[field.name].valueOf(hold, now);
      }
    }
  }
}

/**
 * An empty number becomes null, which the server refuses. It must not become 0.
 * @param {Field} field
 * @returns {[string, unknown]}
 */
function optionOf(field) {
  if (field instanceof HTMLInputElement && field.type !== 'text') {
    return field.type === 'number' ? [field.name, field.valueAsNumber]
      : [field.checked ? 'pause' : 'noPause', true];
  }
  return [field.name, field.value];
}

/**
 * @param {Rule} hold
 * @returns {string}
 */
function describeLimit({maxRunning, pause}) {
  return (maxRunning ? `letting at most ${number(maxRunning)} run at a time` : 'letting none start')
    + (pause ? ' and pausing the rest' : '');
}

/**
 * @param {Rule} hold
 * @returns {string}
 */
function describePaused({paused = 0, pausedMasters}) {
  return pausedMasters ? `${number(paused)}, whose masters keep ${number(pausedMasters.memoryMb)} MB` : '';
}

/**
 * @param {Rules} body the answer to a dry run
 * @returns {string[]}
 */
function describePause({wouldPause = [], wouldFree}) {
  const names = wouldPause.slice(0, MOST_NAMED).map(({name, user}) => `${shown(name)} of ${shown(user)}`);
  return wouldPause.length === 0 ? [] : [`It would pause ${count(wouldPause.length)}, and free ${
    number(wouldFree?.memoryMb ?? 0)} MB: ${names.join(', ')}${wouldPause.length > MOST_NAMED ? ', …' : '.'}`,
  'That loses the work of their running tasks, and the shuffle files and cached data in their containers.'];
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
function describeEffect(body) {
  const {wouldStart, wouldResume, overlaps = []} = body;
  return [
    ...describePause(body),
    ...wouldResume ? [`${count(wouldResume)} would be resumed.`] : [],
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
    hold.paused ? `Paused: ${describePaused(hold)}.` : '',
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
  const options = Object.fromEntries(
    fields.filter((field) => field.name !== 'excludeApps' || field.value.trim()).map(optionOf));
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
    {title: 'Paused', cell: describePaused},
    figure('Running', 'running'),
    ...Object.keys(FIELDS).map((name) => fieldColumn(name, now)),
    {title: 'Pause the rest', cell: pauseBox},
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
