// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Builds elements. All text goes in as text, and never as markup.

/** @typedef {'note' | 'good' | 'warning' | 'bad'} Tone */

/**
 * One column of a table.
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | Node} cell
 * @property {'text' | 'number'} [kind] a cell of other people's text may wrap
 */

/**
 * The page's element with this id.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) {
    throw new Error(`The page lacks #${id}`);
  }
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(string | Node)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {Tone} tone
 * @param {string} text
 * @returns {HTMLElement}
 */
export function message(tone, text) {
  return element('p', {className: tone}, text);
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @returns {HTMLTableElement}
 */
export function table(columns, rows) {
  const head = columns.map(({title, kind = ''}) =>
    element('th', {scope: 'col', className: kind}, title));
  const body = rows.map((row) => element('tr', {},
    ...columns.map(({cell, kind = ''}) => element('td', {className: kind}, cell(row)))));
  return element('table', {},
    element('thead', {}, element('tr', {}, ...head)), element('tbody', {}, ...body));
}

/**
 * Asks in a dialog, in which Enter and Escape both mean no.
 * @param {string} title
 * @param {Node[]} text
 * @param {string} yes the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function ask(title, text, yes) {
  const dialog = byId('question', HTMLDialogElement);
  byId('question-title').textContent = title;
  byId('question-text').replaceChildren(...text);
  byId('yes').textContent = yes;
  dialog.returnValue = 'no';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === 'yes');
  });
}
