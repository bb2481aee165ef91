import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { exported, folder, kDesktop, kPhone, launch, open, settled, warpboard } from './browser.js';

/** @typedef {import('playwright-core').Page} Page */

const kLesson = `lesson: Week 3
step: Welcome
show: title
text: Two questions
step: Launch first, to overlap
show: host-overlap
question: How long does it take?
choice: 9 ms
answer: 5 ms
expect: 4.5ms < after < 6ms
explain: Launching first takes {after}.
notes: Ask the back row.
step: The second kernel waits
scenario:
  | stream a
  | kernel 2ms on a
  | kernel 3ms on a
picture: timeline
question: When are both done?
number: 5 ms
tolerance: 10%
explain: One stream runs them in turn.
step: See it again
show: host-overlap
step: The board
image: board.png
`;

/** @param {string} name @param {string} text */
function written(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

/** @param {number} seed @returns {(count: number) => number} */
function randomFrom(seed) {
  return count => (seed = (seed * 48271) % 2147483647) % count;
}

/** @param {Page} page @param {string[]} keys */
async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

/** @param {Page} page @param {string} selector */
const textOf = async (page, selector) => (await page.textContent(selector)) ?? '';
/** @param {string} path */
const pdfText = path => execFileSync('pdftotext', [path, '-'], { encoding: 'utf8' });
/** @param {string[]} words */
const headlineOf = async (...words) => JSON.parse((await warpboard('run', ...words, '--source', 'recorded', '--json')).stdout).headline;

copyFileSync(new URL('../../docs/window.png', import.meta.url), join(folder, 'board.png'));
const [browser, lesson] = await Promise.all([launch(), exported(written('week.lesson', kLesson), 'week.html')]);

/**
 * @param {string} name @param {() => string | Promise<string>} file
 * @param {import('playwright-core').BrowserContextOptions} options @param {(page: Page) => Promise<void>} body
 */
const inPage = (name, file, options, body) => test(name, async () => {
  const troubles = [];
  const page = await open(browser, await file(), options, troubles);
  page.setDefaultTimeout(20_000);
  await body(page);
  await page.close();
  assert.deepEqual(troubles, []);
});

await inPage('a question is asked, answered and revealed by keyboard', () => lesson, kDesktop, async page => {
  await press(page, 'ArrowRight', 'a');
  assert.equal(await page.isVisible('#result'), false);
  assert.doesNotMatch(await page.innerText('main'), /Launching first|back row/);
  await press(page, 'ArrowRight');
  assert.equal(await textOf(page, '#verdict'), 'You said A');
  assert.match(await textOf(page, '#choices .right'), /5 ms/);
  assert.match(await textOf(page, '#solution'), /^Answer B: 5 msLaunching first takes \d/);
  assert.equal(await textOf(page, '#headline'), await headlineOf('host-overlap'));
  assert.match(await textOf(page, '#drawing'), /Recorded · NVIDIA/);
  await press(page, 'ArrowRight', '5', '.', '5', 'Enter');
  assert.equal(await textOf(page, '#verdict'), 'You were right');
  await press(page, 'ArrowLeft');
  await page.fill('#number', '5.51');
  await page.reload();
  await page.click('#reveal');
  assert.equal(await textOf(page, '#verdict'), 'You said 5.51');
});

await inPage('a number may have a decimal comma, and is judged only in the unit that was asked for', () => lesson, kDesktop, async page => {
  await press(page, 'ArrowRight', 'ArrowRight', 'ArrowRight', '5', ',', '2', 'Enter');
  assert.equal(await textOf(page, '#verdict'), 'You were right');
  await press(page, 'ArrowLeft');
  await page.fill('#number', '5,9');
  await page.click('#reveal');
  assert.equal(await textOf(page, '#verdict'), 'You said 5,9');
  for (const [said, verdict] of [['5 ms', 'right'], ['9ms', 'wrong'], ['5 s', ''], ['5000 us', '']]) {
    await press(page, 'ArrowLeft');
    await page.fill('#number', said);
    await page.click('#reveal');
    assert.equal(await page.getAttribute('#answer', 'class'), verdict, said);
  }
});

await inPage('a digit chooses among numbers only for a presenter', () => lesson, kDesktop, async page => {
  await press(page, 'ArrowRight', '2');
  assert.equal(await page.locator('#choices [aria-pressed=true]').count(), 0);
  assert.equal(await page.isVisible('#keep'), false);
  await press(page, 'F5', '2');
  assert.equal(await textOf(page, '#choices [aria-pressed=true]'), 'B5 ms');
});

await inPage('the panes open by mouse and by keyboard', () => lesson, kDesktop, async page => {
  await press(page, 'ArrowRight', 'ArrowRight');
  await page.click('summary:has(+ #source)');
  assert.match(await page.innerText('#source'), /__global__/);
  assert.equal(await page.isVisible('#source'), true);
  await page.press('summary:has(+ #numbers)', 'Enter');
  assert.equal(await page.isVisible('#numbers'), true);
});

await inPage('a control moves through the recorded positions', () => lesson, kDesktop, async page => {
  const { parameters: [{ name }] } = JSON.parse((await warpboard('list', '--json')).stdout).find(({ id }) => id === 'host-overlap');
  await press(page, 'ArrowRight', 'ArrowRight');
  const before = await page.innerHTML('#drawing');
  await press(page, 'k', 'End');
  const value = parseInt(await textOf(page, '#controls output'));
  assert.equal(await textOf(page, '#headline'), await headlineOf('host-overlap', '--set', `${name}=${value}`));
  assert.notEqual(await page.innerHTML('#drawing'), before);
  assert.match(await textOf(page, '.objection'), /With these settings the answer does not hold/);
});

await inPage('a span gives its details to the pointer, and its cause to a click or Enter', () => lesson, kDesktop, async page => {
  await page.click('nav button:nth-of-type(3)');
  await press(page, 'ArrowRight');
  const second = page.locator('#drawing text', { hasText: 'spin' }).nth(1);
  await second.hover();
  await page.waitForSelector('#tip:has-text("3 ms"), #tip:has-text("3.00 ms")');
  await second.click();
  await page.waitForSelector('#marks *', { state: 'attached' });
  const cause = await textOf(page, '#cause');
  assert.match(cause, /waited .*kernel 3ms on a$/);
  await page.focus('#figure');
  await press(page, 'Escape');
  assert.equal(await textOf(page, '#cause'), '');
  await page.focus('#figure');
  await press(page, 'ArrowRight', 'ArrowDown', 'ArrowRight', 'Enter');
  assert.equal(await textOf(page, '#cause'), cause);
});

await inPage('a clicker presents it full screen', () => lesson, kDesktop, async page => {
  await press(page, 'F5');
  await page.waitForFunction(() => document.fullscreenElement !== null);
  const seen = [];
  for (let i = 0; i < 8; ++i) {
    await press(page, 'PageDown');
    const parts = await Promise.all(['ask', 'result', 'answer', 'image'].map(async id => ((await page.isVisible(`#${id}`)) ? id : [])));
    seen.push(parts.flat().join('+'));
    assert.ok(await page.$eval('main', main => main.scrollHeight <= main.clientHeight));
  }
  assert.deepEqual(seen, ['ask', 'result', 'result+answer', 'ask', 'result', 'result+answer', 'result', 'image']);
  assert.ok(await page.$eval('#image', image => image.naturalWidth > 0));
  await press(page, 'b');
  assert.equal(await page.isVisible('#image'), false);
  await press(page, 'PageUp', 'PageUp', 'Escape');
  assert.equal(await textOf(page, '#place'), '4 / 5');
  await page.waitForFunction(() => document.fullscreenElement === null);
});

await inPage("a clicker still works after the room's number is typed, and leaves it alone", () => lesson, kDesktop, async page => {
  await page.click('nav button:nth-of-type(3)');
  await press(page, 'F5');
  for (const key of ['ArrowRight', 'ArrowDown', 'Space']) {
    await press(page, '.', '5', '1', 'Backspace', key, key);
    assert.equal(await textOf(page, '#verdict'), 'You said .5');
    await press(page, 'ArrowUp', 'ArrowUp');
  }
});

await inPage('a reload forgets the answers to an export with other steps', () => lesson, kDesktop, async page => {
  await page.evaluate(() => history.replaceState(['A'], ''));
  await page.reload();
  await settled(page);
  assert.deepEqual(await page.$$eval('nav button', all => all.map(button => button.dataset.guess)), ['', '', '', '', '']);
});

await inPage('it fits a phone, in both themes', () => lesson, { ...kPhone, colorScheme: 'dark' }, async page => {
  for (let i = 0; i < 5; ++i) {
    await press(page, 'ArrowRight');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), kPhone.viewport.width);
  }
  assert.ok(await page.$eval('#svg', svg => svg.getScreenCTM().a > 0.85));
  const papers = () => page.evaluate(() =>
    [getComputedStyle(document.documentElement).backgroundColor, getComputedStyle(document.querySelector('#drawing > *')).fill]);
  assert.deepEqual(await papers(), ['rgb(20, 24, 29)', 'rgb(20, 24, 29)']);
  await page.tap('#theme');
  assert.deepEqual(await papers(), ['rgb(255, 255, 255)', 'rgb(255, 255, 255)']);
  await page.tap('#menu');
  await page.touchscreen.tap(kPhone.viewport.width - 4, 400);
  await page.waitForSelector('nav', { state: 'hidden' });
  await page.tap('#menu');
  await page.tap('nav button');
  assert.equal(await textOf(page, '#title'), 'Welcome');
});

