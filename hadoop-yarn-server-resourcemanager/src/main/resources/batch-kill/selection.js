// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// The filters in their four forms: the fields, a request's body, an address and a command.
import {byId} from './dom.js';
import {INVISIBLE, shown} from './words.js';

/**
 * Each option's key, with its text, its number, its several values, or true for a flag.
 * @typedef {Record<string, string | number | string[] | true>} Filters
 */

export const form = byId('filters', HTMLFormElement);
/**
 * The names and values that the last group of the summary has put into the fields.
 * @type {Set<string>}
 */
let ofLastGroup = new Set();

/**
 * @param {string} name
 * @returns {(HTMLInputElement | HTMLTextAreaElement)[]}
 */
function fieldsNamed(name) {
  return [...form.querySelectorAll('input'), ...form.querySelectorAll('textarea')]
    .filter((field) => field.name === name);
}

/** @returns {Filters} */
export function readFields() {
  /** @type {Filters} */
  const filters = {};
  const data = new FormData(form);
  for (const name of new Set(data.keys())) {
    const [field] = fieldsNamed(name);
    const text = data.getAll(name).join(',').trim();
    if (field.type === 'checkbox' && text === 'true') {
      filters[name] = true;
    } else if (text) {
      filters[name] = field.type === 'textarea'
        ? text.split('\n').map((line) => line.trim()).filter(Boolean) : text;
    }
  }
  return filters;
}

/**
 * Puts a value into its field, beside what is there.
 * @param {string} name
 * @param {string} value
 * @returns {boolean} whether a field could take it as it is
 */
function addToField(name, value) {
  const fields = fieldsNamed(name);
  const boxes = fields.filter((field) => field instanceof HTMLInputElement)
    .filter((field) => field.type === 'checkbox');
  fields[0]?.closest('details')?.setAttribute('open', '');
  if (boxes.length > 0) {
    return value.split(',').every((part) => {
      const box = boxes.find((candidate) => candidate.value === part);
      return box && (box.checked = true);
    });
  }
  if (fields.length === 0 || !value.trim() || /[\r\n]/.test(value)) {
    return false;
  }
  const [field] = fields;
  field.value += (field.value && (field.type === 'textarea' ? '\n' : ',')) + value;
  return true;
}

/**
 * Selects a group of the summary. The exclusions stay, except those that came with the last group.
 * @param {Filters} group
 */
export function fillInGroup(group) {
  const kept = entriesOf(only(readFields(), isExclusion)).filter((entry) => !ofLastGroup.has(String(entry)));
  const typed = new Set(kept.map(String));
  const added = entriesOf(group).filter((entry) => !typed.has(String(entry)));
  ofLastGroup = new Set(added.map(String));
  form.reset();
  [...kept, ...added].forEach(([name, value]) => addToField(name, value));
}

/**
 * Fills the fields from an address. To use only a part of one could widen its selection.
 * @param {string} fragment
 * @returns {string} why the address is not used, or nothing
 */
export function readAddress(fragment) {
  form.reset();
  for (const [name, value] of new URLSearchParams(fragment)) {
    if (!addToField(name, value)) {
      form.reset();
      return `This address is damaged, and was not used: no field takes ${shown(name)}=`
        + `${shown(value)}.`;
    }
  }
  return '';
}

/**
 * Puts a name in place of "Only my own", which would mean somebody else in another's hands.
 * @param {Filters} filters
 * @param {string} me
 * @returns {Filters} they keep the flag if the other filters leave me out
 */
export function naming(filters, me) {
  const {mine, user = me, ...others} = filters;
  return mine && me && String(user).split(',').some((name) => name.trim() === me)
    ? {user: me, ...others} : filters;
}

/**
 * @param {Filters} filters
 * @param {(name: string) => boolean} keeps
 * @returns {Filters}
 */
export function only(filters, keeps) {
  return Object.fromEntries(Object.entries(filters).filter(([name]) => keeps(name)));
}

/**
 * @param {string} name
 * @returns {boolean}
 */
export function isExclusion(name) {
  return fieldsNamed(name)[0]?.dataset.role === 'SPARES';
}

/**
 * Whether a block or a hold must do without this option, which says nothing about a new submission.
 * @param {string} name
 * @param {string} noun
 * @returns {boolean}
 */
export function isNotInARule(name, noun) {
  return fieldsNamed(name).some((field) => field.dataset.rules?.includes(noun) === false);
}

/**
 * What the page calls an option.
 * @param {string} name
 * @returns {string | undefined}
 */
export function labelOf(name) {
  const label = fieldsNamed(name)[0]?.closest('label')?.querySelector('span')?.firstChild;
  return label ? `“${label.textContent?.trim()}”` : undefined;
}

/**
 * @param {Filters} filters
 * @returns {[string, string][]}
 */
function entriesOf(filters) {
  return Object.entries(filters).flatMap(([name, values]) =>
    [values].flat().map((value) => /** @type {[string, string]} */ ([name, String(value)])));
}

/**
 * @param {Filters} filters
 * @returns {string}
 */
export function toFragment(filters) {
  return `#${new URLSearchParams(entriesOf(filters))}`;
}

/**
 * Quotes a word for a POSIX shell. What would act on a terminal is spelt out for bash, ksh and zsh.
 * @param {string} word
 * @returns {string}
 */
function quote(word) {
  if (/^[\w@%+:,./-]+$/.test(word)) {
    return word;
  }
  if (word.search(INVISIBLE) < 0) {
    return `'${word.replaceAll('\'', '\'\\\'\'')}'`;
  }
  const bytes = [...new TextEncoder().encode(word)];
  return `$'${bytes.map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')}'`;
}

/**
 * @param {Filters} options
 * @returns {string}
 */
export function toCommand({appStates = 'ALL', ...options}) {
  // A value that may start with a dash is attached, or it would be taken for an option.
  const words = entriesOf({killByAppStates: appStates, ...options}).map(([name, value]) =>
    options[name] === true ? `-${name}` : `-${name}${/^[\w*]/.test(value) ? ' ' : '='}${quote(value)}`);
  return ['yarn application', ...words].join(' ');
}

// A browser would join the lines of a pasted column with blanks.
form.onpaste = (/** @type {ClipboardEvent} */ event) => {
  const lines = event.clipboardData?.getData('text').trim().split(/\s*[\r\n]\s*/) ?? [];
  if (event.target instanceof HTMLInputElement && lines.length > 1) {
    event.preventDefault();
    document.execCommand('insertText', false, lines.join(','));
  }
};
