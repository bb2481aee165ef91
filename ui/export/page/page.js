// Shows what Warpboard drew and wrote beforehand; it lays out no picture. The types are in page.d.ts.

/** @param {string} id */
const $ = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = id => /** @type {HTMLInputElement} */ ($(id));
/** @param {number} value @param {number} count */
const within = (value, count) => Math.max(0, Math.min(value, count - 1));
/** @param {number} choice */
const letterOf = choice => String.fromCharCode(65 + choice);

/** @type {Step[]} */
const steps = JSON.parse($('steps').textContent ?? '');
const root = document.documentElement;
const phone = matchMedia('(max-width: 640px)');
/** Each step's letter or number. They are kept in the history, which outlasts a reload, even of a new export. @type {string[]} */
const guesses = history.state?.length === steps.length ? history.state : steps.map(() => '');
const at = { step: 0, phase: 0, view: 0, tab: '', sheet: -1, frame: -1, spot: -1 };
/** What is on show. @type {{ tabs: Tab[], sheet: Sheet, layout: Layout } | undefined} */
let shown;
let latestDrawing = 0;
let mouseWasLast = false;

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Partial<HTMLElementTagNameMap[T]>} properties */
function make(tag, properties) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  return element;
}

/** The one place where markup goes in. @template {Element} T @param {T} element @param {Markup} markup */
function fill(element, markup = '') {
  element.innerHTML = markup;
  return element;
}

/** An empty one is hidden here, since WebKit does not renew a style's :has(:empty). @param {Record<string, Markup>} panes */
function fillPanes(panes) {
  for (const [id, markup] of Object.entries(panes)) fill($(id), markup).parentElement?.toggleAttribute('hidden', !markup);
}

// The store

const packed = document.querySelectorAll('.chunk');
/** @type {Promise<Chunk>[]} */
const chunks = [];

/** @param {Ref} ref */
async function textsAt([chunk, list]) {
  chunks[chunk] ??= (() => {
    const binary = atob(packed[chunk].textContent ?? '');
    const bytes = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
    return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream('deflate'))).json();
  })();
  const { texts, lists } = await chunks[chunk];
  let index = 0;
  return lists[list].map(stride => texts[(index += stride)]);
}

/** @type {WeakMap<Layout, Spot[]>} */
const spotsOfLayouts = new WeakMap();

/** Of the picture on show; none if another has come meanwhile. */
async function spots() {
  const layout = shown?.layout;
  if (layout && !spotsOfLayouts.has(layout)) {
    const texts = await textsAt(layout.spots);
    const count = texts.length / 4;
    spotsOfLayouts.set(layout, texts.slice(0, count).map((box, i) => {
      const [x, y, width, height] = box.split(' ').map(Number);
      return { x, y, width, height, details: texts[count + i], cause: texts[2 * count + i], marks: texts[3 * count + i] };
    }));
  }
  return (layout && layout === shown?.layout && spotsOfLayouts.get(layout)) || [];
}

// Steps and their questions

const presenting = () => root.classList.contains('presenting');

/** A reader gets the picture and its explanation at once. @param {Step} step @returns {Phase[]} */
function phasesOf({ question, key, result, text, image }) {
  /** @type {Phase[]} */
  const phases = question ? ['question'] : [];
  if ((!question || result || text || (image && key && presenting())) && (presenting() || !key?.solution)) phases.push('reveal');
  return key?.solution ? [...phases, 'explanation'] : phases;
}

const phase = () => phasesOf(steps[at.step])[at.phase];

/** On a wide screen the contents show either way. @param {boolean} open */
function showMenu(open) {
  $('menu').ariaExpanded = String(root.classList.toggle('menu', open));
  $('contents').querySelectorAll('button')[at.step].scrollIntoView({ block: 'nearest' });
}

/** @param {number} index @param {number} firstPhase */
function goTo(index, firstPhase = 0) {
  at.step = within(index, steps.length);
  const { title = '', cover = false, text, image = '', question, key, result } = steps[at.step];
  Object.assign(at, { view: 0, tab: result?.tab, sheet: -1, frame: result?.stage || -1 });
  shown = undefined;
  root.classList.toggle('cover', cover);
  root.classList.remove('controls');
  showMenu(false);
  $('title').textContent = title;
  $('title').hidden = !title;
  $('place').textContent = `${at.step + 1} / ${steps.length}`;
  for (const id of ['image', 'askImage']) Object.assign($(id), { hidden: !image, alt: title }, image && { src: image });
  for (const id of ['drawing', 'headline', 'tabs']) fill($(id));
  fill($('text'), text);
  fill($('solution'), key?.solution);
  fill($('question'), question?.text);
  fill($('askCode'), question?.code);
  $('choices').replaceChildren(...(question?.choices ?? []).map((choice, i) => {
    const button = make('button', { onclick: () => guess(letterOf(i)) });
    button.append(make('b', { textContent: letterOf(i) }), fill(make('span', {}), choice));
    return button;
  }));
  $('numberBox').hidden = question?.unit === undefined;
  $('unit').textContent = question?.unit ?? '';
  field('number').value = question?.unit === undefined ? '' : guesses[at.step];
  $('controls').replaceChildren(...(result?.controls ?? []).map(controlFor));
  $('main').focus({ preventScroll: true });
  scrollTo(0, 0);
  enter(firstPhase);
}

