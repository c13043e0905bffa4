// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Sums a set of applications up, for somebody who is about to kill it.
import {count, number, shown} from './words.js';

/** @import {Application} from './api.js' */

const MOST_COMMON = 8;
/** A job that does not belong among a flood shows by its name. */
const MOST_RARE_NAMES = 15;

/**
 * Counts the commonest values, and the rarest.
 * @param {string[]} values
 * @param {string} noun what a value is
 * @param {number} rarest how many of those are named
 * @returns {string}
 */
function tally(values, noun, rarest) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  values.forEach((value) => counts.set(value, (counts.get(value) ?? 0) + 1));
  const groups = [...counts].sort((a, b) => b[1] - a[1]);
  const others = groups.splice(MOST_COMMON, groups.length - MOST_COMMON - rarest);
  return groups.map(([value, apps]) => `${shown(value)} (${number(apps)})`).join(', ')
    + (others.length > 0 ? `, and ${count(others.length, `other ${noun}`)}` : '');
}

/**
 * @param {Application[]} doomed
 * @returns {string} nothing, unless they are known to hold something
 */
export function describeFreed(doomed) {
  const memoryMb = doomed.reduce((sum, app) => sum + (app.memoryMb ?? 0), 0);
  const vcores = doomed.reduce((sum, app) => sum + (app.vcores ?? 0), 0);
  const hidden = doomed.filter((app) => app.memoryMb === undefined).length;
  return memoryMb === 0 ? '' : `The kill would free ${number(memoryMb)} MB and ${count(vcores, 'vcore')}${
    hidden > 0 ? `, beside ${count(hidden)} that you may not view` : ''}.`;
}

/**
 * @param {Application[]} apps
 * @returns {string[]} a sentence, if a hold matches any of them
 */
export function describeHeld(apps) {
  const held = apps.filter((app) => app.held).length;
  return held === 0 ? [] : [`Under a hold: ${number(held)} of these. Somebody has told them to wait.`];
}

/**
 * @param {Application[]} doomed
 * @returns {string[]}
 */
export function describeSet(doomed) {
  const running = doomed.filter((app) => app.state === 'RUNNING').length;
  return doomed.length === 0 ? [] : [
    `Owners: ${tally(doomed.map((app) => app.user), 'user', 0)}. Running at the preview: ${
      number(running)}. ${describeFreed(doomed)}`,
    `Names: ${tally(doomed.map((app) => app.namePattern ?? app.name), 'pattern', MOST_RARE_NAMES)}.`,
    ...describeHeld(doomed),
  ];
}
