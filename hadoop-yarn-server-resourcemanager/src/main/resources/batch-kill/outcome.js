// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Says what a kill has done. It says "Done" only if the server has seen every application end.
import {blocks} from './blocks.js';
import {describeHeld} from './counts.js';
import {message} from './dom.js';
import {labelOf} from './selection.js';
import {count, number} from './words.js';

/** @import {Answer, Application, Report, Warning} from './api.js' */

const ENDED = new Set(['KILLED', 'FINISHED_FIRST', 'GONE', 'ENDED']);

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
    .sort((a, b) => Number(ENDED.has(a.outcome)) - Number(ENDED.has(b.outcome)));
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
 * @returns {{title: string, messages: HTMLElement[]}}
 */
export function describeOutcome({body, complete}, outcomes, spared) {
  const killed = outcomes.filter((app) => app.outcome === 'KILLED').length;
  const alive = outcomes.filter((app) => !ENDED.has(app.outcome)).length;
  const others = outcomes.length - killed - alive;
  const done = complete && alive === 0;
  const messages = [message(done ? 'good' : 'bad', [
    `Killed ${number(killed)} of ${count(outcomes.length)}.`,
    others > 0 && `Ended in another way: ${number(others)}.`,
    alive > 0 && `May still be alive: ${number(alive)}. Preview again to see.`,
    spared,
    body.stopCause,
    body.batchId && `In the audit log, this is ${body.batchId}.`,
  ].filter(Boolean).join(' '))];
  messages.push(...showProtectedAndHeld(body));
  if (body.block) {
    messages.push(blocks.noteOn(body.block));
  }
  if (body.newMatches) {
    messages.push(message('warning', `Not killed: ${count(body.newMatches, 'other application')}`
      + ' that your filters match now. Preview again to see.'));
  }
  // The one list of the spared also has applications of other previews.
  const warnings = body.warnings?.filter(({option}) => option !== 'excludeApps');
  return {title: done ? 'Done' : 'Not finished', messages: [...messages, ...showWarnings(warnings)]};
}