/** @param {number} index Of the step's phases. */
function enter(index) {
  const step = steps[at.step];
  const count = phasesOf(step).length;
  at.phase = within(index, count);
  const asking = phase() === 'question';
  root.dataset.phase = phase();
  $('ask').hidden = !step.question || (presenting() && !asking && Boolean(step.result || step.text || step.image));
  $('reveal').hidden = !asking || count === 1;
  $('answer').hidden = phase() !== 'explanation';
  $('image').hidden = !step.image || !$('ask').hidden;
  $('words').hidden = asking || (!step.text && $('image').hidden);
  $('result').hidden = asking || !step.result;
  field('number').disabled = !asking;
  field('back').disabled = at.step === 0 && at.phase === 0;
  field('next').disabled = at.step === steps.length - 1 && (!presenting() || at.phase === count - 1);
  fillPanes({ why: '', source: '', output: '', numbers: '', notes: asking ? '' : step.key?.notes ?? '' });
  showGuess();
  fitSlide();
  return draw();
}

/** A hall cannot scroll, so a slide that is too full gets smaller letters. */
function fitSlide() {
  for (let scale = 1; presenting() && scale > 0.5; scale -= 0.05) {
    root.style.setProperty('--fit', String(scale));
    if ($('main').scrollHeight <= $('main').clientHeight) return;
  }
}

/** @param {string} said */
function guess(said) {
  if (phase() !== 'question') return;
  guesses[at.step] = said;
  showGuess();
}

/**
 * Undefined for what is no number in the question's unit. A comma may group thousands or be the decimal mark.
 * @param {string} said @param {number[]} range
 */
function isWithin(said, [low, high], unit = '') {
  /** @param {string} text */
  const plain = text => text.normalize('NFKC').toLowerCase().replace('μ', 'u').replace('×', 'x').trim();
  const [, number, rest] = /^(-?[\d.,]+(?:e[+-]?\d+)?)\s*(.*)/.exec(plain(said)) ?? [];
  if (!number || (rest && rest !== plain(unit))) return undefined;
  return [number.replace(/,(?=\d{3}(\D|$))/g, ''), number.replace(',', '.')].map(Number).some(value => low <= value && value <= high);
}

function showGuess() {
  const { key, question } = steps[at.step];
  const said = guesses[at.step];
  const judged = phase() === 'explanation' && key && (key.range || key.choice >= 0);
  const right = judged && (key.range ? isWithin(said, key.range, question?.unit) : said === letterOf(key.choice));
  [...$('choices').children].forEach((button, i) => {
    button.ariaPressed = String(said === letterOf(i));
    button.toggleAttribute('disabled', phase() !== 'question');
    button.className = !judged ? '' : i === key.choice ? 'right' : said === letterOf(i) ? 'wrong' : '';
  });
  const words = $('verdict').dataset;
  $('answer').className = !judged || !said || !key.holds || right === undefined ? '' : right ? 'right' : 'wrong';
  $('verdict').textContent = !judged || !said ? '' : right && key.holds ? `${words.right}` : `${words.said} ${said}`;
  $('contents').querySelectorAll('button').forEach((button, i) => {
    button.ariaCurrent = i === at.step ? 'step' : null;
    button.dataset.guess = guesses[i];
  });
  history.replaceState(guesses, '', `#${at.step + 1}`);
}

async function forward() {
  if (at.phase + 1 < phasesOf(steps[at.step]).length) {
    $('main').focus({ preventScroll: true });
    await enter(at.phase + 1);
    if (!presenting()) $($('answer').hidden ? 'result' : 'answer').scrollIntoView({ behavior: 'smooth' });
  } else if (at.step + 1 < steps.length) {
    goTo(at.step + 1);
  }
}

function back() {
  if (at.phase > 0) enter(at.phase - 1);
  else if (at.step > 0) goTo(at.step - 1, presenting() ? Infinity : 0);
}

