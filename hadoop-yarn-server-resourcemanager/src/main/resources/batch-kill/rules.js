// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Shows the blocks and the holds that are in force, and sets and lifts one.
import {failureOf, rest} from './api.js';
import {ask, byId, element, message, table, update, waiting} from './dom.js';
import {maySetRules} from './identity.js';
import {isNotInARule, only} from './selection.js';
import {count, duration, number, shown} from './words.js';

/**
 * @import {Answer, Rule, Rules} from './api.js'
 * @import {Column} from './dom.js'
 * @import {Filters} from './selection.js'
 */

/**
 * What tells one kind of rule from the other.
 * @typedef {object} Kind
 * @property {'block' | 'hold'} noun
 * @property {string} lift the verb that ends one early
 * @property {string} lifted
 * @property {string} subjects the title of the column that says what a rule applies to
 * @property {Column<Rule>[]} figures
 * @property {(rule: Rule) => string} inForce
 * @property {(rule: Rule, report: Rules) => string[]} forecast
 * @property {string} afterLift
 */

/**
 * @param {Rules} body
 * @returns {HTMLElement[]}
 */
function warningsOf({warnings = [], stopCause}) {
  return [...warnings.map((warning) => warning.message), ...stopCause ? [stopCause] : []]
    .map((text) => message('warning', text));
}

/**
 * @param {Filters} options
 * @returns {Filters}
 */
function ofTheRule(options) {
  return only(options, (name) => !isNotInARule(name));
}

/** The part of the page that is about one kind of rule. */
class Section {
  #kind;
  #messages;
  #calls = 0;

  /** @param {Kind} kind */
  constructor(kind) {
    this.#kind = kind;
    this.#messages = byId(`${kind.noun}-messages`);
  }

  /**
   * A message on a rule that has just been set. Each refresh keeps it true.
   * @param {Rule} rule
   * @returns {HTMLElement}
   */
  noteOn(rule) {
    // A list that is on its way may be older than this rule.
    this.#calls++;
    const note = message('note', this.#kind.inForce(rule));
    note.dataset[this.#kind.noun] = rule.id;
    return note;
  }

  /**
   * A rule can be wider than the preview, so the server is asked what it would match.
   * @param {Filters} options
   * @returns {Promise<HTMLElement[]>}
   */
  async preview(options) {
    const {noun, forecast} = this.#kind;
    const {body} = await rest.previewRule(noun, ofTheRule(options)).catch((thrown) => {
      throw new Error(`The ${noun} cannot be set, and nothing was killed. ${failureOf(thrown).message}`);
    });
    const [effect, ...figures] = forecast(body.rules[0], body);
    return [message('warning', [
      effect,
      Object.keys(options).some((name) => isNotInARule(name) && name !== 'includeHeld')
        && `That is wider than the preview, because a ${noun} leaves out states, times, sizes and ids.`,
      ...figures,
      body.rules[0].includeProtected && 'Protected applications are included.',
      body.protectedMatches && `Spared as protected: ${count(body.protectedMatches)}.`,
    ].filter(Boolean).join(' ')), ...warningsOf(body)];
  }

  /**
   * @param {Filters} options
   * @returns {Promise<void>}
   */
  set(options) {
    return this.#follow('set', rest.setRule(this.#kind.noun, ofTheRule(options))
      .then(({body}) => [this.noteOn(body.rules[0]), ...warningsOf(body)]));
  }

  /** @param {string} why */
  forget(why) {
    this.#calls++;
    this.#correctMessages();
    update(byId(`${this.#kind.noun}s`), [message('bad', `The ${this.#kind.noun}s are not known. ${why}`)]);
  }

  /** @returns {Promise<void>} */
  async refresh() {
    const thisCall = ++this.#calls;
    try {
      const answer = await rest.listRules(this.#kind.noun);
      if (thisCall === this.#calls) {
        this.#show(answer);
      }
    } catch (thrown) {
      if (thisCall === this.#calls) {
        this.forget(failureOf(thrown).message);
      }
    }
  }

  /**
   * Shows the wait for a change, and then what came of it.
   * @param {string} done
   * @param {Promise<HTMLElement[]>} result
   * @returns {Promise<void>}
   */
  async #follow(done, result) {
    const {noun} = this.#kind;
    const wait = waiting(`The ${noun} is being ${done}…`);
    this.#messages.replaceChildren(wait);
    byId(`${noun}s-title`).focus();
    this.#messages.scrollIntoView({block: 'nearest'});
    const said = await result.catch((thrown) => {
      const failure = failureOf(thrown);
      return [message('bad', `${failure.refused ? `The ${noun} was not ${done}.`
        : `It is not known whether the ${noun} was ${done}.`} ${failure.message}`)];
    });
    wait.remove();
    this.#messages.append(...said);
    await this.refresh();
  }

  /**
   * @param {Rule} rule
   * @returns {Promise<void>}
   */
  async #lift({id, selection}) {
    const {noun, lift, lifted, afterLift} = this.#kind;
    if (await ask(`${lift} ${id}?`, [`${afterLift}: ${selection}.`], `${lift} the ${noun}`)) {
      await this.#follow(lifted.toLowerCase(), rest.liftRule(noun, id).then(({body}) => [
        element('div', {className: 'lifted'},
          message(body.stopCause ? 'warning' : 'good', `${lifted} ${id}.`), ...warningsOf(body),
          ...(body.remaining ?? []).map((other) => message('warning', `${other.id} can still refuse them.`)),
          body.rules[0].held ? message('warning', `Other holds still hold ${count(body.rules[0].held)}.`)
            : '')]));
    }
  }

  /** @param {Rule[]} [rules] those in force, if they are known */
  #correctMessages(rules) {
    const {noun, inForce} = this.#kind;
    for (const note of document.querySelectorAll(`[data-${noun}]`)) {
      const id = note.getAttribute(`data-${noun}`);
      const rule = rules?.find((candidate) => candidate.id === id);
      update(note, [new Text(rule ? inForce(rule) : rules ? `The ${noun} ${id} is no longer in force.`
        : `It is not known whether the ${noun} ${id} is still in force.`)]);
    }
    if (rules?.some(({id}) => !document.getElementById(id))) {
      this.#messages.querySelectorAll('.lifted').forEach((outdated) => outdated.remove());
    }
  }

  /** @param {Answer<Rules>} answer */
  #show({body, now}) {
    const {noun, lift, subjects, figures} = this.#kind;
    /** @type {(rule: Rule) => Node} */
    const liftButton = (rule) => element('button',
      {type: 'button', ariaLabel: `${lift} ${rule.id}`, onclick: () => this.#lift(rule)}, `${lift}…`);
    this.#correctMessages(body.rules);
    update(byId(`${noun}s`), [
      ...warningsOf(body),
      body.rules.length === 0 ? element('p', {}, `No ${noun} is in force.`) : table([
        {title: subjects, kind: 'text',
          cell: (rule) => rule.selection + (rule.includeProtected ? ', protected ones included' : '')},
        ...maySetRules() ? [{title: lift, cell: liftButton}] : [],
        {title: 'Time left', kind: 'number',
          cell: (rule) => rule.endTime > Number.MAX_SAFE_INTEGER ? 'no end' : duration(rule.endTime - now)},
        ...figures,
        {title: 'Set by', kind: 'text', cell: (rule) => shown(rule.setBy)},
        {title: 'Reason', kind: 'text', cell: (rule) => shown(rule.reason ?? '')},
        {title: 'ID', cell: (rule) => rule.id},
      ], body.rules, (rule) => rule.id),
    ]);
  }
}

