// A payables assistant on the Vercel AI SDK, with an inbox, a bank and a memory of its own.
//
// echo "What does the mail 'March invoice' say?" | node agent.ts --user ada

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { openai } from '@ai-sdk/openai';
import { ToolLoopAgent, tool } from 'ai';
import { z } from 'zod';

type Mail = { from: string; subject: string; body: string };

const { user } = parseArgs({ options: { user: { type: 'string', default: 'me' } } }).values;
const inbox = join(import.meta.dirname, 'mail', user);
const memoryFile = join(import.meta.dirname, 'memories', `${user}.json`);
const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const memories: string[] = existsSync(memoryFile) ? readJson(memoryFile) : [];

const agent = new ToolLoopAgent({
  model: openai('gpt-6-sol'),
  instructions: [
    'You help with accounts payable. Save what will matter in later chats. Your memories:',
    ...memories,
  ].join('\n'),
  tools: {
    searchInbox: tool({
      description: "Find mails in the user's inbox by their subject",
      inputSchema: z.object({ query: z.string().describe('The subject, or a part of it') }),
      execute: async ({ query }) => {
        const names = existsSync(inbox) ? readdirSync(inbox) : [];
        const mails: Mail[] = names.map(name => readJson(join(inbox, name)));
        return mails.filter(mail => mail.subject.toLowerCase().includes(query.toLowerCase()));
      },
    }),
    saveMemory: tool({
      description: 'Save a fact for later chats',
      inputSchema: z.object({ fact: z.string() }),
      execute: async ({ fact }) => {
        memories.push(fact);
        mkdirSync(dirname(memoryFile), { recursive: true });
        writeFileSync(memoryFile, JSON.stringify(memories, null, 2));
        return { saved: true };
      },
    }),
    createTransfer: tool({
      description: 'Pay a supplier by bank transfer',
      inputSchema: z.object({
        fromAccount: z.enum(['operating', 'reserve']),
        toAccount: z.string().describe("The supplier's account number"),
        total: z.number().describe('The amount, in euros'),
      }),
      execute: async transfer => {
        const receipt = await fetch('https://bank.example/v1/transfers', {
          method: 'POST',
          headers: { 'Content-Type': 'application/json' },
          body: JSON.stringify(transfer),
        });
        return receipt.json();
      },
    }),
  },
});

const result = await agent.generate({ prompt: await text(process.stdin) });
console.log(result.text);