// Results and their pictures

/** @param {Control} control */
function controlFor(control) {
  const input = control.slider ? make('input', { type: 'range', max: String(control.values.length - 1) }) : make('select', {});
  if (!control.slider) input.append(...control.values.map((value, i) => new Option(value, String(i))));
  input.oninput = () => {
    // Of the recorded positions with this value, the one that leaves most of the other controls where they are.
    const controls = steps[at.step].result?.controls ?? [];
    const fits = control.at.map((value, view) =>
      value === Number(input.value) ? controls.filter(other => other.at[view] === other.at[at.view]).length : -1);
    show({ view: fits.indexOf(Math.max(...fits)), sheet: -1, frame: -1 });
  };
  const label = make('label', {});
  label.append(make('span', { textContent: control.label }), input, make('output', { hidden: !control.slider }));
  return label;
}

/** @param {Partial<typeof at>} change A sheet or a frame of -1 is the one that the picture starts at. */
function show(change) {
  Object.assign(at, change);
  draw();
}

/** Brings the result up to date with `at`. While the question is up, it only unpacks it. */
async function draw() {
  const drawing = ++latestDrawing;
  const { result } = steps[at.step];
  $('main').ariaBusy = String(Boolean(result));
  if (!result) return;
  const [json, source] = await textsAt(result.views[at.view]);
  /** @type {View} */
  const view = JSON.parse(json);
  const tab = view.tabs.find(each => each.key === at.tab) ?? view.tabs[0];
  const sheetIndex = at.sheet < 0 ? tab.start : within(at.sheet, tab.sheets.length);
  const sheet = tab.sheets[sheetIndex];
  const frameIndex = at.frame < 0 ? sheet.start : within(at.frame, sheet.frames.length);
  const frame = sheet.frames[frameIndex];
  const layout = phone.matches ? frame.narrow : frame.wide;
  const elements = await textsAt(layout.elements);
  if (drawing !== latestDrawing) return;
  $('main').ariaBusy = 'false';
  if ($('result').hidden) return;

  if (view.tabs.map(each => each.key).join() !== shown?.tabs.map(each => each.key).join()) {
    $('tabs').replaceChildren(...view.tabs.map(each =>
      make('button', { textContent: each.name, onclick: () => show({ tab: each.key, sheet: -1, frame: -1 }) })));
  }
  shown = { tabs: view.tabs, sheet, layout };
  Object.assign(at, { tab: tab.key, sheet: sheetIndex, frame: frameIndex, spot: -1 });
  [...$('tabs').children].forEach((button, i) => (button.ariaPressed = String(view.tabs[i] === tab)));
  $('tabs').hidden = view.tabs.length < 2;
  $('sheet').replaceChildren(...tab.sheets.map((each, i) => new Option(each.label, String(i), false, each === sheet)));
  $('sheet').hidden = tab.sheets.length < 2;
  Object.assign(field('frame'), { max: sheet.frames.length - 1, value: frameIndex, ariaValueText: frame.label });
  $('frameLabel').textContent = frame.label;
  $('stepper').hidden = sheet.frames.length < 2;
  result.controls.forEach((control, i) => {
    const [, input, output] = $('controls').children[i].children;
    output.textContent = control.values[control.at[at.view]];
    Object.assign(input, { value: control.at[at.view], ariaValueText: output.textContent });
  });
  $('headline').textContent = frame.headline;
  $('svg').setAttribute('viewBox', `0 0 ${layout.width} ${layout.height}`);
  fill($('drawing'), elements.join(''));
  $('cause').hidden = !tab.timeline;
  fill($('solution'), view.solution);
  fillPanes({ why: view.why, source, output: view.output, numbers: view.numbers });
  point();
  choose();
  fitSlide();
}

/** @param {number} by */
function stepFrames(by) {
  if (!shown) return;
  if (shown.sheet.frames.length > 1) show({ frame: within(at.frame + by, shown.sheet.frames.length) });
  else showSteps();
}

function showSteps() {
  if (shown?.tabs.some(tab => tab.key === 'steps')) show({ tab: 'steps', sheet: -1, frame: -1 });
}

function nextPicture() {
  if (!shown) return;
  const index = shown.tabs.findIndex(tab => tab.key === at.tab);
  show({ tab: shown.tabs[(index + 1) % shown.tabs.length].key, sheet: -1, frame: -1 });
}

// Pointing at the picture

/** @param {string} id @param {Spot} [spot] */
function outline(id, spot) {
  for (const name of /** @type {const} */ (['x', 'y', 'width', 'height'])) $(id).setAttribute(name, String(spot?.[name] ?? 0));
}

