'use strict';

// Each query is {title, sql, nodes, steps, omitted}.
// A step's root, and a node's children and subqueries, index into nodes.
const queries = JSON.parse(document.getElementById('data').textContent);
const BOX = {width: 210, height: 58, gapX: 16, gapY: 24, margin: 24};
const READABLE_ZOOM = 0.7;
const view = {query: null, step: 0, boxes: [], removed: [], selected: -1, zoom: 1, width: 0, height: 0};

const byId = id => document.getElementById(id);
const labelOf = node => `${node.kind} ${node.detail}`.trim();

function element(tag, text, className = '') {
  return Object.assign(document.createElement(tag), {textContent: text, className});
}

/** One box for each place in the step's tree, parents first. */
function boxesOf(step) {
  const boxes = [];
  const pending = [{index: view.query.steps[step].root, parent: null, isSubquery: false}];
  while (pending.length > 0) {
    const {index, parent, isSubquery} = pending.pop();
    const node = view.query.nodes[index];
    const box = {node, parent, isSubquery, below: [], depth: parent ? parent.depth + 1 : 0, offset: 0};
    parent?.below.push(box);
    boxes.push(box);
    const below = [...node.children, ...node.subqueries];
    for (let i = below.length - 1; i >= 0; i--) {
      pending.push({index: below[i], parent: box, isSubquery: i >= node.children.length});
    }
  }
  return boxes;
}

/** Pairs off the boxes that agree in a key, and returns what is left on each side. */
function unmatched([before, after], keyOf) {
  const waiting = new Map();
  for (const box of before) {
    const key = keyOf(box);
    if (!waiting.has(key)) waiting.set(key, []);
    waiting.get(key).push(box);
  }
  const added = after.filter(box => !waiting.get(keyOf(box))?.shift());
  return [[...waiting.values()].flat(), added];
}

/** Gives each box a checksum of the labels below it, leaving out the boxes that only one plan has. */
function sumUp(boxes, leftOut) {
  const hashOf = box => [...labelOf(box.node)].reduce((hash, letter) => Math.imul(hash, 31) + letter.codePointAt(0) | 0, 7);
  for (const box of [...boxes].reverse()) {
    box.sum = box.below.reduce((sum, child) => sum + child.sum + (leftOut.has(child) ? 0 : hashOf(child)), 0);
  }
}

/**
 * Marks each box that is new, or that has passed another, and returns the boxes that are gone.
 * If that marks none, it marks those whose input was replaced.
 */
function markChanges(before, after) {
  const rebuilt = unmatched([before, after], box => box.node);
  const [removed, added] = unmatched(rebuilt, box => labelOf(box.node));
  const leftOut = new Set([...removed, ...added]);
  [before, after].forEach(boxes => sumUp(boxes, leftOut));
  unmatched(rebuilt, box => `${box.sum} ${labelOf(box.node)}`)[1].forEach(box => box.change = 'moved');
  added.forEach(box => box.change = 'new');
  if (!after.some(box => box.change)) {
    const isRebuilt = new Set(rebuilt[1]);
    rebuilt[1].filter(box => !box.below.some(child => isRebuilt.has(child))).forEach(box => box.change = 'rewired');
  }
  return removed;
}

/** Packs sibling subtrees as closely as their outlines allow, and centres each parent above them. */
function layOut(boxes) {
  for (const box of [...boxes].reverse()) {
    const outline = [];
    for (const child of box.below) {
      const overlaps = child.outline.slice(0, outline.length).map((row, i) => outline[i].right + 1 - row.left);
      child.offset = overlaps.length > 0 ? Math.max(...overlaps) : 0;
      child.outline.forEach((row, i) => {
        outline[i] = {left: outline[i]?.left ?? row.left + child.offset, right: row.right + child.offset};
      });
    }
    const middle = (box.below.at(-1)?.offset ?? 0) / 2;
    box.below.forEach(child => child.offset -= middle);
    box.outline = [{left: 0, right: 0}, ...outline.map(row => ({left: row.left - middle, right: row.right - middle}))];
  }
  const {outline} = boxes[0];
  const left = Math.min(...outline.map(row => row.left));
  const right = Math.max(...outline.map(row => row.right));
  for (const box of boxes) {
    box.column = box.parent ? box.parent.column + box.offset : -left;
    box.x = BOX.margin + box.column * (BOX.width + BOX.gapX);
    box.y = BOX.margin + box.depth * (BOX.height + BOX.gapY);
  }
  view.width = 2 * BOX.margin + (right - left) * (BOX.width + BOX.gapX) + BOX.width;
  view.height = 2 * BOX.margin + outline.length * (BOX.height + BOX.gapY) - BOX.gapY;
}

function drawBox(box, index) {
  const drawn = element('div', '', `node ${box.change ?? ''}`);
  drawn.append(element('b', box.node.kind), element('span', box.node.detail));
  drawn.style.cssText = `left:${box.x}px;top:${box.y}px;width:${BOX.width}px;height:${BOX.height}px`;
  drawn.title = labelOf(box.node);
  drawn.onclick = () => select(view.selected === index ? -1 : index);
  if (box.change) drawn.dataset.change = box.change;
  box.drawn = drawn;
  byId('nodes').append(drawn);
}

function drawEdge(box) {
  const edge = document.createElementNS(byId('edges').namespaceURI, 'path');
  const centre = BOX.width / 2;
  edge.setAttribute('d', `M${box.parent.x + centre} ${box.y - BOX.gapY}v${BOX.gapY / 2}H${box.x + centre}V${box.y}`);
  edge.classList.toggle('subquery', box.isSubquery);
  byId('edges').append(edge);
}

