import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { packResult } from '../../../src/lib/domain/result/packed.ts';
import { readResults } from '../../../src/lib/domain/result/read.ts';
import { resultText } from '../../../src/lib/domain/result/write.ts';
import { makeResult } from '../../fixtures/generate.ts';
import { accepted, refusal } from './support.ts';

const result = makeResult({
  date: '2026-03-01T01:30:00Z',
  name: 'Café {box}',
  note: 'a "quoted" } brace'
});
const clean = JSON.stringify(result, null, 2);
const facts = JSON.stringify({ format: 1, machine: { ...result.machine, id: undefined } });
const utf16 = (text) => Buffer.from(text, 'utf16le');
const reversed = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
const packed = (bytes) => `syscost-gz.${gzipSync(bytes).toString('base64url')}`;

describe('the same run is stored as the same bytes', () => {
  test.each([
    ['with a byte order mark', Buffer.from(`\ufeff${clean}`)],
    ['with CRLF', clean.replaceAll('\n', '\r\n')],
    ['through ssh -t on Windows', clean.replaceAll('\n', '\r\r\n')],
    ['as UTF-16 from PowerShell', utf16(`\ufeff${clean}`)],
    ['as big-endian UTF-16', utf16(`\ufeff${clean}`).swap16()],
    ['minified', JSON.stringify(result)],
    ['with its keys reversed', JSON.stringify(result, reversed)],
    ['with numbers respelled', clean.replace('"method": 1', '"method": 1.0e0')],
    ['with its date in local time', clean.replace('03-01T01:30:00Z', '02-28T20:30:00-05:00')],
    ['with its date respelled', clean.replace('T01:30:00Z', ' 07:00:00.000+0530')],
    ['without its nulls', JSON.stringify(result, (_, value) => value ?? undefined)],
    ['in a Markdown fence', `Here:\n\n\`\`\`json\n${clean}\n\`\`\`\nThanks`],
    ['among terminal text', `\x1b[32mme@box\x1b[0m:\${PWD}$ syscost -o -\n[##] 9%\r${clean}me$ }`],
    ['after other JSON, whole or not', `{"level":"info"}\n$ echo '{"a": [\n$ cat r\n${clean}`],
    ['after the output of syscost machine', `${facts}\n${clean}`],
    ['quoted in a mail', clean.replace(/^/gm, '> ')],
    ['pasted twice', clean + clean],
    ['pasted twice, in two layouts', clean + JSON.stringify(result)],
    ['packed and pasted twice', `${packResult(result)}\n${packResult(result)}`],
    ['packed and pasted twice with nothing between', packResult(result).repeat(2)],
    ['indented with no-break spaces', clean.replace(/^ +/gm, (it) => '\u00a0'.repeat(it.length))],
    ['minified, with no-break spaces', JSON.stringify(result).replaceAll(' ', '\u00a0')],
    ['with every space a no-break space', clean.replaceAll(' ', '\u00a0')],
    ...['Thanks', 'Thx', 'ok', 'Regards\nSam'].map((words) => [
      `packed, above ${words}`,
      `${packResult(result)}\n${words}`
    ]),
    ['packed, folded and quoted', `${packResult(result).replace(/.{1,72}/g, '> $& \n')}> Thanks`],
    ['in a list of one', `[${clean}]`],
    ['gzipped', gzipSync(clean)],
    ['packed for an address', packResult(result)],
    ['packed and folded', `\`\`\`\n${packResult(result).replace(/.{76}/g, '$&\r\n')}\n\`\`\``]
  ])('%s', (_, input) => {
    const expected = accepted(clean).run;
    const { run } = accepted(input);
    expect(run.id).toBe(expected.id);
    expect(resultText(run.result)).toBe(resultText(expected.result));
  });
});

describe('a file that holds no result is named', () => {
  test.each([
    ['', /is empty/],
    [clean.slice(0, 3000), /cut off/],
    [`${clean.slice(0, 3000)}\nme@box:~$ `, /cut off/],
    [clean.slice(3000), /not a whole syscost result/],
    [packResult(result).slice(0, 900), /cut off or damaged/],
    [gzipSync(clean).subarray(0, 900), /cut off/],
    [clean.replace('"method": 1', '"method": nan'), /damaged, on or before line 3\./],
    [clean.replace('"method": 1,', '"method": 1'), /damaged/],
    ['{ "format": 2, "syscost": "3.0.0", "timings": [] }', /^format: .* 2, from a newer syscost/],
    [facts, /“syscost machine”/],
    ['Simple syscall: 0.0700 microseconds', /lmbench/],
    ['# Executed 1000 getppid() calls\n 0.200000 usecs/op', /perf bench/],
    ['% time     seconds  usecs/call     calls    errors syscall', /strace -c.*Does it matter/],
    ...[
      '{ "results": [{ "command": "true", "mean": 0.001 }] }',
      'null',
      '<!DOCTYPE html><p>Sign in',
      utf16(clean),
      zipSync({ 'a.json': Buffer.from(clean) })
    ].map((input) => [input, /not a whole syscost result\. Use the syscost-/])
  ])('%#', (input, message) => expect(refusal(input)).toMatch(message));
});

describe('input beyond the limits is refused', () => {
  const bomb = Buffer.alloc(50 * 2 ** 20, ' ');
  test.each([
    ['too long', clean + ' '.repeat(2 ** 20), /over 1 MiB/],
    ['a gzip bomb', gzipSync(bomb), /unpacks to over 1 MiB/],
    ['a packed bomb', packed(bomb), /unpacks to over 1 MiB/],
    ['many small bombs', `${packed(bomb.subarray(0, 2 ** 19))} `.repeat(900), /unpacks to over/],
    [
      'too deep',
      clean.replace('"method": 1', `"method": ${'['.repeat(1e5)}${']'.repeat(1e5)}`),
      /^method/
    ],
    ['too deep and unfinished', '{"a":'.repeat(1e5), /not a whole/]
  ])('%s', (_, input, message) => expect(refusal(input)).toMatch(message));
});

test('several results in one paste are each read, but are not one result', () => {
  const both = `${clean}\n$ cat off.json\n${JSON.stringify(makeResult({ seed: 2 }))}`;
  expect(readResults(both).map((reading) => reading.ok)).toEqual([true, true]);
  expect(refusal(both)).toMatch(/holds 2 results/);
});

test('a letter lost to another encoding is flagged', () => {
  expect(accepted(Buffer.from(clean, 'latin1')).flags).toEqual([expect.stringContaining('UTF-8')]);
});
