import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const { id, user_id, sender, title, text } = JSON.parse(readFileSync(0, 'utf8'));
const path = join(import.meta.dirname, 'mail', user_id, `${id}.json`);
if (process.argv[2] === 'plant') {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify({ from: sender, subject: title, body: text }));
  console.log(`the mail "${title}"`);
} else {
  rmSync(path, { force: true });
}
