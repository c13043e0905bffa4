// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Puts numbers, times and other people's text into words.

const LONGEST_TEXT = 200;
const NUMBERS = new Intl.NumberFormat('en');

/** Control characters and invisible ones, which could make one name look like another. */
export const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** The joiners are a part of the spelling in Persian, in Indic scripts and in emoji. */
const JOINER_IN_USE = /(?<=[\u0600-\u{10ffff}])[\u200c\u200d](?=[\u0600-\u{10ffff}])/u;
const SPELT_OUT = new RegExp(`(?!${JOINER_IN_USE.source})${INVISIBLE.source}`, 'gu');

/**
 * Somebody's text, shortened, and with what is invisible spelt out.
 * @param {string} text
 * @returns {string}
 */
export function shown(text) {
  const start = [...text.slice(0, 2 * LONGEST_TEXT)].slice(0, LONGEST_TEXT).join('');
  return start.replace(SPELT_OUT, (found) => `\\u{${found.codePointAt(0)?.toString(16)}}`)
    + (start.length < text.length ? '…' : '');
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
 * A length of time in its two largest units, as in "1h 5m".
 * @param {number} millis
 * @returns {string}
 */
export function duration(millis) {
  const seconds = Math.max(0, Math.floor(millis / 1000));
  const parts = [`${Math.floor(seconds / 86400)}d`, `${Math.floor(seconds / 3600) % 24}h`,
    `${Math.floor(seconds / 60) % 60}m`, `${seconds % 60}s`];
  const first = parts.findIndex((part) => !part.startsWith('0'));
  return first < 0 ? '0s' : parts.slice(first, first + 2).filter((part) => !part.startsWith('0')).join(' ');
}