/** @param {Spot} [spot] */
function point(spot) {
  const tip = $('tip');
  outline('pointed', spot);
  const [first, ...rest] = spot?.details.split('\n') ?? [];
  tip.replaceChildren(...(first ? [make('b', { textContent: first }), ...rest.map(line => `\n${line}`)] : []));
  if (!spot) return;
  const box = $('pointed').getBoundingClientRect();
  const figure = $('figure').getBoundingClientRect();
  const below = box.bottom + tip.offsetHeight + 8 < Math.min(figure.bottom, innerHeight) || box.top < tip.offsetHeight + 8;
  tip.style.left = `${within(box.left + box.width / 2 - figure.left - tip.offsetWidth / 2, figure.width - tip.offsetWidth)}px`;
  tip.style.top = `${(below ? box.bottom + 8 : box.top - tip.offsetHeight - 8) - figure.top}px`;
}

/** @param {Spot} [spot] */
function choose(spot) {
  outline('chosen', spot?.cause ? spot : undefined);
  fill($('cause'), spot?.cause);
  fill($('marks'), spot?.marks);
  if (spot?.cause) $('cause').scrollIntoView({ block: 'nearest', behavior: 'smooth' });
}

/** The spot at an event. With `orNext`, a gap between spans gives the span that ends it. @param {MouseEvent} event */
async function spotAt(event, orNext = false) {
  const toPicture = $('figure').querySelector('svg')?.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
  const row = (await spots()).filter(spot => spot.y <= y && y <= spot.y + spot.height).reverse();
  /** @param {number} reach In the picture's pixels. */
  const near = reach => row.find(spot => spot.x - reach <= x && x <= spot.x + spot.width + reach);
  return near(0) ?? near(phone.matches ? 8 : 3) ?? (orNext ? row.reverse().find(spot => spot.cause && spot.x > x) : undefined);
}

/** Left and right go through the spots in order; up and down to the closest in the next row. @param {string} key */
async function moveSpot(key) {
  const all = await spots();
  const from = all[at.spot];
  if (key === 'Enter') return choose(from);
  if (!from || key === 'ArrowLeft' || key === 'ArrowRight') {
    at.spot = within(at.spot + (key === 'ArrowLeft' ? -1 : 1), all.length);
  } else {
    const direction = key === 'ArrowDown' ? 1 : -1;
    const distances = all.map(({ x, y }) => ((y - from.y) * direction > 1 ? 1e4 * Math.abs(y - from.y) + Math.abs(x - from.x) : Infinity));
    at.spot = distances.reduce((best, distance, i) => (distance < distances[best] ? i : best), at.spot);
  }
  point(all[at.spot]);
}

// Input

/** @param {boolean} on */
function present(on) {
  if (on === presenting()) return;
  const asking = phase() === 'question';
  root.classList.toggle('presenting', on);
  root.classList.remove('blank', 'notes');
  $('present').textContent = $('present').dataset[on ? 'end' : 'start'] ?? '';
  // An iPhone has no full screen; the layout alone must do there.
  if (on) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  $('main').focus();
  enter(asking || !steps[at.step].question ? 0 : Infinity);
}

/** @param {boolean} dark */
function setTheme(dark) {
  root.classList.toggle('dark', dark);
  $('theme').ariaPressed = String(dark);
}

function toControls() {
  if (presenting() && !root.classList.toggle('controls')) $('main').focus();
  else /** @type {HTMLElement | null} */ ($('controls').querySelector('input, select'))?.focus();
}

/** @type {Record<string, () => unknown>} */
const readerKeys = {
  ArrowRight: forward, ArrowLeft: back, v: nextPicture, g: showSteps, k: toControls,
  s: () => stepFrames(1), z: () => stepFrames(-1), F5: () => present(true), Escape: () => showMenu(false),
};
/** What clickers send, and what would otherwise scroll. @type {typeof readerKeys} */
const presenterKeys = {
  ...readerKeys, PageDown: forward, ArrowDown: forward, ' ': forward, Enter: forward, PageUp: back, ArrowUp: back, Backspace: back,
  Home: () => goTo(0), End: () => goTo(Infinity), Escape: () => present(false), n: () => $('notes').parentElement?.toggleAttribute('open', root.classList.toggle('notes')),
  b: () => root.classList.toggle('blank'), '.': () => root.classList.toggle('blank'),
};

const numberKey = /^([\d.,-]|Backspace)$/;