await inPage('any keys leave it working', () => lesson, kDesktop, async page => {
  const keys = 'ArrowRight ArrowRight ArrowLeft ArrowDown ArrowUp Enter Tab Tab Escape F5 Home End a b 7 v s z g k n'.split(' ');
  const random = randomFrom(17);
  for (let i = 0; i < 200; ++i) await page.keyboard.press(keys[random(keys.length)]);
  await settled(page);
  assert.equal(await page.isVisible('#trouble'), false);
});

await inPage('a warp steps', () => exported('example:bug-reverse', 'program.html'), kDesktop, async page => {
  assert.match(await textOf(page, '#source'), /__global__ void reverse/);
  assert.match(await textOf(page, '#why'), /^1\. race.*__syncthreads/);
  await press(page, 'g');
  assert.match(await textOf(page, '#headline'), /which nothing has written yet/);
  const step = parseInt(await textOf(page, '#frameLabel'));
  await press(page, 'z');
  assert.match(await textOf(page, '#drawing'), new RegExp(`step ${step - 1} of`));
});

await inPage('a diagram steps through its passes', () => exported('example:transpose', 'passes.html', '--picture', 'access', '--set', 'line=20'), kDesktop, async page => {
  const drawings = new Set([await page.innerHTML('#drawing')]);
  for (const pass of [1, 2]) {
    await press(page, 's');
    assert.equal(await textOf(page, '#frameLabel'), `${pass} of 32`);
    drawings.add(await page.innerHTML('#drawing'));
  }
  assert.equal(drawings.size, 3);
  const headline = await textOf(page, '#headline');
  await page.selectOption('#sheet', { index: 0 });
  await settled(page);
  assert.notEqual(await textOf(page, '#headline'), headline);
});

