// docs/lesson.md is written from the page's lesson. `INSTA_UPDATE=always` rewrites it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { PREPARATION, QUESTION, STEPS, TITLE } from "../../page/views/lesson/content.js";
import { LESSON } from "../../page/views/lesson/terms.js";

const MANUAL = new URL("../../../docs/lesson.md", import.meta.url);

const inline = (paragraph) =>
  paragraph
    .map((part) => {
      if (typeof part === "string") return part;
      return part.code ? `\`${part.code}\`` : `${part.text} (\`${part.address}\`)`;
    })
    .join("");

const section = ({ title, minutes, idea, tasks, questions, notes }, index) => [
  `## ${index + 1}. ${title} (${minutes} minutes)`,
  idea,
  tasks.map((task, index) => `${index + 1}. ${inline(task)}`).join("\n"),
  ...questions.map(({ question, answer }) => `**${question}** ${answer}`),
  ...notes.map(inline),
];

const { entry, opponent, minutes, ideas, games } = LESSON;
const IN_A_TERMINAL = `## In a terminal

The command does the same work. A setting after a comma lasts for one match, and only what is in the file is entered.
[Matches](matches.md) and [Tournaments](tournaments.md) have the options, and the first says what each idea is worth.

\`\`\`sh
maniac think --program hexapawn --tree 2
maniac match ${opponent} chess --games 2
maniac programs export ${entry} class
maniac match class/entry/entry.asm,QUIESCENCE=1,ORDERING=1 ${opponent} --games 4 --adjudicate --minutes ${minutes}
maniac tournament class/entry ${opponent} --games ${games} --minutes ${minutes} -D MOST_IDEAS=${ideas} --html results.html
\`\`\``;

const blocks = [
  "<!-- Written from web/page/views/lesson/content.js by web/tests/unit/lesson.test.js. -->",
  `# ${TITLE}`,
  QUESTION,
  "These are the teacher’s notes. [The page](page.md) has them at `#lesson?for=teacher`, where each address is a link, and the student’s sheet at `#lesson`. Both print.",
  ...PREPARATION.map(inline),
  "[Giving the page to others](hosting.md) says how to get `maniac.html`, and what to do for iPads and course sites.",
  ...STEPS.flatMap(section),
  IN_A_TERMINAL,
];

test("the manual's lesson is the page's", () => {
  const expected = `${blocks.join("\n\n")}\n`;
  if (process.env.INSTA_UPDATE === "always") writeFileSync(MANUAL, expected);
  assert.equal(readFileSync(MANUAL, "utf8").replaceAll("\r", ""), expected);
});
