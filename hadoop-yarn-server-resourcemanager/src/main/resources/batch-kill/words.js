// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Puts numbers, times and other people's text into words.

const LONGEST_TEXT = 200;
const KEPT_AT_THE_END = 20;
const NUMBERS = new Intl.NumberFormat('en');

/** Control characters and invisible ones, which could make one name look like another. */
export const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** The joiners are a part of the spelling in Persian, in Indic scripts and in emoji. */
const JOINER_IN_USE = /(?<=[\u0600-\u{10ffff}])[\u200c\u200d](?=[\u0600-\u{10ffff}])/u;
const SPELT_OUT = new RegExp(`(?!${JOINER_IN_USE.source})${INVISIBLE.source}`, 'gu');

/**
 * Somebody's text, with what is invisible spelt out. In a long one, a digest of the whole stands for
 * the middle, so that two different texts do not look the same.
 * @param {string} text
 * @returns {string}
 */
export function shown(text) {
  const characters = [...text];
  const short = characters.length <= LONGEST_TEXT + 2 * KEPT_AT_THE_END ? text
    : `${characters.slice(0, LONGEST_TEXT).join('')}…[${digestOf(characters)}]…${
      characters.slice(-KEPT_AT_THE_END).join('')}`;
  return speltOut(short);
}

/**
 * Somebody's whole text, with what is invisible spelt out.
 * @param {string} text
 * @returns {string}
 */
export function speltOut(text) {
  return text.replace(SPELT_OUT, (found) => `\\u{${found.codePointAt(0)?.toString(16)}}`);
}

/**
 * This is FNV-1a. A browser offers its own digests only over HTTPS.
 * @param {string[]} characters
 * @returns {string}
 */
function digestOf(characters) {
  return characters.reduce((hash, character) =>
    BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0) ?? 0)) * 0x100000001b3n),
  0xcbf29ce484222325n).toString(16);
}

/**
 * @param {number} value
 * @returns {string}
 */
export function number(value) {
  return NUMBERS.format(value);
}

/**
 * @param {number} value
 * @param {string} noun in the singular
 * @returns {string}
 */
export function count(value, noun = 'application') {
  return `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
}

/**
 * A moment in UTC, as the ResourceManager's own messages write it.
 * @param {number} millis
 * @returns {string}
 */
export function moment(millis) {
  return new Date(millis).toISOString().replace(/\.\d+Z$/, 'Z');
}

/**
 * A length of time in its two largest units, as an option takes it: "1h5m".
 * @param {number} millis
 * @returns {string}
 */
export function duration(millis) {
  const seconds = Math.max(0, Math.floor(millis / 1000));
  const parts = [`${Math.floor(seconds / 86400)}d`, `${Math.floor(seconds / 3600) % 24}h`,
    `${Math.floor(seconds / 60) % 60}m`, `${seconds % 60}s`];
  const first = parts.findIndex((part) => !part.startsWith('0'));
  return first < 0 ? '0s' : parts.slice(first, first + 2).filter((part) => !part.startsWith('0')).join('');
}
