// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Moves the applications of a preview, or gives them a priority.
import {rest} from './api.js';
import {byId, message} from './dom.js';
import {carryOut, confirm, decide, requestOf} from './kill.js';
import {showWarnings} from './outcome.js';
import {preview} from './preview.js';
import {only} from './selection.js';
import {count, number, shown} from './words.js';

/**
 * @import {Answer, Report} from './api.js'
 * @import {Verb} from './outcome.js'
 * @import {Filters} from './selection.js'
 */

const MOST_CAUSES = 5;

/**
 * @param {Answer<Report>} dryRun
 * @param {Verb} verb
 * @returns {HTMLElement[]}
 */
function describeForecast({body: {applications, warnings}}, {past}) {
  const taken = applications.filter(({outcome}) => outcome.startsWith('WOULD_'));
  const left = applications.filter(({outcome}) => outcome === 'LEFT');
  const causes = [...new Set(left.map(({cause}) => shown(cause ?? '')))].slice(0, MOST_CAUSES);
  return [
    message('note', `${count(taken.length)} would be ${past}.`),
    ...left.length > 0 ? [message('warning', `Left as they are: ${number(left.length)}. ${causes.join(' ')}`)]
      : [],
    ...showWarnings(warnings?.filter(({option}) => option !== 'excludeApps')),
  ];
}

/**
 * @param {Filters} command
 * @param {(applications: string) => string} deed
 * @param {Verb} verb
 * @returns {Promise<void>}
 */
async function change(command, deed, verb) {
  const seen = preview;
  if (seen) {
    const {options, ...sets} = decide(seen);
    const decision = {...sets, options: {...only(options, (name) => name !== 'blockFor'), ...command}};
    if (await confirm(seen, deed(count(decision.doomed.length)), ['No application is killed.'],
      decision.options, rest.preview(requestOf(seen, decision))
        .then((dryRun) => describeForecast(dryRun, verb)))) {
      await carryOut(seen, decision, verb);
    }
  }
}

export function startChanges() {
  const queue = byId('move-to', HTMLInputElement);
  const priority = byId('priority', HTMLInputElement);
  queue.oninput = () => (byId('move', HTMLButtonElement).disabled = !queue.value.trim());
  priority.oninput = () => (byId('reprioritize', HTMLButtonElement).disabled = !priority.value);
  byId('move').onclick = () => change({moveAppsTo: queue.value},
    (applications) => `Move ${applications} to ${queue.value}`,
    {noun: 'move', doing: 'Moving', past: 'moved'});
  byId('reprioritize').onclick = () => change({setPriorityTo: priority.valueAsNumber},
    (applications) => `Give ${applications} the priority ${priority.value}`,
    {noun: 'change of priority', doing: 'Reprioritizing', past: 'reprioritized'});
}
