// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Builds elements. All text goes in as text, and never as markup.

/** @typedef {'note' | 'good' | 'warning' | 'bad'} Tone */

/**
 * One column of a table.
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | Node} cell
 * @property {'text' | 'main' | 'number'} [kind] a text may wrap, and the main one gets the room
 */

const DOUBLE_TAP_MS = 500;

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
 * Says that the page waits for the ResourceManager.
 * @param {string} text
 * @returns {HTMLElement}
 */
export function waiting(text) {
  return element('p', {className: 'note'}, text, element('progress', {ariaLabel: text}));
}

/**
 * Makes an element's children like these, and keeps the nodes that are so already. So the focus, a
 * click and a text selection outlive a refresh.
 * @param {Node} parent
 * @param {Node[]} wanted
 */
export function update(parent, wanted) {
  const old = [...parent.childNodes];
  for (const node of wanted) {
    const place = old.findIndex((other) => other.cloneNode().isEqualNode(node.cloneNode()));
    if (place < 0) {
      parent.insertBefore(node, old[0] ?? null);
    } else {
      update(old[place], [...node.childNodes]);
      old.splice(0, place + 1).slice(0, -1).forEach((passed) => passed.remove());
    }
  }
  old.forEach((left) => left.remove());
}

/**
 * A cell knows its column's title, for a window that is too narrow for a head. Its text has a
 * direction of its own, so that a name in Arabic reads as it was written.
 * @template Row
 * @param {Column<Row>} column
 * @param {Row} row
 * @returns {HTMLElement}
 */
function cellOf({title, cell, kind}, row) {
  const made = element('td', {className: kind ?? ''}, element('bdi', {}, cell(row)));
  made.dataset.title = title;
  return made;
}

/**
 * An application's id, of which a narrow window shows only the number.
 * @param {string} id
 * @returns {Node}
 */
export function idLink(id) {
  const numberAt = id.lastIndexOf('_') + 1;
  return element('a', {href: new URL(`../app/${id}`, import.meta.url).href, target: '_blank', title: id},
    element('span', {className: 'prefix'}, id.slice(0, numberAt)), id.slice(numberAt));
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => string} [idOf] tells the rows apart for an update
 * @returns {HTMLTableElement}
 */
export function table(columns, rows, idOf) {
  const head = columns.map(({title, kind = ''}) =>
    element('th', {scope: 'col', className: kind}, title));
  const body = rows.map((row) => element('tr', idOf ? {id: idOf(row)} : {},
    ...columns.map((column) => cellOf(column, row))));
  return element('table', {},
    element('thead', {}, element('tr', {}, ...head)), element('tbody', {}, ...body));
}

/**
 * Asks in a dialog, in which Enter and Escape both mean no.
 * @param {string} title
 * @param {string[]} lines
 * @param {string} yes the label of the button that agrees
 * @param {Promise<Node[]>} [details] nobody can agree before they have come, or if they fail
 * @returns {Promise<boolean>}
 */
export function ask(title, lines, yes, details) {
  const dialog = byId('question', HTMLDialogElement);
  const button = byId('yes', HTMLButtonElement);
  const more = element('div', {role: 'status'}, details ? waiting('Asking the ResourceManager…') : '');
  byId('question-title').textContent = title;
  byId('question-text').replaceChildren(...lines.map((line) => element('p', {}, line)), more);
  button.textContent = yes;
  // The second half of a double click or a double tap can land on this button, and is no answer.
  button.disabled = true;
  button.onclick = (event) => event.detail < 2;
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  Promise.all([details ?? [], pause]).then(([nodes]) => {
    more.replaceChildren(...nodes);
    button.disabled &&= !more.isConnected;
  }, (error) => more.replaceChildren(message('bad', error.message)));
  dialog.returnValue = 'no';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === 'yes');
  });
}
