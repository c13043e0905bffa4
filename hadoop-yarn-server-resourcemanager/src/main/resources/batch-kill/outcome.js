// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Says what a batch has done. It says "Done" only if the server has confirmed that for each application.
import {blocks} from './blocks.js';
import {describeHeld} from './counts.js';
import {message} from './dom.js';
import {labelOf} from './selection.js';
import {count, number} from './words.js';

/**
 * @import {Answer, Application, Report, Warning} from './api.js'
 * @typedef {{noun: string, doing: string, past: string}} Verb
 */

const DONE = new Set(['KILLED', 'MOVED', 'REPRIORITIZED', 'UNCHANGED', 'FINISHED_FIRST', 'GONE', 'ENDED']);

/**
 * The report's applications and those of the preview that it left out, the living ones first.
 * @param {Report} report
 * @param {Application[]} confirmed
 * @returns {Application[]}
 */
export function outcomesOf(report, confirmed) {
  const causes = new Map(report.notSelected?.map(({id, cause}) => [id, cause]));
  const leftOut = confirmed.filter(({id}) => causes.has(id))
    .map((app) => ({...app, outcome: causes.get(app.id) ?? ''}));
  return report.applications.concat(leftOut)
    .sort((a, b) => Number(DONE.has(a.outcome)) - Number(DONE.has(b.outcome)));
}

/**
 * @param {Warning[]} warnings
 * @returns {HTMLElement[]}
 */
export function showWarnings(warnings = []) {
  return warnings.slice(0, 40).map((warning) => message('warning', warning.message));
}

/**
 * Says what the cluster's protection and its holds have to do with a set.
 * @param {Report} report
 * @returns {HTMLElement[]}
 */
export function showProtectedAndHeld({applications, spared}) {
  return [
    ...spared.protected ? [message('note', `Spared as protected by this cluster's settings: ${
      count(spared.protected)}. To override that, tick ${labelOf('includeProtected')} under Exclusions.`)]
      : [],
    ...spared.held ? [message('note', `Spared because a hold matches: ${count(spared.held)}. To change that,`
      + ' see the two boxes about holds under Exclusions.')] : [],
    ...describeHeld(applications).map((text) => message('warning', text)),
  ];
}

/**
 * @param {Answer<Report>} answer
 * @param {Application[]} outcomes
 * @param {string} spared what to say of the spared applications
 * @param {Verb} verb
 * @returns {{title: string, messages: HTMLElement[]}}
 */
export function describeOutcome({body, complete}, outcomes, spared, {noun, past}) {
  const taken = outcomes.filter((app) => app.outcome === past.toUpperCase()).length;
  const left = outcomes.filter((app) => !DONE.has(app.outcome)).length;
  const others = outcomes.length - taken - left;
  const done = complete && left === 0;
  const kills = noun === 'kill';
  const messages = [message(done ? 'good' : 'bad', [
    `${past[0].toUpperCase()}${past.slice(1)} ${number(taken)} of ${count(outcomes.length)}.`,
    others > 0 && `${kills ? 'Ended in another way' : 'Ended, or needed no change'}: ${number(others)}.`,
    left > 0 && `May ${kills ? 'still be alive' : `not have been ${past}`}: ${number(left)}.`
      + ' Preview again to see.',
    spared,
    body.stopCause,
    body.batchId && `In the audit log, this is ${body.batchId}.`,
  ].filter(Boolean).join(' '))];
  messages.push(...showProtectedAndHeld(body));
  if (body.block) {
    messages.push(blocks.noteOn(body.block));
  }
  if (body.newMatches) {
    messages.push(message('warning', `Not ${past}: ${count(body.newMatches, 'other application')}`
      + ' that your filters match now. Preview again to see.'));
  }
  // The one list of the spared also has applications of other previews.
  const warnings = body.warnings?.filter(({option}) => option !== 'excludeApps');
  return {title: done ? 'Done' : 'Not finished', messages: [...messages, ...showWarnings(warnings)]};
}