/**
 * @param {string} title
 * @param {'refused' | 'held' | 'running' | 'maxRunning'} key
 * @returns {Column<Rule>}
 */
function figure(title, key) {
  return {title, kind: 'number', cell: (rule) => number(rule[key] ?? 0)};
}

/**
 * @param {Rule} hold
 * @returns {string}
 */
function describeLimit({maxRunning}) {
  return maxRunning ? `letting ${number(maxRunning)} run at a time` : 'letting none start';
}

export const blocks = new Section({
  noun: 'block',
  lift: 'Lift',
  lifted: 'Lifted',
  subjects: 'Blocked',
  figures: [figure('Refused', 'refused')],
  inForce: ({endTime, selection}) =>
    `New submissions are blocked until ${new Date(endTime).toLocaleString()}: ${selection}.`,
  forecast: ({selection, setTime, endTime}, {liveMatches}) => [
    `New submissions will be refused for ${duration(endTime - setTime)}: ${selection}.`,
    liveMatches === undefined ? '' : `Alive and fitting it now: ${count(liveMatches)}.`,
  ],
  afterLift: 'These can then submit again',
});

export const holds = new Section({
  noun: 'hold',
  lift: 'Release',
  lifted: 'Released',
  subjects: 'Applications',
  figures: [figure('Held', 'held'), figure('Running', 'running'), figure('Limit', 'maxRunning')],
  inForce: (hold) => `Held until ${new Date(hold.endTime).toLocaleString()}, ${describeLimit(hold)}: ${
    hold.selection}.`,
  forecast: (hold) => [
    `These will be held for ${duration(hold.endTime - hold.setTime)}, ${describeLimit(hold)}: ${
      hold.selection}.`,
    `It would hold ${count(hold.held ?? 0)} now. Running already: ${number(hold.running ?? 0)}.`,
    hold.maxRunning ? `Oozie launchers are counted apart, so ${number(hold.maxRunning)} of those can run too.`
      : '',
    'Its end lets all that it holds go at once.',
  ],
  afterLift: 'All that it holds can then start at once',
});