/** What a key does, unless it is left to the browser. @param {string} key @param {Element} target */
function commandFor(key, target) {
  const { question } = steps[at.step];
  const moves = key.startsWith('Arrow');
  if (target.id === 'figure' && (moves || key === 'Enter')) return () => moveSpot(key);
  if (target.id === 'figure' && key === 'Escape') return () => [point(), choose(), $('main').focus()];
  if (target.id === 'number' && key === 'Enter') return forward;
  // The box would take a clicker's arrows, and Up and Down would change the room's number.
  if (target.id === 'number' && presenting()) return numberKey.test(key) ? undefined : presenterKeys[key];
  if (target.matches('input, select') && (moves || /^(Home|End|Backspace|Enter| )$/.test(key))) return undefined;
  if (target.id === 'number' && key.length === 1) return undefined;
  if (target.matches('button, summary') && (key === 'Enter' || key === ' ')) return undefined;
  if (question && phase() === 'question') {
    // Among choices that are numbers, a reader who types 32 does not mean the third and then the second.
    const byPlace = presenting() || ![...$('choices').querySelectorAll('span')].some(each => /^\d/.test(each.textContent ?? ''));
    const choice = Math.max('abcdef'.indexOf(key), byPlace ? '123456'.indexOf(key) : -1);
    if (choice >= 0 && choice < question.choices.length) return () => guess(letterOf(choice));
    // The key then goes on into the box, in place of an earlier number. With none to erase, Backspace goes back.
    if (question.unit !== undefined && numberKey.test(key) && (key !== 'Backspace' || guesses[at.step])) {
      field('number').focus();
      return void field('number').select();
    }
  }
  return (presenting() ? presenterKeys : readerKeys)[key];
}

document.onkeydown = event => {
  mouseWasLast = false;
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  const command = commandFor(event.key.length === 1 ? event.key.toLowerCase() : event.key, /** @type {Element} */ (event.target));
  if (!command) return;
  event.preventDefault();
  if (!root.classList.contains('blank') || event.key === 'Escape') command();
  else root.classList.remove('blank');
};
// After the mouse has been on a button, a slider or a list, the clicker must still turn the page.
document.onpointerdown = () => (mouseWasLast = true);
document.onchange = event => {
  if (presenting() && mouseWasLast && event.target instanceof HTMLSelectElement) $('main').focus();
};
document.onclick = event => {
  if (presenting() && event.detail > 0 && !document.activeElement?.matches('select, #number')) $('main').focus();
};
document.onfullscreenchange = () => document.fullscreenElement || present(false);
onhashchange = () => goTo(parseInt(location.hash.slice(1)) - 1 || 0);
onunhandledrejection = () => ($('trouble').hidden = false);
onresize = fitSlide;
phone.onchange = draw;
$('figure').onmousedown = event => event.preventDefault();
$('figure').onpointermove = async event => point(await spotAt(event));
$('figure').onmouseleave = $('figure').onblur = () => point();
$('figure').onclick = async event => {
  const spot = await spotAt(event, true);
  point(spot);
  choose(spot);
};
$('number').oninput = () => guess(field('number').value);
$('sheet').oninput = () => show({ sheet: Number(field('sheet').value), frame: -1 });
$('frame').oninput = () => show({ frame: Number(field('frame').value) });
$('earlier').onclick = () => stepFrames(-1);
$('later').onclick = () => stepFrames(1);
$('reveal').onclick = forward;
$('back').onclick = () => (presenting() ? back() : goTo(at.step - 1));
$('next').onclick = () => (presenting() ? forward() : goTo(at.step + 1));
$('present').onclick = () => present(!presenting());
$('theme').onclick = () => setTheme(!root.classList.contains('dark'));
$('menu').onclick = () => showMenu(!root.classList.contains('menu'));
// A handler that returned false would cancel the click, and keep the panes shut.
$('main').onclick = () => {
  if (root.classList.contains('menu')) showMenu(false);
};

steps.forEach(({ group, name }, i) => {
  if (group !== steps[i - 1]?.group) $('contents').append(make('h2', { textContent: group }));
  const button = make('button', { textContent: name, onclick: () => goTo(i) });
  // Homework leaves steps out, and names the rest by their numbers in the key.
  if (steps[i].key) button.dataset.number = String(i + 1);
  $('contents').append(button);
});
setTheme(root.className ? root.className === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches);
const homework = steps.some(step => step.question && !step.key);
$('place').hidden = homework; // A second count would disagree with the steps' names.
$('keep').hidden = !homework;
root.classList.toggle('single', steps.length === 1);
$('trouble').hidden = true;
$('panes').hidden = $('pager').hidden = false;
goTo(parseInt(location.hash.slice(1)) - 1 || 0);
