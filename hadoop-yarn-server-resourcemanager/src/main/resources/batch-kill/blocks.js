// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// The blocks on the page.

import {message} from './dom.js';
import {maySetBlocks} from './identity.js';
import {figure, lasting, reasonOf, Section, timeLeft, until, warningsOf} from './rules.js';
import {count} from './words.js';

export const blocks = new Section({
  noun: 'block',
  lift: 'Lift',
  lifted: 'Lifted',
  subjects: 'Blocked',
  mayEnd: maySetBlocks,
  columns: (now) => [
    {title: 'Time left', kind: 'number', cell: (block) => timeLeft(block, now)},
    figure('Refused', 'refused'),
    {title: 'Reason', kind: 'text', cell: reasonOf},
  ],
  inForce: (block) => `New submissions are blocked ${until(block)}: ${block.selection}.`,
  forecast: (block, {liveMatches}) => [
    `New submissions will be refused ${lasting(block)}: ${block.selection}.`,
    liveMatches === undefined ? '' : `Alive and fitting it now: ${count(liveMatches)}.`,
  ],
  afterLift: 'These can then submit again',
  remarks: (body) => [...warningsOf(body),
    ...(body.remaining ?? []).map((other) => message('warning', `${other.id} can still refuse them.`))],
});