function changeLines() {
  const line = (sign, box, change) => element('div', `${sign} ${labelOf(box.node)}`, change);
  return [
    ...view.removed.map(box => line('-', box, 'gone')),
    ...view.boxes.filter(box => box.change).map(box => line(box.change === 'new' ? '+' : '~', box, box.change)),
  ];
}

const reveal = box => box.drawn.scrollIntoView({block: 'center', inline: 'center'});

/** Shows a node in full; with none, what the step changed. */
function select(index) {
  view.boxes[view.selected]?.drawn.classList.remove('selected');
  view.selected = index;
  const box = view.boxes[index];
  byId('details').replaceChildren(...(box ? [labelOf(box.node)] : changeLines()));
  if (box) {
    box.drawn.classList.add('selected');
    reveal(box);
  }
}

function selectNextChange() {
  const changed = view.boxes.flatMap((box, index) => box.change ? [index] : []);
  select(changed.find(index => index > view.selected) ?? changed[0] ?? -1);
}

const revealFocus = () => reveal(view.boxes[view.selected] ?? view.boxes.find(box => box.change) ?? view.boxes[0]);

function zoomTo(zoom) {
  view.zoom = Math.min(Math.max(zoom, 0.05), 2);
  byId('canvas').style.cssText = `width:${view.width}px;height:${view.height}px;transform:scale(${view.zoom})`;
  byId('extent').style.cssText = `width:${view.width * view.zoom}px;height:${view.height * view.zoom}px`;
  revealFocus();
}

function fittingZoom() {
  const {offsetWidth, offsetHeight} = byId('viewport');
  return Math.min(1, (offsetWidth - 2) / view.width, (offsetHeight - 2) / view.height);
}

function summaryOf(step) {
  const count = change => view.boxes.filter(box => box.change === change).length;
  const counts = [[count('new'), 'new'], [count('moved'), 'moved'], [view.removed.length, 'gone']];
  const changes = counts.filter(([n]) => n > 0).map(pair => pair.join(' ')).join(', ');
  const {steps, omitted} = view.query;
  const warning = omitted > 0 && `${omitted} later changes are too large for this page`;
  return [`${step + 1} of ${steps.length}`, `${view.boxes.length} nodes`, changes, warning].filter(Boolean).join(' · ');
}

function showStep(wanted) {
  const {steps} = view.query;
  const step = view.step = Math.min(Math.max(wanted, 0), steps.length - 1);
  view.boxes = boxesOf(step);
  view.removed = steps[step].batch ? markChanges(boxesOf(step - 1), view.boxes) : [];
  layOut(view.boxes);
  byId('nodes').replaceChildren();
  byId('edges').replaceChildren();
  view.boxes.forEach(drawBox);
  view.boxes.slice(1).forEach(drawEdge);
  byId('title').textContent = steps[step].title;
  byId('summary').textContent = summaryOf(step);
  byId('steps').selectedIndex = step;
  byId('previous').disabled = step === 0;
  byId('next').disabled = step === steps.length - 1;
  select(-1);
  zoomTo(view.zoom);
}

/** Goes to the nearest step, forwards or backwards, that is in another batch. */
function leaveBatch(direction) {
  const {steps} = view.query;
  let step = view.step + direction;
  while (steps[step]?.batch && steps[step].batch === steps[view.step].batch) step += direction;
  showStep(step);
}

function listSteps(steps) {
  const list = byId('steps');
  list.replaceChildren();
  steps.forEach((step, index) => {
    if (step.batch && step.batch !== steps[index - 1].batch) {
      list.append(Object.assign(document.createElement('optgroup'), {label: step.batch}));
    }
    (step.batch ? list.lastChild : list).append(new Option(step.firings > 1 ? `${step.title} ×${step.firings}` : step.title));
  });
}

function showQuery(index) {
  view.query = queries[index];
  byId('queries').selectedIndex = index;
  byId('sql').textContent = view.query.sql;
  listSteps(view.query.steps);
  showStep(0);
  zoomTo(Math.max(fittingZoom(), READABLE_ZOOM));
}

const KEYS = new Map(Object.entries({
  arrowleft: () => showStep(view.step - 1),
  arrowright: () => showStep(view.step + 1),
  '[': () => leaveBatch(-1),
  ']': () => leaveBatch(1),
  q: () => showQuery((queries.indexOf(view.query) + 1) % queries.length),
  home: () => showStep(0),
  end: () => showStep(Infinity),
  j: () => select((view.selected + 1) % view.boxes.length),
  k: () => select((view.selected > 0 ? view.selected : view.boxes.length) - 1),
  n: selectNextChange,
  escape: () => select(-1),
  '+': () => zoomTo(view.zoom * 1.25),
  '=': () => zoomTo(view.zoom * 1.25),
  '-': () => zoomTo(view.zoom / 1.25),
  f: () => zoomTo(fittingZoom()),
}));
const BUTTONS = {previous: 'arrowleft', next: 'arrowright', 'zoom-in': '+', 'zoom-out': '-', fit: 'f'};

function start() {
  queries.forEach(query => byId('queries').append(new Option(query.title.split('/').at(-1))));
  byId('queries').onchange = event => showQuery(event.target.selectedIndex);
  byId('steps').onchange = event => showStep(event.target.selectedIndex);
  Object.entries(BUTTONS).forEach(([id, key]) => byId(id).onclick = KEYS.get(key));
  document.onkeydown = event => {
    const action = KEYS.get(event.key.toLowerCase());
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  };
  showQuery(0);
}

if (queries.length > 0) {
  start();
} else {
  byId('title').textContent = 'No query was planned';
}