await inPage('it follows --lang', () => exported('week.lesson', 'chinese.html', '--lang', 'zh_CN', '--student'), kDesktop, async page => {
  assert.equal(await page.getAttribute('html', 'lang'), 'zh-CN');
  assert.match(await textOf(page, '#present'), /^\p{Script=Han}+$/u);
});

const kHostile = ['</script>', '<script>alert(1)</script>', '<img src=x onerror=alert(1)>', '</text>', '</title>', '<!--', ']]>', '"', "'", '&amp;', '{{script}}', '\\u003c', '$&', '%1', '汉'];
const random = randomFrom(5);
const hostile = () => [...kHostile].map(text => [random(1000), text]).sort(([a], [b]) => a - b).map(([, text]) => text).join(' ');
const words = Object.fromEntries(['lesson', 'step', 'question', 'answer', 'explain', 'notes', 'comment'].map(key => [key, hostile()]));

await inPage("a lesson's text stays text", () => exported(written('hostile.lesson', `lesson: ${words.lesson}
step: ${words.step}
scenario:
  | kernel 1ms # ${words.comment}
${['question', 'answer', 'explain', 'notes'].map(key => `${key}: ${words[key]}`).join('\n')}
`), 'hostile.html'), kDesktop, async page => {
  await press(page, 'ArrowRight');
  assert.equal(await page.title(), words.lesson);
  const places = { h1: 'lesson', '#title': 'step', nav: 'step', '#question': 'question', '#choices': 'answer', '#solution': 'explain', '#notes': 'notes', '#askCode': 'comment', '#source': 'comment' };
  for (const [selector, key] of Object.entries(places)) assert.ok((await textOf(page, selector)).includes(words[key]), selector);
  assert.equal(await page.locator('img[src]').count(), 0);
});

