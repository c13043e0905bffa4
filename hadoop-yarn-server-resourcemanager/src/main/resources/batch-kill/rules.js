// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// What the blocks and the holds share: showing those in force, and setting and lifting one.
import {failureOf, rest} from './api.js';
import {ask, byId, element, message, table, update, waiting} from './dom.js';
import {isNotInARule, only} from './selection.js';
import {count, duration, moment, number, shown, speltOut} from './words.js';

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
 * @property {(rule: Rule) => boolean} mayEnd
 * @property {(now: number) => Column<Rule>[]} columns
 * @property {(answer: Answer<Rules>) => void} [onShown]
 * @property {(rule: Rule) => string} inForce
 * @property {(rule: Rule, report: Rules) => string[]} forecast
 * @property {string} afterLift
 * @property {(id: string) => Promise<HTMLElement[]>} [previewLift]
 * @property {(body: Rules) => HTMLElement[]} remarks on the answer to a change
 */

/**
 * @param {Pick<Rules, 'warnings' | 'stopCause'>} body
 * @returns {HTMLElement[]}
 */
export function warningsOf({warnings = [], stopCause}) {
  return [...warnings.map((warning) => warning.message), ...stopCause ? [stopCause] : []]
    .map((text) => message('warning', text));
}

/** The part of the page that is about one kind of rule. */
export class Section {
  #kind;
  #messages;
  #calls = 0;
  /** @type {Rule[] | undefined} */
  #listed;
  /**
   * What the list was like after the last answer. The messages on that answer end when it changes.
   * @type {string | undefined}
   */
  #stateOfMessages;
  /** @type {(isAnyGone: boolean) => void} is told of a change, and if a rule has ended or narrowed */
  onChange = () => {};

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
   * @param {Rules} body the answer to setting or changing a rule
   * @returns {HTMLElement[]}
   */
  describeSet(body) {
    return [this.noteOn(body.rules[0]), ...this.#kind.remarks(body)];
  }

  /**
   * @param {Filters} options
   * @returns {Filters}
   */
  #taken(options) {
    return only(options, (name) => !isNotInARule(name, this.#kind.noun));
  }

  /**
   * A rule can be wider than the preview, so the server is asked what it would match.
   * @param {Filters} options
   * @returns {Promise<HTMLElement[]>}
   */
  async preview(options) {
    const {noun, forecast} = this.#kind;
    const {body} = await rest.previewRule(noun, this.#taken(options)).catch((thrown) => {
      throw new Error(`The ${noun} cannot be set, and nothing was killed. ${failureOf(thrown).message}`);
    });
    const [effect, ...figures] = forecast(body.rules[0], body);
    return [message('warning', [
      effect,
      Object.keys(options).some((name) => isNotInARule(name, noun) && name !== 'includeHeld')
        && `That is wider than the preview, because a ${noun} cannot select by state, time, size or id.`,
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
    return this.follow('set', rest.setRule(this.#kind.noun, this.#taken(options))
      .then(({body}) => this.describeSet(body)));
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
  async follow(done, result) {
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
    this.#stateOfMessages = undefined;
    await this.refresh();
  }

  /**
   * @param {string} id
   * @returns {Promise<void>}
   */
  async #lift(id) {
    const {noun, lift, lifted, afterLift, previewLift, remarks} = this.#kind;
    const selection = this.#listed?.find((rule) => rule.id === id)?.selection;
    // A lift must be possible even if its preview fails.
    if (await ask(`${lift} ${id}?`, [`${afterLift}: ${selection}.`], `${lift} the ${noun}`,
      previewLift?.(id).catch((thrown) => [message('bad', failureOf(thrown).message)]))) {
      await this.follow(lifted.toLowerCase(), rest.liftRule(noun, id).then(({body}) =>
        [message(body.stopCause ? 'warning' : 'good', `${lifted} ${id}.`), ...remarks(body)]));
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
  }

  /** @param {Rules} body */
  #dropOutdatedMessages({rules, warnings = []}) {
    /** @type {(list: Rule[]) => string} */
    const stateOf = (list) => String(list.map(({id, setTime}) => [id, setTime]));
    const state = `${stateOf(rules)} ${warnings.length}`;
    if (this.#stateOfMessages !== undefined && state !== this.#stateOfMessages) {
      this.#messages.querySelectorAll(`:scope > :not([data-${this.#kind.noun}], :has(progress))`)
        .forEach((outdated) => outdated.remove());
    }
    this.#stateOfMessages = state;
    if (this.#listed && stateOf(this.#listed) !== stateOf(rules)) {
      this.onChange(this.#listed.some((old) =>
        !rules.some(({id, selection}) => id === old.id && selection === old.selection)));
    }
    this.#listed = rules;
  }

  /** @param {Answer<Rules>} answer */
  #show(answer) {
    const {body, now} = answer;
    const {noun, lift, subjects, mayEnd, columns, onShown} = this.#kind;
    /** @type {(rule: Rule) => Node} */
    const liftButton = (rule) => element('button',
      {type: 'button', ariaLabel: `${lift} ${rule.id}`, onclick: () => this.#lift(rule.id)}, `${lift}…`);
    this.#correctMessages(body.rules);
    this.#dropOutdatedMessages(body);
    update(byId(`${noun}s`), [
      ...warningsOf(body),
      body.rules.length === 0 ? element('p', {}, `No ${noun} is in force.`) : table([
        {title: subjects, kind: 'text',
          cell: (rule) => rule.selection + (rule.includeProtected ? ', protected ones included' : '')},
        {title: lift, cell: (rule) => mayEnd(rule) ? liftButton(rule) : ''},
        ...columns(now),
        {title: 'Set by', kind: 'text', cell: ({setBy, owner = setBy}) =>
          shown(owner === setBy ? owner : `${owner}, changed by ${setBy}`)},
        {title: 'ID', cell: (rule) => rule.id},
      ], body.rules, (rule) => rule.id),
    ]);
    onShown?.(answer);
  }
}

/**
 * @param {string} title
 * @param {'refused' | 'held' | 'running'} key
 * @returns {Column<Rule>}
 */
export function figure(title, key) {
  return {title, kind: 'number', cell: (rule) => number(rule[key] ?? 0)};
}

/**
 * @param {Rule} rule
 * @returns {boolean}
 */
function hasAnEnd({endTime}) {
  return endTime <= Number.MAX_SAFE_INTEGER;
}

/**
 * @param {Rule} rule
 * @param {number} now
 * @returns {string} a time as a field takes it
 */
export function timeLeft(rule, now) {
  return hasAnEnd(rule) ? duration(rule.endTime - now) : 'forever';
}

/**
 * @param {Rule} rule a new one
 * @returns {string}
 */
export function lasting(rule) {
  return hasAnEnd(rule) ? `for ${timeLeft(rule, rule.setTime)}` : until(rule);
}

/**
 * @param {Rule} rule
 * @returns {string}
 */
export function until(rule) {
  return hasAnEnd(rule) ? `until ${moment(rule.endTime)}` : 'until somebody ends that';
}

/**
 * @param {Rule} rule
 * @returns {string}
 */
export function reasonOf({reason}) {
  return speltOut(reason ?? '');
}