const kName = '</text><img src=x onerror=alert(1)>"&';
await inPage("a trace's names stay text", () => exported(written('hostile.json', JSON.stringify({ traceEvents: [
  { ph: 'X', cat: 'user_annotation', name: kName, pid: 1, tid: 1, ts: 0, dur: 900 },
  { ph: 'X', cat: 'kernel', name: kName, pid: 0, tid: 7, ts: 10, dur: 900, args: { device: 0, stream: 7 } },
] })), 'trace.html', '--picture', 'timeline'), kDesktop, async page => {
  await page.locator('#drawing text', { hasText: kName }).first().click();
  await page.waitForSelector('#cause p');
  assert.ok((await textOf(page, '#tip')).includes(kName));
  assert.equal(await page.locator('img[src]').count(), 0);
});

await inPage('its policy refuses any other script', () => lesson, kDesktop, async page => {
  page.removeAllListeners('console');
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'document.title = "ran"' }));
    return document.title === 'ran';
  });
  assert.equal(ran, false);
});

await inPage('homework takes answers and reveals none', () => exported('week.lesson', 'homework.html', '--student'), kDesktop, async page => {
  await press(page, 'ArrowRight', 'b');
  assert.equal(await page.isVisible('#reveal'), false);
  assert.equal(await page.isVisible('#place'), false);
  assert.match(await page.innerText('footer'), /Print the page to keep them/);
  await press(page, 'ArrowRight', '4', 'Enter');
  await page.emulateMedia({ media: 'print' });
  assert.deepEqual(await page.locator('nav button:visible').evaluateAll(all => all.map(each => each.dataset.guess)), ['B', '4']);
  await page.emulateMedia({ media: 'screen' });
  assert.deepEqual(await page.$$eval('nav button', all => all.map(button => `${button.textContent}=${button.dataset.guess}`)),
    ['Welcome=', 'Step 2=B', 'Step 3=4', 'The board=']);
});

await inPage('a question shows its image, and in homework nothing more', () =>
  exported(written('image.lesson', 'lesson: A\nstep: B\nimage: board.png\ntext: Caption\nquestion: How many?\nnumber: 2\n'), 'image.html', '--student'), kDesktop, async page => {
  assert.equal(await page.isVisible('#askImage'), true);
  assert.equal(await page.isVisible('#reveal'), false);
  assert.doesNotMatch(await page.content(), /Caption/);
});

await browser.close();

await test('homework does not depend on anything that only the key has', async () => {
  const other = kLesson.replace('choice: 9 ms\nanswer: 5 ms', 'answer: 9 ms\nchoice: 5 ms').replace('number: 5 ms', 'number: 70 ms')
    .replace('10%', '1').replace(/^(explain|notes): .*/gm, '$1: other').replace(/^expect: .*/m, 'expect: after > 1s')
    .replace('Launch first, to overlap', 'Other').replace('See it again\nshow: host-overlap', 'Other\nshow: errors');
  written('other.lesson', other);
  for (const options of [['a.html'], ['a.pdf'], ['a.pdf', '--slides']]) {
    const read = options[0] === 'a.pdf' ? pdfText : path => readFileSync(path, 'utf8');
    const homework = read(await exported('week.lesson', ...options, '--student'));
    assert.match(homework, /When are both done\?/);
    assert.doesNotMatch(homework, /class="chunk"|Recorded ·|Predicted/);
    assert.equal(read(await exported('other.lesson', ...options, '--student')), homework);
  }
  assert.match(pdfText(await exported('week.lesson', 'key.pdf')), /Answer B: 5 ms/);
});

await test('what cannot be honoured is refused, and writes nothing', async () => {
  written('silent.lesson', 'lesson: A\nstep: B\nshow: errors\n');
  for (const given of [['errors', '--student'], ['silent.lesson', '--student'], ['pipeline', '--range', '1ms:2ms'], ['week.lesson', '--slides'], ['catalogue', '--set', 'a=1']])
    await assert.rejects(warpboard('export', ...given, '-o', 'refused.html'), { code: 2 }, given.join(' '));
  assert.equal(existsSync(join(folder, 'refused.html')), false);
});
